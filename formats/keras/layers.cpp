#include "formats/keras/layers.h"

#include "core/base/limits.h"
#include "core/base/load_budget.h"
#include "core/base/words.h"
#include "core/io/json_datum.h"
#include "formats/common/layers/attributes.h"
#include "formats/keras/catalog.h"

namespace netlens::keras {
namespace {

/// A stored function is marshalled bytecode in base64, alone or as the first item of a list with its defaults and its
/// closure. Returns whether `function` is one.
bool makeCodeOpaque(Datum& function) {
    auto* parts = std::get_if<DatumList>(&function);
    Datum& code = parts != nullptr && !parts->empty() ? parts->front() : function;
    if (code.as<Str>() == nullptr) return false;
    code = OpaqueBytes(Bytes::owning(std::string(*code.as<Str>())));
    return true;
}

/// Keras 2 marks code with a second setting, such as `"function_type": "lambda"`.
bool isKeras2Lambda(std::string_view setting, const Attributes& record) {
    return matchesAnyWord("function output_shape", setting) &&
           layers::textOf(record, std::string(setting) + "_type") == "lambda";
}

/// Makes Python code opaque at any depth, and drops the object ids, which differ each time that a model is saved.
/// `isCode` is for the members of a `__lambda__` object. Returns whether there was code.
bool sanitize(Datum& datum, bool isCode = false) {
    LoadBudget::spendOnObjects(sizeof(Attribute));
    bool hadCode = false;
    if (auto* list = std::get_if<DatumList>(&datum)) {
        for (Datum& item : *list) hadCode = sanitize(item) || hadCode;
    } else if (auto* record = std::get_if<Attributes>(&datum)) {
        std::erase_if(*record, [](const Attribute& each) { return each.name == "shared_object_id"; });
        // Keras 3 marks code with a class.
        const bool isLambda = layers::textOf(*record, "class_name") == "__lambda__";
        for (Attribute& each : *record) {
            const bool holdsCode =
                isCode ? matchesAnyWord("code value", each.name) : isKeras2Lambda(each.name, *record);
            if (holdsCode) hadCode = makeCodeOpaque(each.value) || hadCode;
            hadCode = sanitize(each.value, isLambda) || hadCode;
        }
    }
    return hadCode;
}

/// A .keras file names a class's module, which for a user's class may be null. A legacy .h5 file has only the class's
/// name.
bool hasCustomClass(Json entry) {
    const std::string_view className = entry["class_name"].string();
    if (matchesAnyWord("keras keras.* tf_keras tf_keras.* tensorflow.*", entry["module"].string())) return false;
    return !entry["module"].isNull() || !entry["registered_name"].isNull() ||
           className.find('>') != std::string_view::npos || !isBuiltinName(className);
}

/// A subclass of a model or of a wrapper may have settings beside its layers.
Attributes settingsBesideLayers(const Layer& layer, ModelBuilder& builder) {
    Attributes settings;
    for (const auto [key, value] : layer.config.members()) {
        const bool isStructure = matchesAnyWord("name layer layers input_layers output_layers build_input_shape", key);
        if (!isStructure && !matchesAnyWord(kTrainingSettings, key))
            settings.emplace_back(builder.intern(key), settingOf(value, layer.name, builder));
    }
    return settings;
}

} // namespace

Layer layerOf(Json entry, ModelBuilder& builder, int depth) {
    limits::checkNesting(depth);
    const Json config = entry["config"];
    const std::string_view className = entry["class_name"].string();
    const std::string_view name = entry["name"].isNull() ? config["name"].string() : entry["name"].string();
    Layer layer{entry, config, builder.intern(name), builder.intern(className.substr(className.rfind('>') + 1))};
    layer.isCustom = hasCustomClass(entry);
    if (layer.isWrapper() && !config["layer"].isNull())
        layer.layers.push_back(layerOf(config["layer"], builder, depth + 1));
    if (layer.className != "Sequential" && config["output_layers"].isNull()) return layer;
    // Up to Keras 2.2, the configuration of a Sequential is its list of layers.
    for (const Json inner : (config.kind() == Json::Kind::Array ? config : config["layers"]).items())
        layer.layers.push_back(layerOf(inner, builder, depth + 1));
    return layer;
}

Datum settingOf(Json json, std::string_view owner, ModelBuilder& builder) {
    Datum datum = datumOf(json, builder);
    if (sanitize(datum))
        builder.remark(Text::tr("{} carries Python code, which Keras may run on loading it. netlens does not.", owner));
    return datum;
}

Attributes settingsOf(const Layer& layer, ModelBuilder& builder) {
    if (!layer.layers.empty()) return settingsBesideLayers(layer, builder);
    Datum config = settingOf(layer.config, layer.name, builder);
    auto* settings = std::get_if<Attributes>(&config);
    if (settings == nullptr) return {};
    std::erase_if(*settings, [](const Attribute& each) { return each.name == "name"; });
    for (Attribute& each : *settings)
        each.isImplied = each.value.as<std::monostate>() != nullptr || matchesAnyWord(kTrainingSettings, each.name);
    return std::move(*settings);
}

} // namespace netlens::keras
