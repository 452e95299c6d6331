#pragma once

#include "core/layout/hierarchy/blocks.h"
#include "core/layout/hierarchy/hierarchy.h"
#include "core/layout/hierarchy/repeats.h"
#include "core/layout/hierarchy/sections.h"

namespace netlens {

/// Elements while the tree is still being put together, from the leaves up.
class DraftTree {
public:
    using Ids = std::vector<std::uint32_t>;

    explicit DraftTree(Hierarchy& hierarchy) : m_hierarchy(hierarchy) {
        m_drafts.reserve(hierarchy.model->nodes.size() * 3 / 2);
    }

    // Each `add` returns the id of the new draft. For `liveBefore` see `OrderedNode`.
    std::uint32_t addLeaf(const Element& element, std::uint32_t liveBefore = 0);
    std::uint32_t addUnit(UnitId unit, Ids members, std::uint32_t liveBefore);
    /// Runs of alike children become groups of their own.
    std::uint32_t addGroup(Element element, const Ids& children);
    [[nodiscard]] Element& element(std::uint32_t id) { return m_drafts[id].element; }

    /// Stores a name in the hierarchy, so that `Element::name` can point to it.
    std::string_view keepName(std::string name) { return m_hierarchy.generatedNames.emplace_back(std::move(name)); }

    /// Writes the tree into the hierarchy.
    void finish(std::uint32_t root);

private:
    struct Draft {
        Element element;
        Sibling traits;
        Ids children;
        BlockContents contents;
        std::uint64_t parameters = 0; ///< a shared weight counts each time
    };

    std::uint32_t addPlainGroup(Element element, Ids children);
    std::uint32_t addRepeat(std::span<const std::uint32_t> siblings, const RepeatRun& run);
    /// In the simple view, makes a group of each block that `findBlocks` finds among the children without a scope.
    [[nodiscard]] Ids gatherBlocks(const Ids& children);
    [[nodiscard]] std::string nameOfRun(std::span<const std::uint32_t> run) const;
    [[nodiscard]] Ids gatherLooseNodes(const Ids& children);
    void emit(std::uint32_t id, ElementId parent, std::uint32_t childIndex, ScopeId outerScope);

    // The rest is defined in sections.cpp.
    /// Adds groups where the model could not otherwise be folded to one screen.
    void prepareOverview(std::uint32_t root);
    void countParameters();
    [[nodiscard]] SectionMember memberOf(std::uint32_t id, std::uint32_t group) const;
    [[nodiscard]] std::string mainOperatorsOf(std::span<const std::uint32_t> members) const;
    void splitRepeat(std::uint32_t id);
    std::uint32_t addSection(const Ids& members);
    void gatherWeightless(std::uint32_t group);
    void gatherSections(std::uint32_t group, int room);

    Hierarchy& m_hierarchy;
    std::vector<Draft> m_drafts;
};

} // namespace netlens
