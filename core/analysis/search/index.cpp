#include "core/analysis/search/index.h"

#include "core/analysis/deployment/fusions.h"
#include "core/layout/unit_text.h"
#include "core/model/describe.h"
#include "core/model/notes.h"
#include "core/model/stack_trace.h"

#include <array>
#include <unordered_map>

namespace netlens::search {
namespace {

constexpr std::size_t kLongestIndexedText = 1000;
constexpr std::size_t kLongestIndexedValue = 200;
/// Names nearly all differ, so looking for an equal one costs more than keeping a short one twice.
constexpr std::size_t kLongestUnsharedName = 100;
constexpr std::size_t kMostIndexedFrames = 64;

class IndexBuilder {
public:
    explicit IndexBuilder(const Hierarchy& hierarchy)
        : m_hierarchy(hierarchy), m_model(*hierarchy.model), m_textsOfType(m_model.types.size()),
          m_textOfScope(m_model.scopes.size(), kNone), m_weightListed(m_model.values.size()) {}

    Index build(Progress& progress) && {
        for (ElementId id = Hierarchy::kRoot + 1; id < m_hierarchy.elements.size(); ++id) {
            progress.report(id, m_hierarchy.elements.size());
            addElement(id);
        }
        m_index.textsOfEntry = IndexLists(m_index.entries.size(), m_pairs);
        return std::move(m_index);
    }

private:
    std::uint32_t newText(Field field, std::string_view text) {
        const std::size_t start = m_index.characters.size();
        appendSearchable(m_index.characters, text.substr(0, kLongestIndexedText));
        m_index.texts.push_back(
            {static_cast<std::uint32_t>(start), static_cast<std::uint16_t>(m_index.characters.size() - start), field});
        return m_index.texts.size() - 1;
    }

    /// The index of a text in `Index::texts`, which gets it if it is new. `text` must outlive the builder.
    std::uint32_t idOf(Field field, std::string_view text) {
        const bool isName = field == Field::Name || field == Field::Module;
        if (isName && text.size() <= kLongestUnsharedName) return newText(field, text);
        const auto [known, isNew] = m_ids[static_cast<std::size_t>(field)].try_emplace(text);
        if (isNew) known->second = newText(field, text);
        return known->second;
    }

    void addText(std::uint32_t text) { m_pairs.emplace_back(m_index.entries.size() - 1, text); }

    void add(Field field, std::string_view text) {
        if (!text.empty()) addText(idOf(field, text));
    }

    void addModule(ScopeId scope) {
        if (scope == kNone || m_model.scopes[scope].path.empty()) return;
        if (m_textOfScope[scope] == kNone) m_textOfScope[scope] = idOf(Field::Module, m_model.scopes[scope].path);
        addText(m_textOfScope[scope]);
    }

    void addType(TypeId id) {
        if (id == kNone) return;
        std::vector<std::uint32_t>& texts = m_textsOfType[id];
        if (texts.empty()) {
            Type type = m_model.types[id];
            type.inferred = false;
            const auto note = [&](Field field, std::string_view text) {
                texts.push_back(idOf(field, m_derivedTexts.intern(text)));
            };
            note(Field::Type, describeType(type));
            note(Field::DType, type.dtype.name);
            if (type.dtype.name.starts_with('q')) note(Field::DType, type.dtype.name.substr(1));
            if (type.shape) note(Field::Shape, describeShape(*type.shape));
            if (type.shape) note(Field::Shape, describeType(Type{.shape = type.shape}));
        }
        for (const std::uint32_t text : texts) addText(text);
    }

    void addAttributes(Field field, const Attributes& attributes) {
        for (const Attribute& attribute : attributes) {
            if (attribute.isLabel && attribute.name == kStackTrace.key) continue;
            std::string text(attribute.name.substr(0, kLongestIndexedValue));
            text.append("=").append(describeDatum(m_model, attribute.value, kLongestIndexedValue));
            add(field, m_derivedTexts.intern(text));
        }
    }

    /// Many nodes share one interned stack trace, so its texts are cached by its address.
    void addSource(Str trace) {
        const auto [texts, isNew] = m_textsOfTrace.try_emplace(trace.data());
        for (const SourceFrame& frame : isNew ? framesOf(trace) : std::vector<SourceFrame>()) {
            if (texts->second.size() == kMostIndexedFrames) break;
            const std::string text = fmt::format("{} {} {}", frame.location(), frame.function, frame.code);
            texts->second.push_back(idOf(Field::Source, m_derivedTexts.intern(text)));
        }
        for (const std::uint32_t text : texts->second) addText(text);
    }

    void addFacts(const Node& node) {
        for (const std::string_view op : fusedOperatorsOf(m_model, node)) add(Field::Fused, op);
        for (const FusedMember& member : fusedMembersOf(node)) add(Field::Fused, member.name);
        addSource(stackTraceOf(node));
        addAttributes(Field::Property, node.properties);
    }

    /// Adds the node's texts to the last entry. Returns those of its weights that have no entry yet.
    std::vector<ValueId> addNode(const Node& node) {
        const Operator& op = m_model.operatorOf(node);
        add(Field::Name, node.name);
        add(Field::Operator, shortOperatorName(op.name));
        add(Field::Operator, op.name);
        add(Field::Backend, node.backend);
        addModule(node.scope);
        addAttributes(Field::Attribute, node.attributes);
        addFacts(node);
        for (const Port& port : node.outputs) {
            for (const ValueId id : port.values) {
                if (m_model.values[id].name != node.name) add(Field::Name, m_model.values[id].name);
                addType(m_model.values[id].type);
                addAttributes(Field::Property, m_model.values[id].properties);
            }
        }
        std::vector<ValueId> weights;
        for (const Port& port : node.inputs) {
            for (const ValueId input : port.values) {
                const ValueId id = m_model.resolve(input);
                if (m_model.values[id].tensor == kNone) continue;
                addType(m_model.values[id].type);
                if (!m_weightListed[id]) weights.push_back(id);
                m_weightListed[id] = true;
            }
        }
        return weights;
    }

    void addElement(ElementId id) {
        const Element& element = m_hierarchy.elements[id];
        // A node that has both a group and a box is found once.
        if (element.node != kNone && m_hierarchy.elementOfNode[element.node] != id) return;
        m_index.entries.push_back({id});
        add(Field::Name, element.name);
        add(Field::Operator, element.className);
        if (element.scope != kNone) {
            const Scope& scope = m_model.scopes[element.scope];
            add(Field::Name, scope.path);
            addModule(element.scope);
            add(Field::Operator, std::string_view(scope.className).substr(scope.className.rfind('.') + 1));
        }
        // A unit whose operation is one stored node is found as that node.
        if (const Unit* unit = m_hierarchy.unitOf(m_hierarchy.unitAround(id))) {
            if (unit->kind == Unit::Kind::Stored ? element.node == unit->mainNode() : element.unit != kNone)
                add(Field::Operator, m_derivedTexts.intern(unitTitle(m_model, *unit)));
        }
        if (element.value != kNone) addType(m_model.values[element.value].type);
        if (element.node == kNone) return;
        for (const ValueId weight : addNode(m_model.nodes[element.node])) {
            const Value& value = m_model.values[weight];
            m_index.entries.push_back({id, weight});
            add(Field::Name, value.name);
            add(Field::Name, m_model.tensors[value.tensor].name);
            addType(value.type);
        }
    }

    const Hierarchy& m_hierarchy;
    const Model& m_model;
    Index m_index;
    IndexLists::Pairs m_pairs;
    StringPool m_derivedTexts; ///< keeps the texts that are not the model's alive
    std::array<std::unordered_map<std::string_view, std::uint32_t>, static_cast<std::size_t>(Field::Property) + 1>
        m_ids;
    std::vector<std::vector<std::uint32_t>> m_textsOfType;
    std::vector<std::uint32_t> m_textOfScope;
    std::unordered_map<const char*, std::vector<std::uint32_t>> m_textsOfTrace;
    std::vector<bool> m_weightListed;
};

} // namespace

Index buildIndex(const Hierarchy& hierarchy, Progress& progress) {
    return IndexBuilder(hierarchy).build(progress);
}

} // namespace netlens::search
