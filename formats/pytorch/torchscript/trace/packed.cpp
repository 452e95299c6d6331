#include "formats/pytorch/torchscript/trace/packed.h"

#include "core/analysis/tensor/element_reader.h"
#include "core/base/words.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace netlens::torchscript {
namespace {

class StateReader {
public:
    StateReader(Object& object, Recorder& recorder)
        : m_object(object), m_heap(recorder.heap()), m_builder(recorder.builder()) {}

    void read(const Term& state) {
        const Terms items = m_heap.itemsOf(state);
        const std::string_view name = m_object.className;
        if (name.ends_with("dPackedParamsBase") && items.size() == 3 && readConvolution(items)) return;
        if (name.ends_with("dPackedParamsBase") && items.size() == 6) return readFirstConvolution(items);
        if (name.ends_with("quantized.LinearPackedParamsBase")) return nameItems(items, "weight bias");
        if (name.ends_with("EmbeddingPackedParamsBase") && items.size() > 1)
            return nameItems(m_heap.itemsOf(items[1]), "weight");
        if (name.ends_with("xnnpack.LinearOpContext")) return nameItems(items, "weight bias output_min output_max");
        if (name.ends_with("xnnpack.TransposeConv2dOpContext"))
            return nameItems(items, "weight bias stride padding output_padding dilation groups output_min output_max");
        if (name.ends_with("Conv2dOpContext"))
            return nameItems(items, "weight bias stride padding dilation groups output_min output_max");
        m_heap.setField(m_object, "state", state);
    }

private:
    /// Makes the items fields of the object, under `names`, which are separated by spaces.
    void nameItems(std::span<const Term> items, std::string_view names) {
        for (const Term& item : items)
            if (!names.empty()) m_heap.setField(m_object, takeUntil(names, ' '), item);
    }

    /// Version 1: (weight, bias, stride, padding, dilation, groups), each number a tensor of its own.
    void readFirstConvolution(Terms items) {
        for (Term& setting : std::span(items).subspan(2, 3)) {
            Terms numbers;
            for (const Term& part : m_heap.itemsOf(setting))
                for (const Term& number : numbersIn(part)) numbers.push_back(number);
            setting = m_heap.makeContainer(Sequence::Kind::List, std::move(numbers));
        }
        const Terms groups = numbersIn(items[5]);
        items[5] = groups.empty() ? Term(nullptr) : groups.front();
        nameItems(items, "weight bias stride padding dilation groups");
    }

    /// Version 2 is ("2", [settings, weight], [bias]), and 3 is (3, settings, [None, weight, bias]). The settings are
    /// the count of dimensions, four numbers for each, the groups, and whether it is transposed.
    bool readConvolution(const Terms& items) {
        Terms tensors = m_heap.itemsOf(items[2]);
        Terms settings = m_heap.itemsOf(items[1]);
        if (items[0].text() == "2" && settings.size() == 2) {
            tensors.insert(tensors.begin(), {nullptr, settings[1]});
            settings = numbersIn(settings[0]);
        }
        if (tensors.size() != 3 || settings.size() % 4 != 3) return false;
        nameItems(std::span(tensors).subspan(1), "weight bias");
        const auto rank = std::ssize(settings) / 4;
        const bool transposed = settings.back() != Term(std::int64_t{0});
        auto next = settings.begin() + 1;
        for (const std::string_view name : {"stride", "padding", "dilation", "output_padding"}) {
            if (transposed || name != "output_padding")
                m_heap.setField(m_object, name, m_heap.makeContainer(Sequence::Kind::List, Terms(next, next + rank)));
            next += rank;
        }
        m_heap.setField(m_object, "groups", *next);
        return true;
    }

    /// The elements of a small tensor of settings, which is then no longer listed as a weight.
    Terms numbersIn(const Term& term) {
        constexpr std::uint64_t kMostSettings = 64;
        if (!term.is<Weight>()) return {};
        Tensor& tensor = m_builder.tensor(term.as<Weight>()->id);
        if (tensor.elementCount() > kMostSettings || tensor.dtype.encoding != Encoding::Signed) return {};
        try {
            const ElementReader reader(tensor);
            Terms numbers;
            for (const double number : reader.numbers(0, reader.count()))
                numbers.emplace_back(std::abs(number) < INT32_MAX ? static_cast<std::int64_t>(number) : 0);
            tensor.role = Tensor::Role::Part;
            return numbers;
        } catch (const Error&) {
            return {};
        }
    }

    Object& m_object;
    Heap& m_heap;
    ModelBuilder& m_builder;
};

} // namespace

bool isNativeClass(std::string_view className) {
    return className.starts_with("__torch__.torch.classes.");
}

void unpackState(Object& object, const Term& state, Recorder& recorder) {
    object.packed = true;
    StateReader(object, recorder).read(state);
}

Object* packWeights(const torch::Schema& schema, const Arguments& arguments, Recorder& recorder) {
    const bool packs = schema.results.size() == 1 && isNativeClass(schema.results[0].type);
    if (!packs || schema.name.find("_prepack") == std::string_view::npos) return nullptr;
    Object& object = recorder.heap().addObject(schema.results[0].type, nullptr);
    object.packed = true;
    for (const Operand& argument : arguments) {
        const std::string_view name = argument.name == "W" ? "weight" : argument.name == "B" ? "bias" : argument.name;
        recorder.heap().setField(object, name, argument.term);
    }
    return &object;
}

Arguments spreadPacked(Arguments arguments, Heap& heap) {
    const auto isPacked = [](const Operand& each) {
        return each.term.object() != nullptr && each.term.object()->packed;
    };
    // With several, the fields' names would clash; each then shows as a list of its weights.
    if (std::ranges::count_if(arguments, isPacked) != 1) return arguments;
    auto place = std::ranges::find_if(arguments, isPacked);
    const Object& packed = *place->term.object();
    place = arguments.erase(place);

    std::set<std::string_view> given;
    for (const Operand& argument : arguments) given.insert(argument.name);
    Arguments fields;
    for (const auto& [name, cell] : packed.fields)
        if (!given.contains(name) && !heap.get(cell).isNone()) fields.push_back({name, heap.get(cell)});
    arguments.insert(place, fields.begin(), fields.end());
    return arguments;
}

} // namespace netlens::torchscript
