#pragma once

#include "core/layout/hierarchy/hierarchy.h"

#include <functional>

namespace netlens {

enum class Direction : std::uint8_t { TopDown, LeftToRight };

/// The user's choices that change what boxes hold and where they go.
struct DiagramStyle {
    bool showAttributes = false;
    bool showWeights = true;
    bool showNames = false;
    bool showShapes = true;
    Direction direction = Direction::TopDown;

    bool operator==(const DiagramStyle&) const = default;
};

enum class TextRole : std::uint8_t { Title, Detail };

/// The width of a line of text in scene units. Called from worker threads.
using TextMeasure = std::function<float(std::string_view text, TextRole role)>;

/// The printable text of a box, or of an open group's heading. Made when needed: one routine feeds both sizing and
/// painting, and nothing is stored for each element.
struct Card {
    struct Row {
        enum class Kind : std::uint8_t { Note, Weight, Attribute, TagIn, TagOut, Badges };
        Kind kind = Kind::Note;
        std::string label;
        std::string text;        ///< set against the right edge
        ValueId value = kNone;   ///< Weight
        NetId net = kNone;       ///< TagIn and TagOut
        bool guessed = false;    ///< TagIn and TagOut
        float bar = 0;           ///< Note: how much of its width, from 0 to 1, a bar behind it fills
        bool showsValue = false; ///< Weight: the text is its value, not its shape
    };

    /// What a unit does besides its operation. They share one row.
    struct Badge {
        std::string text;
        Category category = Category::Other;
    };

    static constexpr int kBadgePadding = 5; ///< left and right of a badge's text
    static constexpr int kBadgeGap = 3;
    static constexpr int kHeaderHeight = 24;
    static constexpr int kRowHeight = 15;
    static constexpr int kRowsMargin = 3; ///< above and below the rows
    static constexpr int kPadding = 9;    ///< left and right of the text
    static constexpr int kGap = 12;       ///< between the two texts of a line
    static constexpr int kIconWidth = 13; ///< before a group's title and a tag's label

    std::string title;
    std::string detail; ///< beside the title
    std::vector<Row> rows;
    std::vector<Badge> badges;

    [[nodiscard]] int height() const;
    /// A heading's detail as two lines, for a narrow frame. The second is empty if it has only one part.
    [[nodiscard]] std::pair<std::string_view, std::string_view> stackedDetail() const;
};

[[nodiscard]] Card boxCard(const Hierarchy& hierarchy, ElementId element, const DiagramStyle& style);
/// The heading of an open group. It has no rows.
[[nodiscard]] Card headingCard(const Hierarchy& hierarchy, ElementId group);
/// The list of the values that share a line: a row for each, and no title.
[[nodiscard]] Card bundleCard(const Hierarchy& hierarchy, std::span<const NetId> nets);
/// Even, so that a box has a whole-numbered middle.
[[nodiscard]] int cardWidth(const Card& card, bool isGroup, const TextMeasure& measure);

/// What is written beside a net's line: its element type where that changes, and its shape, after "≈" if that
/// was inferred.
[[nodiscard]] std::string netLabel(const Hierarchy& hierarchy, NetId net);
/// The name of a net's value, or of the node that a control edge comes from.
[[nodiscard]] std::string netName(const Hierarchy& hierarchy, NetId net);
/// One line that names an element, for lists and breadcrumbs.
[[nodiscard]] std::string elementTitle(const Hierarchy& hierarchy, ElementId element);

} // namespace netlens
