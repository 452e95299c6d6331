#include "formats/pytorch/export/signature.h"

#include "formats/pytorch/export/schema.h"

namespace netlens::pytorch {
namespace {

std::vector<SignatureEntry> entriesOfSpecs(Json specs, GraphReader& graph, ModelBuilder& builder) {
    std::vector<SignatureEntry> entries;
    entries.reserve(specs.size());
    std::vector<ValueId> slots;
    for (const Json stored : specs.items()) {
        const auto [kind, spec] = unionMemberOf(stored);
        SignatureEntry& entry = entries.emplace_back(SignatureEntry{.kind = builder.intern(kind)});
        entry.persistent = spec["persistent"].boolean();
        for (const auto [key, content] : spec.members()) {
            if (key.ends_with("_name")) entry.target = builder.intern(content.string());
        }

        const Json argument = kind == "constant_input" ? spec["value"] : spec["arg"];
        const JsonMember choice =
            argument["name"].isNull() ? unionMemberOf(argument) : JsonMember{"as_tensor", argument};
        slots.clear();
        Datum literal = graph.arguments().read(choice, ArgumentReader::Mention::Use, slots);
        if (slots.size() == 1 && slots.front() != kNone) {
            entry.value = slots.front();
            entry.name = builder.value(entry.value).name;
        } else {
            entry.name = builder.intern(spec["name"].string());
            entry.constant = std::move(literal);
        }
    }
    return entries;
}

/// PyTorch 2.1 has a map from names to targets for each kind that is not the user's.
class SignatureMaps {
public:
    explicit SignatureMaps(ModelBuilder& builder) : m_builder(builder) {}

    void add(Str kind, Json map) {
        for (const auto [name, target] : map.members()) add(kind, name, target.string());
    }
    void add(Str kind, std::string_view name, std::string_view target) {
        m_entries[name] = {.kind = kind, .target = m_builder.intern(target)};
    }

    [[nodiscard]] std::vector<SignatureEntry> entriesOf(const std::vector<ValueId>& slots, Str userKind) const {
        std::vector<SignatureEntry> entries;
        for (const ValueId value : slots) {
            const Str name = value == kNone ? Str() : m_builder.value(value).name;
            const auto found = name.empty() ? m_entries.end() : m_entries.find(name);
            entries.push_back(found != m_entries.end() ? found->second : SignatureEntry{.kind = userKind});
            entries.back().name = name;
            entries.back().value = value;
        }
        return entries;
    }

private:
    ModelBuilder& m_builder;
    std::unordered_map<std::string_view, SignatureEntry> m_entries;
};

Signature signatureOfMaps(Json signature, const GraphReader& graph, ModelBuilder& builder) {
    SignatureMaps inputs(builder);
    inputs.add("parameter", signature["inputs_to_parameters"]);
    inputs.add("buffer", signature["inputs_to_buffers"]);
    SignatureMaps outputs(builder);
    const Json backward = signature["backward_signature"];
    outputs.add("buffer_mutation", signature["buffers_to_mutate"]);
    outputs.add("gradient_to_parameter", backward["gradients_to_parameters"]);
    outputs.add("gradient_to_user_input", backward["gradients_to_user_inputs"]);
    outputs.add("loss_output", backward["loss_output"].string(), {});
    return {inputs.entriesOf(graph.inputs(), "user_input"), outputs.entriesOf(graph.outputs(), "user_output")};
}

} // namespace

void readSignature(Json signature, GraphReader& graph, ModelBuilder& builder) {
    Graph& target = builder.graph(graph.id());
    target.signature = signature["input_specs"].isNull()
                           ? signatureOfMaps(signature, graph, builder)
                           : Signature{entriesOfSpecs(signature["input_specs"], graph, builder),
                                       entriesOfSpecs(signature["output_specs"], graph, builder)};
    bool hasExamples = false;
    for (const SignatureEntry& entry : target.signature.inputs) {
        if (entry.kind != "user_input" || entry.value == kNone) continue;
        target.inputs.push_back(entry.value);
        target.exampleInputs.push_back(graph.values().exampleType(entry.value));
        hasExamples |= target.exampleInputs.back() != builder.value(entry.value).type;
    }
    if (!hasExamples) target.exampleInputs.clear();
    for (const SignatureEntry& entry : target.signature.outputs) {
        const bool isUsers = entry.kind == "user_output" || entry.kind == "loss_output";
        if (isUsers && entry.value != kNone) target.outputs.push_back(entry.value);
    }
}

} // namespace netlens::pytorch
