#include "formats/executorch/program.h"

#include "formats/executorch/method/method.h"

namespace netlens::executorch {
namespace {

struct Method {
    const pte::ExecutionPlan* plan = nullptr;
    std::size_t instructions = 0;

    /// Such a method only returns a fact about the model, such as `get_max_seq_len`.
    [[nodiscard]] bool isConstant() const { return instructions == 0 && flat::Items(plan->inputs()).empty(); }
};

/// The main method (`forward`, or else the longest), the others in the file's order, and last the constant ones.
std::vector<Method> orderedMethods(const pte::Program& program) {
    std::vector<Method> methods;
    for (const pte::ExecutionPlan* plan : flat::Items(program.plans())) {
        Method& method = methods.emplace_back(Method{plan});
        for (const pte::Chain* chain : flat::Items(plan->chains())) {
            method.instructions += flat::Items(chain->instructions()).size();
        }
    }
    if (methods.empty()) return methods;
    std::stable_partition(methods.begin(), methods.end(), [](const Method& each) { return !each.isConstant(); });
    const auto main = std::ranges::max_element(methods, {}, [](const Method& each) {
        return std::pair(!each.isConstant() && flat::text(each.plan->name()) == "forward", each.instructions);
    });
    std::rotate(methods.begin(), main, main + 1);
    return methods;
}

Datum resultOfConstantMethod(const Graph& graph, const Model& model) {
    DatumList results;
    for (const SignatureEntry& output : graph.signature.outputs) {
        const TensorId tensor = model.values[output.value].tensor;
        results.push_back(tensor != kNone ? Datum(TensorRef{tensor}) : output.constant.value_or(Datum()));
    }
    return results.size() == 1 ? results[0] : Datum(results);
}

} // namespace

void readProgram(const Bytes& file, LoadContext& context, ModelBuilder& builder) {
    Reading reading(file, context, builder);
    builder.setFormat("executorch", Text::tr("ExecuTorch program"));
    StoredTensors stored(reading);
    Delegates delegates(reading);
    Summary summary;

    Attributes constants;
    Attributes memory;
    const std::vector<Method> methods = orderedMethods(reading.file.root());
    if (methods.empty()) builder.setNotice(Text::tr("This program has no methods."));
    for (const Method& method : methods) {
        chargeItems(kObjectItems * 4);
        const Graph& graph = builder.graph(readMethod(*method.plan, stored, delegates, summary, reading));
        if (method.isConstant()) {
            constants.push_back({graph.name, resultOfConstantMethod(graph, builder.model())});
            continue;
        }
        Attributes arenas;
        for (const MemoryPlan::Arena& arena : graph.memoryPlan.arenas)
            arenas.push_back({arena.name, ByteCount{arena.size}});
        if (!arenas.empty()) memory.push_back({graph.name, std::move(arenas)});
    }

    summary.addSections(builder);
    builder.addSection(Text::tr("Planned memory"), std::move(memory));
    builder.addSection(Text::tr("Constant methods"), std::move(constants));
    reading.file.report(delegates.hasOpaqueBlob(), builder);
}

} // namespace netlens::executorch
