#include "formats/executorch/files/bundle.h"

#include "et_bundle_generated.h"
#include "formats/executorch/budget.h"
#include "formats/executorch/program.h"
#include "formats/executorch/tensors.h"

namespace netlens::executorch {
namespace {

constexpr flat::BulkField kBundledProgram{.field = 2};

struct CaseReader {
    const flat::Buffer& buffer;
    ModelBuilder& builder;

    Datum readValue(const bpte::Value& value, const std::string& name) {
        chargeItems(kObjectItems + name.size());
        if (const auto* number = value.content_as_Int()) return number->value();
        if (const auto* flag = value.content_as_Bool()) return flag->value();
        if (const auto* real = value.content_as_Double()) return real->value();
        const bpte::Tensor* stored = value.content_as_Tensor();
        if (stored == nullptr) return {};
        Tensor tensor = describeTensor(*stored);
        tensor.name = builder.intern(name);
        tensor.data = buffer.bytesOf(stored->data());
        tensor.role = Tensor::Role::Example;
        return TensorRef{builder.addTensor(std::move(tensor))};
    }

    DatumList readValues(const flatbuffers::Vector<flatbuffers::Offset<bpte::Value>>* values,
                         const std::string& prefix) {
        DatumList list;
        for (const bpte::Value* value : flat::Items(values)) {
            list.push_back(readValue(*value, prefix + std::to_string(list.size())));
        }
        return list;
    }
};

} // namespace

void readBundle(const Bytes& file, LoadContext& context, ModelBuilder& builder) {
    const flat::Buffer buffer(file, {kBundledProgram});
    const auto& bundle = buffer.root<bpte::Bundle>();
    readProgram(buffer.bytesOf(bundle.program()), context, builder);
    builder.setFormat("executorch", Text::tr("ExecuTorch bundled program"));

    CaseReader reader{buffer, builder};
    LoadBudget::spendOnObjects(buffer.loadedSize());
    const Label inputs = Label::of("Inputs");
    const Label outputs = Label::of("Expected outputs");
    Attributes cases;
    for (const bpte::Suite* suite : flat::Items(bundle.suites())) {
        std::size_t number = 0;
        for (const bpte::Case* each : flat::Items(suite->cases())) {
            const std::string name = fmt::format("{}.case_{}", charged(flat::text(suite->method())), number++);
            cases.push_back({builder.intern(name),
                             Attributes{{inputs, reader.readValues(each->inputs(), name + ".input_")},
                                        {outputs, reader.readValues(each->expected_outputs(), name + ".output_")}}});
        }
    }
    builder.addSection(Text::tr("Test cases"), std::move(cases));
}

} // namespace netlens::executorch
