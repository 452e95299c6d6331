#include "formats/caffe/layer.h"

#include "core/base/words.h"
#include "formats/caffe/schema.h"
#include "formats/common/layers/attributes.h"
#include "formats/common/protobuf/fields.h"

namespace netlens::caffe {
namespace {

std::vector<Str> textsIn(const Attributes& record, std::string_view name) {
    std::vector<Str> texts;
    for (const Datum& item : layers::itemsOf(record, name)) {
        if (const auto* text = item.as<Str>()) texts.push_back(*text);
    }
    return texts;
}

/// A blob's elements. The record has them as a range of the file, or as numbers if they are text or were not packed.
Bytes elementsIn(const Attributes& blob, std::string_view name) {
    const std::span<const Datum> items = layers::itemsOf(blob, name);
    if (items.size() == 1 && items[0].as<OpaqueBytes>() != nullptr) return *items[0].as<OpaqueBytes>()->content;
    std::vector<float> numbers;
    for (const Datum& item : items) {
        if (const auto* real = item.as<float>()) numbers.push_back(*real);
        if (const auto* whole = item.as<std::int64_t>()) numbers.push_back(static_cast<float>(*whole));
    }
    return numbers.empty() ? Bytes() : Bytes::owning(protobuf::elementBytes(numbers, sizeof(float)));
}

Tensor tensorOf(const Attributes& blob) {
    const Datum* doubles = findAttribute(blob, "double_data");
    const bool isDouble = doubles != nullptr && doubles->as<OpaqueBytes>() != nullptr;
    Tensor tensor{.dtype = dtypeNamed(isDouble ? Str("float64") : Str("float32")),
                  .data = elementsIn(blob, doubles != nullptr ? "double_data" : "data")};
    if (const Datum* shape = findAttribute(blob, "shape")) {
        tensor.shape = sizesIn(*shape);
    } else {
        for (const std::string_view axis : {"num", "channels", "height", "width"})
            tensor.shape.push_back(layers::integerOf(blob, axis));
    }
    for (std::int64_t& size : tensor.shape) size = std::max<std::int64_t>(size, 0);
    return tensor;
}

void addSetting(Attribute setting, Layer& layer) {
    if (setting.name == "kernelsize") setting.name = "kernel_size";
    if (setting.name == "biasterm") setting.name = "bias_term";
    setting.isImplied = matchesAnyWord(kTrainingSettings, setting.name);
    layer.settings.push_back(std::move(setting));
}

void readLayer(const Attributes& record, bool isOld, Layer& layer, ModelBuilder& builder) {
    for (const Attribute& field : record) {
        const auto* inner = field.value.as<Attributes>();
        if (field.name == "layer" && inner != nullptr) {
            readLayer(*inner, isOld, layer, builder);
        } else if (field.name.ends_with("_param") && field.name != "transform_param" && inner != nullptr) {
            for (const Attribute& setting : *inner) addSetting(setting, layer);
        } else if (!matchesAnyWord("name type bottom top blobs", field.name)) {
            addSetting(field, layer);
        }
    }
    if (const Str name = layers::textOf(record, "name"); !name.empty()) layer.name = name;
    if (const Str type = layers::textOf(record, "type"); !type.empty())
        layer.type = isOld ? builder.intern(upgradedType(type)) : type;
    if (layers::isSet(record, "type")) layer.type = builder.intern(std::to_string(layers::integerOf(record, "type")));
    for (const Datum& blob : layers::itemsOf(record, "blobs")) {
        if (const auto* fields = blob.as<Attributes>()) layer.blobs.push_back(tensorOf(*fields));
    }
}

} // namespace

std::vector<Layer> layersOf(const Attributes& net, ModelBuilder& builder) {
    std::vector<Layer> all;
    for (const std::string_view generation : {"layers", "layer"}) {
        for (const Datum& item : layers::itemsOf(net, generation)) {
            const auto* record = item.as<Attributes>();
            if (record == nullptr) continue;
            all.push_back({.bottoms = textsIn(*record, "bottom"), .tops = textsIn(*record, "top")});
            readLayer(*record, generation == "layers", all.back(), builder);
        }
    }
    return all;
}

/// The older layers list only names, and the newer ones a record for each blob.
Str sharedNameOf(const Attributes& settings, std::size_t blob) {
    const std::span<const Datum> all = layers::itemsOf(settings, "param");
    if (blob >= all.size()) return {};
    if (const auto* record = all[blob].as<Attributes>()) return layers::textOf(*record, "name");
    return all[blob].as<Str>() != nullptr ? *all[blob].as<Str>() : Str();
}

std::vector<std::int64_t> sizesIn(const Datum& shape) {
    return shape.as<Attributes>() != nullptr ? layers::integersIn(*shape.as<Attributes>(), "dim")
                                             : std::vector<std::int64_t>();
}

} // namespace netlens::caffe
