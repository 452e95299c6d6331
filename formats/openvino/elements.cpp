#include "formats/openvino/elements.h"

#include "core/base/words.h"
#include "formats/common/layers/text.h"

#include <array>

namespace netlens::openvino {
namespace {

constexpr int kDeepestRecord = 32;

Datum datumOf(std::string_view text, ModelBuilder& builder) {
    if (const std::optional<bool> flag = layers::flagIn(text)) return *flag;
    return layers::settingOf(text, builder);
}

Attributes recordAtDepth(pugi::xml_node element, int depth, ModelBuilder& builder) {
    Attributes record;
    for (const pugi::xml_attribute attribute : element.attributes())
        record.emplace_back(builder.intern(attribute.name()), datumOf(attribute.value(), builder));
    for (const pugi::xml_node child : element.children()) {
        if (child.type() != pugi::node_element) continue;
        // Notes are written <attribute name="fused_names" value="a, b"/> or <batch value="1"/>.
        const Str name = builder.intern(child.attribute("name").as_string(child.name()));
        if (const pugi::xml_attribute value = child.attribute("value")) {
            record.emplace_back(name, builder.intern(value.value()));
        } else {
            record.emplace_back(name,
                                depth < kDeepestRecord ? Datum(recordAtDepth(child, depth + 1, builder)) : Omitted());
        }
    }
    return record;
}

} // namespace

std::int64_t numberOf(pugi::xml_node element, const char* attribute) {
    return layers::integerIn(element.attribute(attribute).value()).value_or(-1);
}

Attributes recordOf(pugi::xml_node element, ModelBuilder& builder) {
    return recordAtDepth(element, 0, builder);
}

DType dtypeOf(std::string_view name, ModelBuilder& builder) {
    if (const std::optional<DType> known = knownDtype(name)) return *known;
    return {builder.intern(name)};
}

std::optional<DType> knownDtype(std::string_view name) {
    struct Named {
        std::string_view spellings;
        Str own;
    };
    static constexpr auto kNames = std::to_array<Named>({
        {"f32 FP32", "float32"},
        {"f16 FP16", "float16"},
        {"i64", "int64"},
        {"i32", "int32"},
        {"boolean BOOL", "bool"},
        {"bf16", "bfloat16"},
        {"f64 FP64", "float64"},
        {"i16", "int16"},
        {"i8", "int8"},
        {"i4", "int4"},
        {"u64", "uint64"},
        {"u32", "uint32"},
        {"u16", "uint16"},
        {"u8", "uint8"},
        {"u4", "uint4"},
        {"f8e4m3", "float8_e4m3fn"},
        {"f8e5m2", "float8_e5m2"},
        {"f8e8m0", "float8_e8m0fnu"},
        {"f4e2m1", "float4_e2m1"},
        {"string", "string"},
        {"dynamic undefined UNSPECIFIED MIXED", ""},
    });
    for (const auto& [spellings, own] : kNames) {
        if (matchesAnyWord(spellings, name, Spelling::Loose)) return dtypeNamed(own);
    }
    return std::nullopt;
}

Type typeOfPort(pugi::xml_node port, pugi::xml_node layer, ModelBuilder& builder) {
    Type type{dtypeOf(port.attribute("precision").as_string(layer.attribute("precision").value()), builder), Shape()};
    for (const pugi::xml_node dim : port.children("dim"))
        type.shape->push_back({std::max<std::int64_t>(layers::integerIn(dim.child_value()).value_or(-1), -1)});
    return type;
}

std::string nameOfPort(pugi::xml_node port) {
    std::string name;
    for (std::string_view names = port.attribute("names").value(); !names.empty();) {
        name += takeUntil(names, ',');
        // A backslash escapes a comma inside a name.
        if (!name.ends_with('\\')) break;
        name.back() = ',';
    }
    return name;
}

} // namespace netlens::openvino
