#include "formats/tflite/tensors.h"

#include "formats/tflite/options.h"
#include "formats/tflite/sparse.h"

#include <algorithm>
#include <utility>

namespace netlens::tflite {
namespace {

std::vector<std::int64_t> sizesOf(const flatbuffers::Vector<std::int32_t>* stored) {
    std::vector<std::int64_t> sizes;
    for (const std::int32_t size : budgetedItems(stored)) sizes.push_back(size);
    return sizes;
}

Datum realList(const flatbuffers::Vector<float>* stored) {
    DatumList list;
    for (const float number : budgetedItems(stored)) list.emplace_back(number);
    return list.size() == 1 ? list.front() : Datum(list);
}

/// Sizes, masks and single numbers are constants of the program rather than something learned.
Tensor::Role roleOf(const Tensor& tensor) {
    const bool isIndex = (tensor.dtype.name == "int32" || tensor.dtype.name == "int64") && !tensor.quantization;
    const bool isLearned = !tensor.shape.empty() && !isIndex && tensor.dtype.bits > 0 && tensor.dtype.name != "bool";
    return isLearned ? Tensor::Role::Parameter : Tensor::Role::Buffer;
}

/// The strings of a string tensor, which is stored as a count, count + 1 offsets, and the text. Nothing if it is too
/// long to show, or if the offsets are not valid.
std::optional<Datum> stringsIn(const Bytes& stored, ModelBuilder& builder) {
    constexpr std::uint64_t kLongestShown = 65536;
    if (stored.size() > kLongestShown || stored.size() < 4) return std::nullopt;
    LoadBudget::spendOnObjects(stored.size() * sizeof(Datum) / 4);
    const Bytes content = Bytes::owning(stored.readAll());
    const std::uint64_t count = content.number<std::uint32_t>(0);
    if (!content.holds(4, 4 * (count + 1))) return std::nullopt;
    DatumList strings;
    for (std::uint64_t index = 0; index < count; ++index) {
        const auto start = content.number<std::uint32_t>(4 + 4 * index);
        const auto end = content.number<std::uint32_t>(8 + 4 * index);
        if (start > end || end > content.size()) return std::nullopt;
        strings.emplace_back(builder.intern(content.slice(start, end - start).readAll()));
    }
    return strings;
}

/// Keeps a packed weight as opaque bytes. The format defines no packings: each is a layout that only some delegate
/// knows.
void keepPacked(Tensor& tensor, std::string_view packing, ModelBuilder& builder) {
    builder.remark(
        Text::tr("Weights with the packing “{}” are not decoded, and have no values.", elided(packing, 200)));
    tensor.attributes.push_back({"packing", builder.intern(packing)});
    if (tensor.data.missing()) return;
    tensor.encodedSize = tensor.data.size();
    tensor.attributes.emplace_back(Label::of("Value"), OpaqueBytes(std::exchange(tensor.data, {})));
}

void describeQuantizedValue(Value& value, const fb::Quantization& stored) {
    const flat::Items scales(stored.scale());
    const flat::Items zeroPoints(stored.zero_point());
    if (scales.size() == 1) {
        value.setFacts({.scaling = {{scales[0], zeroPoints.empty() ? 0 : zeroPoints[0]}}});
    } else if (!scales.empty()) {
        value.properties.emplace_back(Label::of("Scale"), realList(stored.scale()));
        value.properties.emplace_back(Label::of("Zero point"), integerList(budgetedItems(stored.zero_point())));
    }
    if (!flat::Items(stored.min()).empty()) {
        value.properties.emplace_back(Label::of("Calibrated range"),
                                      DatumList{realList(stored.min()), realList(stored.max())});
    }
}

} // namespace

std::string nameOfTensor(const fb::Tensor& stored, std::int64_t index) {
    const std::string_view name = flat::text(stored.name());
    return name.empty() ? fmt::format("%{}", index) : std::string(name);
}

DType TensorReader::dtypeOf(const fb::Tensor& stored) {
    DType& dtype = m_dtypes.at(stored.type());
    if (dtype.name.empty()) dtype = dtypeNumbered(stored.type(), m_builder);
    return dtype;
}

ValueId TensorReader::addValue(const fb::Tensor& stored, Str name, bool isModelInput) {
    LoadBudget::spendOnObjects(sizeof(Value));
    Type type{dtypeOf(stored)};
    // The shape has a 1 where the signature leaves a size open.
    const std::vector<std::int64_t> sizes =
        sizesOf(flat::Items(stored.shape_signature()).empty() ? stored.shape() : stored.shape_signature());
    if (type.dtype.name == "resource" || type.dtype.name == "variant") type.other = type.dtype.name;
    if (!sizes.empty() || stored.has_rank() || isModelInput) type.shape = shapeOf(sizes);
    if (isModelInput && sizes.size() > 1 && sizes[0] < 0) type.shape->front().symbol = "batch";
    const ValueId id = m_builder.addValue(name, m_builder.addType(std::move(type)));
    if (const fb::Quantization* quantization = stored.quantization()) {
        describeQuantizedValue(m_builder.value(id), *quantization);
        // A value's facts hold one scale, and its properties are not compared.
        if (flat::Items(quantization->scale()).size() > 1) {
            m_builder.addUnparsed(name, DatumList{realList(quantization->scale()),
                                                  integerList(budgetedItems(quantization->zero_point())),
                                                  Datum(std::int64_t{quantization->axis()})});
        }
    }
    return id;
}

TensorId TensorReader::constant(const fb::Subgraph& graph, std::int64_t index) {
    const fb::Tensor& stored = *flat::Items(graph.tensors()).at(index);
    if (const auto known = m_constants.find(&stored); known != m_constants.end()) return known->second;
    const bool isExternal = stored.external_buffer() != 0;
    const Bytes data = isExternal ? m_file.externalContentOf(stored.external_buffer(), m_context, m_builder)
                                  : m_file.contentOf(stored.buffer());
    Tensor tensor{.dtype = dtypeOf(stored), .data = data};
    const flat::Items shape(stored.shape());
    const bool hasNoElements = shape.size() == 1 && shape[0] == 0 && stored.shape_signature() == nullptr;
    if (!data.missing() && data.size() == 0 && !hasNoElements) return kNone;

    LoadBudget::spendOnObjects(sizeof(Tensor));
    tensor.name = m_builder.intern(nameOfTensor(stored, index));
    tensor.shape = sizesOf(stored.shape());
    const std::string_view packing =
        isExternal ? flat::text(m_file.externalBuffer(stored.external_buffer()).packing()) : std::string_view();
    if (!packing.empty() && packing != "unpacked") {
        keepPacked(tensor, packing, m_builder);
    } else if (data.missing()) {
        if (!isExternal) m_builder.warn(Text::tr("The file lacks the elements of some or all of its weights."));
    } else if (tensor.dtype.name == "string") {
        if (std::optional<Datum> strings = stringsIn(data, m_builder))
            tensor.attributes.emplace_back(Label::of("Value"), std::move(*strings));
    } else {
        const bool fits = stored.sparsity() != nullptr ? densify(tensor, *stored.sparsity(), m_file.buffer())
                                                       : data.size() >= tensor.byteCount();
        if (!fits) {
            m_builder.warn(
                Text::tr("The data of tensor {} does not fit its shape and type.", std::string_view(tensor.name)));
            tensor.data = {};
        }
    }
    if (stored.sparsity() != nullptr) tensor.properties.emplace_back(Label::of("Storage"), Str("sparse"));
    const TensorId id = m_builder.addTensor(std::move(tensor));
    m_constants[&stored] = id;
    if (stored.quantization() != nullptr) addQuantization(id, *stored.quantization(), graph);
    m_builder.tensor(id).role = roleOf(m_builder.tensor(id));
    return id;
}

void TensorReader::addQuantization(TensorId id, const fb::Quantization& stored, const fb::Subgraph& graph) {
    if (const fb::CustomDetails* custom = stored.details_as_Custom()) {
        m_builder.tensor(id).attributes.emplace_back(Label::of("Quantization"),
                                                     OpaqueBytes(m_file.buffer().bytesOf(custom->content())));
        return;
    }
    for (const fb::BlockDetails* blocks : {stored.details_as_Blockwise(), stored.details_as_MultiAxis()}) {
        if (blocks != nullptr) return addBlockQuantization(id, *blocks, graph);
    }
    const flat::Items scales(stored.scale());
    const flat::Items zeroPoints(stored.zero_point());
    if (scales.empty()) return;
    const auto addPart = [&](std::string_view part, Str dtype, const auto* numbers) {
        return m_builder.addTensor(
            {.name = m_builder.intern(fmt::format("{}.{}", m_builder.tensor(id).name.substr(), part)),
             .dtype = dtypeNamed(dtype),
             .shape = {numbers->size()},
             .data = m_file.buffer().bytesOf(numbers),
             .role = Tensor::Role::Part});
    };
    Quantization quantization{.zeroPoint = zeroPoints.empty() ? 0 : zeroPoints[0]};
    if (scales.size() == 1) {
        quantization.scale = scales[0];
    } else {
        quantization.scales = addPart("scale", "float32", stored.scale());
        if (zeroPoints.size() > 1) quantization.zeroPoints = addPart("zero_point", "int64", stored.zero_point());
        // Old converters gave a bias the axis of its filter.
        quantization.axis = m_builder.tensor(id).shape.size() == 1 ? 0 : stored.axis();
    }
    m_builder.tensor(id).quantization = quantization;
}

/// The scales are tensors of the graph, and blocks run along the last axis.
void TensorReader::addBlockQuantization(TensorId id, const fb::BlockDetails& stored, const fb::Subgraph& graph) {
    // Scales that had block scales of their own could recurse without end.
    flat::Buffer::require(!m_isReadingScales);
    m_isReadingScales = true;
    Quantization quantization{.scales = constant(graph, stored.scales()),
                              .zeroPoints = stored.zero_points() < 0 ? kNone : constant(graph, stored.zero_points()),
                              .groupSize = stored.block_size()};
    m_isReadingScales = false;
    flat::Buffer::require(quantization.scales != kNone && quantization.scales != id && quantization.zeroPoints != id);
    for (const TensorId part : {quantization.scales, quantization.zeroPoints}) {
        if (part != kNone) m_builder.tensor(part).role = Tensor::Role::Buffer;
    }
    Tensor& tensor = m_builder.tensor(id);
    const std::vector<std::int64_t> axes = sizesOf(stored.axes());
    const std::uint64_t scaleCount = std::max<std::uint64_t>(m_builder.tensor(quantization.scales).elementCount(), 1);
    if (stored.block_size() == 0 && axes.size() == 1) {
        quantization.axis = static_cast<std::int32_t>(axes[0]);
    } else if (stored.block_size() == 0) {
        // Scales along the leading axes each serve one run of elements. A `Quantization` cannot express other axes.
        const bool areFirst = std::ranges::all_of(axes, [&](std::int64_t axis) { return axis < std::ssize(axes); });
        if (!areFirst) {
            tensor.attributes.emplace_back(
                Label::of("Quantization"),
                Attributes{{"scales", TensorRef{quantization.scales}}, {"quantized_dimensions", integerList(axes)}});
            return;
        }
        quantization.groupSize = static_cast<std::int64_t>(tensor.elementCount() / scaleCount);
    }
    tensor.quantization = quantization;
}

} // namespace netlens::tflite
