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

private:
    struct Stop {
        GraphId graph = kNone;
        std::optional<std::uint64_t> element; ///< its stable key
        ValueId value = kNone;

        bool operator==(const Stop&) const = default;
    };

    explicit History(GraphView& view);
    void record();
    void arrive();
    [[nodiscard]] const std::vector<std::uint64_t>& keys();

    GraphView& m_view;
    std::vector<Stop> m_stops;
    std::ptrdiff_t m_current = -1;
    bool m_travelling = false;
    std::weak_ptr<const Hierarchy> m_keysOf;
    std::vector<std::uint64_t> m_keys;
};

} // namespace netlens::ui
