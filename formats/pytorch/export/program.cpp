#include "formats/pytorch/export/program.h"

#include "core/base/words.h"
#include "core/io/json_datum.h"
#include "core/io/json_stream.h"
#include "formats/pytorch/export/schema.h"
#include "formats/pytorch/export/signature.h"
#include "formats/pytorch/export/symbolic.h"
#include "formats/pytorch/pytree/structure.h"

#include <array>
#include <cmath>

namespace netlens::pytorch {
namespace {

/// Nothing for a range that is open at this end, which PyTorch has written as null, as Infinity and as nearly 2^63.
std::optional<std::int64_t> boundOf(Json bound) {
    const std::optional<double> real = bound.real();
    return real && std::abs(*real) < 9e18 ? bound.integer() : std::nullopt;
}

/// "[2, 32]"
std::string rangeText(std::optional<std::int64_t> low, std::optional<std::int64_t> high) {
    return fmt::format("{}, {}", low ? fmt::format("[{}", *low) : "(-∞", high ? fmt::format("{}]", *high) : "∞)");
}

class ProgramReader {
public:
    ProgramReader(const Bytes& json, std::string_view name, Progress& progress, ModelBuilder& builder)
        : m_builder(builder), m_stream(json, progress), m_state{builder, progress}, m_graph(m_state, name) {}

    Program read() && {
        m_stream.members([this](std::string_view key) {
            if (key != "graph_module") return readFact(key, m_stream.value().root());
            m_stream.members([this](std::string_view inner) { readModulePart(inner); });
        });
        if (!m_hasGraph) throw Error(Text::tr("The file is damaged: its program has no graph."));
        readSignature(m_signature.root(), m_graph, m_builder);
        pytree::nameOutputs(m_graph.id(), m_outputSpec, m_namedTuples.root(), m_builder);
        if (const Str rootClass = m_state.modules.rootClass(); !rootClass.empty()) {
            m_program.facts.insert(m_program.facts.begin(), {Label::of("Class"), rootClass});
        }
        m_program.graph = m_graph.id();
        noteRangesOnInputs();
        return std::move(m_program);
    }

private:
    void readModulePart(std::string_view key) {
        if (key == "graph") {
            m_hasGraph = true;
            m_stream.members([this](std::string_view part) {
                if (!GraphReader::isLong(part)) return m_graph.readPart(part, m_stream.value().root());
                m_stream.batches([&](Json batch) { m_graph.readPart(part, batch); });
            });
        } else if (key == "signature") {
            m_signature = m_stream.value();
        } else if (key == "treespec_namedtuple_fields") {
            m_namedTuples = m_stream.value();
            readFact(key, m_namedTuples.root());
        } else if (key == "module_call_graph") {
            // Only the top module's entry is read. The nodes' module stacks say enough about the other modules.
            m_stream.batches([this](Json calls) {
                for (const Json call : calls.items()) {
                    if (call["fqn"].string().empty()) readStructures(call["signature"]);
                }
            });
        } else {
            readFact(key, m_stream.value().root());
        }
    }

    void readStructures(Json specs) {
        if (!m_builder.graph(m_graph.id()).attributes.empty()) return;
        m_outputSpec = specs["out_spec"].string();
        pytree::addStructures(m_graph.id(), specs["in_spec"].string(), m_outputSpec, m_builder);
    }

    void readRanges(Json ranges) {
        for (const auto [expression, range] : ranges.members()) {
            const Str symbol = m_builder.intern(printedExpression(expression));
            const std::optional<std::int64_t> low = boundOf(range["min_val"]);
            const std::optional<std::int64_t> high = boundOf(range["max_val"]);
            m_program.ranges.push_back({symbol, m_builder.intern(rangeText(low, high))});
            m_builder.graph(m_graph.id()).symbolRanges.push_back({symbol, low.value_or(0), high.value_or(INT64_MAX)});
        }
    }

    void readFact(std::string_view key, Json content) {
        if (isNullOrEmpty(content) || key == "example_inputs") return;
        const bool isContainer = content.kind() == Json::Kind::Array || content.kind() == Json::Kind::Object;
        if (key == "range_constraints") {
            readRanges(content);
        } else if (key == "call_spec") {
            readStructures(content);
        } else if (key == "torch_version") {
            m_program.torchVersion = m_builder.intern(content.string());
        } else if (key == "schema_version" && isContainer) {
            const std::int64_t major = content["major"].integer().value_or(0);
            m_program.facts.emplace_back(
                Label::of("Schema version"),
                m_builder.intern(fmt::format("{}.{}", major, content["minor"].integer().value_or(0))));
        } else {
            m_program.facts.push_back(labelled(key, datumOf(content, m_builder)));
            // These describe the exporter, or repeat as checks what the inputs' types say.
            if (!matchesAnyWord("schema_version verifiers dialect metadata guards_code", key))
                noteUnknownMember({key, content}, m_builder);
        }
    }

    Attribute labelled(std::string_view key, Datum value) {
        static constexpr auto kLabels = std::to_array<std::pair<std::string_view, Label>>({
            {"schema_version", Label::of("Schema version")},
            {"opset_version", Label::of("Operator sets")},
            {"verifiers", Label::of("Dialect")},
            {"dialect", Label::of("Dialect")},
            {"guards_code", Label::of("Guards")},
            {"metadata", Label::of("Metadata")},
        });
        for (const auto& [known, label] : kLabels) {
            if (key == known) return {label, std::move(value)};
        }
        return {m_builder.intern(key), std::move(value)};
    }

    void noteRangesOnInputs() {
        std::unordered_map<std::string_view, const Attribute*> ranges;
        for (const Attribute& range : m_program.ranges) ranges[range.name] = &range;
        const Graph& graph = m_builder.graph(m_graph.id());
        for (const ValueId input : std::unordered_set(graph.inputs.begin(), graph.inputs.end())) {
            const std::optional<Shape>& shape = m_builder.model().typeOf(input).shape;
            if (!shape) continue;
            std::unordered_set<std::string_view> noted;
            for (const Dim& dim : *shape) {
                const auto found = ranges.find(dim.symbol);
                if (found == ranges.end() || !noted.insert(dim.symbol).second) continue;
                m_builder.value(input).properties.push_back(*found->second);
            }
        }
    }

    ModelBuilder& m_builder;
    JsonStream m_stream;
    ProgramState m_state;
    GraphReader m_graph;
    JsonDocument m_signature;
    JsonDocument m_namedTuples;
    std::string m_outputSpec;
    Program m_program;
    bool m_hasGraph = false;
};

} // namespace

Program readProgram(const Bytes& json, std::string_view name, Progress& progress, ModelBuilder& builder) {
    // The text is read as a stream, so the number of nodes is estimated from its length.
    constexpr std::uint64_t kBytesForEachNode = 1600;
    constexpr std::uint64_t kMostNodesExpected = 200'000;
    const std::size_t nodes = std::min(json.size() / kBytesForEachNode, kMostNodesExpected);
    builder.reserve(nodes, nodes * 3 / 2);
    return ProgramReader(json, name, progress, builder).read();
}

} // namespace netlens::pytorch
