#include "formats/keras/calls.h"

#include "core/base/load_budget.h"

#include <algorithm>
#include <map>

namespace netlens::keras {
namespace {

constexpr std::int64_t kMostOutputs = 65536;
constexpr std::string_view kConstant = "_CONSTANT_VALUE";

Json itemAt(Json list, std::size_t index) {
    for (const Json item : list.items()) {
        if (index-- == 0) return item;
    }
    return {};
}

/// Whether it is `[layer, call, output]`. Keras 2 may add the call's keyword arguments as a fourth item.
bool isReference(Json json) {
    if (json.kind() != Json::Kind::Array || json.size() < 3 || json.size() > 4) return false;
    return itemAt(json, 0).kind() == Json::Kind::String && itemAt(json, 1).kind() == Json::Kind::Integer;
}

class WiringReader {
public:
    WiringReader(const Layer& model, ModelBuilder& builder) : m_model(model), m_builder(builder) {
        for (const Layer& layer : model.layers) m_layersByName.emplace(layer.name, m_layersByName.size());
    }

    Wiring read() {
        bool isKeras3 = false;
        for (const Layer& layer : m_model.layers) {
            auto& calls = m_wiring.calls.emplace_back();
            for (const Json call : layer.entry["inbound_nodes"].items()) {
                const bool hasArgs = call["args"].kind() == Json::Kind::Array && !isReference(call["args"]);
                isKeras3 = isKeras3 || hasArgs;
                calls.push_back(hasArgs ? keras3Arguments(call) : keras2Arguments(call));
            }
            if (layer.className == "InputLayer") calls.assign(1, {});
        }
        collect(m_model.config["input_layers"], m_wiring.inputs);
        collect(m_model.config["output_layers"], m_wiring.outputs);
        renumberCalls(isKeras3);
        return std::move(m_wiring);
    }

private:
    std::vector<Argument> keras3Arguments(Json call) {
        std::vector<Argument> arguments;
        for (const Json each : call["args"].items()) arguments.push_back(argumentOf({}, each));
        for (const auto [name, each] : call["kwargs"].members()) arguments.push_back(argumentOf(name, each));
        return arguments;
    }

    /// Keras 2 writes a call as its first argument alone. The first reference in that carries the keyword arguments.
    std::vector<Argument> keras2Arguments(Json call) {
        std::vector<Argument> arguments{argumentOf({}, call)};
        Json first = call;
        while (!isReference(first) && first.size() > 0)
            first = first.kind() == Json::Kind::Array ? itemAt(first, 0) : (*first.members().begin()).value;
        if (itemAt(first, 0).string() == kConstant) arguments[0].literal = itemAt(first, 2);
        for (const auto [name, each] : itemAt(first, 3).members()) arguments.push_back(argumentOf(name, each));
        return arguments;
    }

    Argument argumentOf(std::string_view name, Json stored) {
        Argument argument{std::string(name)};
        collect(stored, argument.results);
        if (argument.results.empty()) argument.literal = stored;
        return argument;
    }

    /// Appends the references in `stored`, at any depth. The members of a dictionary go in the order of their keys, as
    /// Keras takes them.
    void collect(Json stored, std::vector<Result>& results, Json description = {}) {
        LoadBudget::spendOnObjects(sizeof(Result));
        if (stored["class_name"].string() == "__keras_tensor__")
            return collect(stored["config"]["keras_history"], results, stored["config"]);
        if (!isReference(stored)) {
            for (const Json item : stored.items()) collect(item, results);
            std::map<std::string_view, Json> members;
            for (const auto [key, value] : stored.members()) members.emplace(key, value);
            for (const auto& member : members) collect(member.second, results);
            return;
        }
        const std::string_view name = itemAt(stored, 0).string();
        const auto place = m_layersByName.find(name);
        const std::int64_t call = itemAt(stored, 1).integer().value_or(-1);
        const std::int64_t output = itemAt(stored, 2).integer().value_or(-1);
        if (place != m_layersByName.end() && call >= 0 && output >= 0 && output < kMostOutputs) {
            results.push_back(
                {place->second, static_cast<std::size_t>(call), static_cast<std::size_t>(output), description});
        } else if (name != kConstant) {
            m_builder.warn(Text::tr("Nothing in the file produces the value {}.", name));
        }
    }

    template <typename Visit>
    void forEachList(Visit visit) {
        for (auto& calls : m_wiring.calls) {
            for (auto& arguments : calls) {
                for (Argument& argument : arguments) visit(argument.results);
            }
        }
        visit(m_wiring.inputs);
        visit(m_wiring.outputs);
    }

    /// Makes the references count each layer's calls from 0, and drops those to calls that do not exist. Keras may
    /// count the building of a nested model as its call 0. In Keras 2 that depends on the release and on how the model
    /// was built, but every real call is used, so the lowest number tells. Keras 3 counts in that way only in the list
    /// of outputs.
    void renumberCalls(bool isKeras3) {
        std::vector<std::size_t> firstCalls(m_model.layers.size(), 1);
        forEachList([&](const std::vector<Result>& results) {
            for (const Result& each : results) firstCalls[each.layer] = std::min(firstCalls[each.layer], each.call);
        });
        forEachList([&](std::vector<Result>& results) {
            for (Result& each : results) {
                const Layer& layer = m_model.layers[each.layer];
                const bool isNestedGraph = layer.isModel() && layer.className != "Sequential";
                const bool isShifted =
                    isKeras3 ? &results == &m_wiring.outputs && isNestedGraph : firstCalls[each.layer] == 1;
                if (isShifted && each.call > 0) --each.call;
                if (m_wiring.calls[each.layer].size() == 1) each.call = 0;
            }
            std::erase_if(results, [&](const Result& each) {
                const bool isMissing = each.call >= m_wiring.calls[each.layer].size();
                if (isMissing)
                    m_builder.warn(Text::tr("Nothing in the file produces the value {}.",
                                            m_model.layers[each.layer].name.substr()));
                return isMissing;
            });
        });
    }

    const Layer& m_model;
    ModelBuilder& m_builder;
    std::multimap<std::string_view, std::size_t> m_layersByName;
    Wiring m_wiring;
};

/// The wiring of a Sequential or a wrapper, in which each layer reads the one before it. If there is no `InputLayer`,
/// the first layer has an argument with no results, which stands for the model's input.
Wiring chainOf(const Layer& model) {
    Wiring wiring;
    for (std::size_t index = 0; index < model.layers.size(); ++index) {
        const bool isInput = index == 0 && model.layers[0].className == "InputLayer";
        if (isInput) wiring.inputs = {{}};
        std::vector<Argument>& arguments = wiring.calls.emplace_back().emplace_back();
        if (!isInput) arguments.push_back({.results = wiring.outputs});
        wiring.outputs = {{index}};
    }
    return wiring;
}

} // namespace

Wiring wiringOf(const Layer& model, ModelBuilder& builder) {
    return model.isWrapper() || model.className == "Sequential" ? chainOf(model) : WiringReader(model, builder).read();
}

} // namespace netlens::keras
