#include "formats/coreml/features.h"

#include "formats/common/layers/attributes.h"
#include "formats/common/protobuf/fields.h"
#include "formats/coreml/records.h"

namespace netlens::coreml {
namespace {

enum FeatureKind : std::uint32_t { Integer = 1, Real, String, Image, Array, Dictionary, Sequence };

// Images and arrays have the same numbers for these fields.
constexpr std::uint32_t kEnumeratedSizes = 21;
constexpr std::uint32_t kSizeRanges = 31;

/// A range has a lower and an upper bound.
bool isFixedRange(const Message& range) {
    return range.integer(1) == range.integer(2);
}

Type typeOfImage(const Message& image) {
    constexpr std::int64_t kRgb = 20;
    constexpr std::int64_t kBgr = 30;
    constexpr std::uint32_t kWidth = 1;
    constexpr std::uint32_t kHeight = 2;
    constexpr std::uint32_t kColorSpace = 3;
    const std::int64_t colors = image.integer(kColorSpace);
    std::vector<std::int64_t> sizes{colors == kRgb || colors == kBgr ? 3 : 1, image.integer(kHeight),
                                    image.integer(kWidth)};
    for (const std::uint32_t field : {kWidth, kHeight}) {
        std::int64_t& size = sizes[field == kWidth ? 2 : 1];
        for (const Message& other : image.child(kEnumeratedSizes).children(1)) {
            if (other.integer(field) != size) size = -1;
        }
        if (size == 0 || !isFixedRange(image.child(kSizeRanges).child(field))) size = -1;
    }
    return {dtypeNamed("float32"), shapeOf(sizes)};
}

/// In an `ArrayDataType`, the low byte is the number of bits, and bit 17 marks integers.
DType dtypeOfArray(std::int64_t code) {
    const std::int64_t bits = code & 0xFF;
    if ((code & 0x20000) != 0) return dtypeNamed(bits == 8 ? Str("int8") : Str("int32"));
    if (bits == 0) return {};
    return dtypeNamed(bits == 16 ? Str("float16") : bits == 32 ? Str("float32") : Str("float64"));
}

/// A size is unknown if its range or the enumerated shapes let it vary.
Type typeOfArray(const Message& array) {
    Type type{dtypeOfArray(array.integer(2))};
    std::vector<std::int64_t> sizes = array.integers(1);
    const std::vector<Message> ranges = array.child(kSizeRanges).children(1);
    if (sizes.empty()) sizes.resize(ranges.size(), -1);
    for (std::size_t axis = 0; axis < std::min(sizes.size(), ranges.size()); ++axis)
        sizes[axis] = isFixedRange(ranges[axis]) ? ranges[axis].integer(1) : -1;
    for (const Message& shape : array.child(kEnumeratedSizes).children(1)) {
        const std::vector<std::int64_t> other = shape.integers(1);
        if (other.size() != sizes.size()) return type;
        std::ranges::transform(sizes, other, sizes.begin(), [](auto a, auto b) { return a == b ? a : -1; });
    }
    if (!sizes.empty()) type.shape = shapeOf(sizes);
    return type;
}

Feature featureOf(const Message& stored, ModelBuilder& builder) {
    const Message type = stored.child(3);
    Feature feature{.name = stored.text(1), .isImage = type.has(Image)};
    if (feature.isImage) feature.type = typeOfImage(type.child(Image));
    if (type.has(Array)) feature.type = typeOfArray(type.child(Array));
    if (type.has(Integer) || type.has(Real))
        feature.type = {dtypeNamed(type.has(Real) ? Str("float64") : Str("int64")), Shape()};
    if (type.has(String)) feature.type.other = "string";
    if (type.has(Dictionary))
        feature.type.other = type.child(Dictionary).has(1) ? Str("map<int64, float64>") : Str("map<string, float64>");
    if (type.has(Sequence))
        feature.type.other = type.child(Sequence).has(1) ? Str("sequence<int64>") : Str("sequence<string>");
    protobuf::addText(feature.properties, Label::of("Description"), stored.text(2), builder);
    for (Attribute& declared : recordOf(type, fieldsOfType("Feature"), feature.name, builder).attributes) {
        const auto* details = declared.value.as<Attributes>();
        if (details == nullptr || !details->empty()) feature.properties.push_back(std::move(declared));
    }
    return feature;
}

Interface interfaceIn(const Message& stored, std::uint32_t inputs, std::uint32_t outputs, ModelBuilder& builder) {
    Interface declared;
    for (const Message& each : stored.children(inputs)) declared.inputs.push_back(featureOf(each, builder));
    for (const Message& each : stored.children(outputs)) declared.outputs.push_back(featureOf(each, builder));
    return declared;
}

} // namespace

Interface interfaceOf(const Message& description, std::string_view function, ModelBuilder& builder) {
    constexpr std::uint32_t kFunctions = 20;
    for (const Message& each : description.children(kFunctions)) {
        if (each.text(1) == function) return interfaceIn(each, 2, 3, builder);
    }
    return interfaceIn(description, 1, 10, builder);
}

void addColorSpaces(Graph& graph, const Interface& declared, ModelBuilder& builder) {
    for (const auto* side : {&declared.inputs, &declared.outputs}) {
        for (const Feature& feature : *side) {
            if (const Datum* colors = layers::datumAt(findAttribute(feature.properties, "imageType"), {"colorSpace"}))
                graph.attributes.emplace_back(builder.intern(feature.name + ".colorSpace"), *colors);
        }
    }
}

Attributes metadataOf(const Message& description, ModelBuilder& builder) {
    constexpr std::uint32_t kMetadata = 100;
    constexpr std::uint32_t kUserDefined = 100;
    const Message metadata = description.child(kMetadata);
    Attributes properties;
    protobuf::addText(properties, Label::of("Description"), metadata.text(1), builder);
    protobuf::addText(properties, Label::of("Version"), metadata.text(2), builder);
    protobuf::addText(properties, Label::of("Author"), metadata.text(3), builder);
    protobuf::addText(properties, Label::of("Licence"), metadata.text(4), builder);
    for (const Message& entry : metadata.children(kUserDefined))
        protobuf::addText(properties, entry.text(1), entry.text(2), builder);
    return properties;
}

} // namespace netlens::coreml
