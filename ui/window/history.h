#pragma once

#include "ui/canvas/graph_view.h"

namespace netlens::ui {

/// Where the user has been in one view: each selection and each graph. It outlasts folding, filters and reloads.
class History : public QObject {
    Q_OBJECT

public:
    /// The view's own, made on the first call.
    [[nodiscard]] static History& of(GraphView& view);

    /// `step` is -1 for back and 1 for forward.
    [[nodiscard]] bool canGo(int step) const;
    void go(int step);
    void clear();

private:
    struct Stop {
        GraphId graph = kNone;
        std::optional<std::uint64_t> element; ///< its `Element::key`
        ValueId value = kNone;
        std::string valueName; ///< a reload may give the value another id

        bool operator==(const Stop&) const = default;
    };

    explicit History(GraphView& view);
    void record();
    void arrive();

    GraphView& m_view;
    std::vector<Stop> m_stops;
    std::ptrdiff_t m_current = -1;
    bool m_travelling = false;
};

} // namespace netlens::ui
