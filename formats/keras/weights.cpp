#include "formats/keras/weights.h"

#include "core/base/load_budget.h"
#include "core/base/natural_order.h"
#include "core/base/words.h"
#include "formats/common/modules/module_tree.h"
#include "formats/keras/variables.h"

#include <algorithm>
#include <set>
#include <utility>

namespace netlens::keras {
namespace {

/// A dataset that is not yet in the model.
struct Variable {
    std::string name;
    Hdf5Object* object = nullptr;
};
using Variables = std::vector<Variable>;

std::string_view lastPartOf(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

std::string_view folderOf(std::string_view path) {
    return path.substr(0, path.rfind('/') + 1);
}

std::string_view withoutIndex(std::string_view name) {
    return name.ends_with(":0") ? name.substr(0, name.size() - 2) : name;
}

/// Empty for a custom class, whose variables may be any.
std::string_view builtinClassOf(const Layer& layer) {
    return layer.isCustom ? std::string_view() : layer.className.substr();
}

/// The strings in the attribute `name` of the object at `path`. Keras splits a long list into `NAME0`, `NAME1` and so
/// on.
std::vector<std::string> listOf(const Hdf5Objects& objects, std::string_view path, const std::string& name) {
    const auto object = objects.find(path);
    if (object == objects.end()) return {};
    const auto& attributes = object->second.attributes;
    if (const auto whole = attributes.find(name); whole != attributes.end()) return whole->second;
    std::vector<std::string> names;
    for (int piece = 0; attributes.contains(name + std::to_string(piece)); ++piece)
        std::ranges::copy(attributes.at(name + std::to_string(piece)), std::back_inserter(names));
    return names;
}

/// The weights of each layer of the top model in a legacy .h5 file, where the layer's group lists them. Empty for other
/// files.
std::vector<std::pair<std::string, Variables>> listedWeights(Hdf5Objects& objects) {
    const std::string top = objects.contains("model_weights") ? "model_weights" : "";
    std::vector<std::pair<std::string, Variables>> layers;
    std::set<std::string> seen;
    for (const std::string& layer : listOf(objects, top, "layer_names")) {
        if (!seen.insert(layer).second) continue;
        const std::string group = top.empty() ? layer : fmt::format("{}/{}", top, layer);
        Variables& variables = layers.emplace_back(layer, Variables()).second;
        for (const std::string& name : listOf(objects, group, "weight_names")) {
            const auto found = objects.find(fmt::format("{}/{}", group, name));
            if (found != objects.end() && found->second.tensor) variables.push_back({name, &found->second});
        }
    }
    return layers;
}

/// The datasets below `prefix`, named by the rest of their paths, in natural order.
Variables variablesUnder(Hdf5Objects& objects, const std::string& prefix) {
    std::multimap<std::string, Variable> sorted;
    for (auto* entry : objectsUnder(objects, prefix)) {
        if (entry->second.tensor)
            sorted.insert({naturalKey(entry->first), {entry->first.substr(prefix.size()), &entry->second}});
    }
    Variables variables;
    for (auto& entry : sorted) variables.push_back(std::move(entry.second));
    return variables;
}

/// Moves the dataset into the model.
Port takeWeight(Hdf5Object& object, std::string_view port, std::string_view name, ModelBuilder& builder) {
    if (!object.tensor) return {builder.intern(port)};
    Tensor tensor = *std::exchange(object.tensor, std::nullopt);
    tensor.name = builder.intern(name);
    const bool isState = matchesAnyWord("moving_* mean variance count kernel_scale", lastPartOf(port)) ||
                         matchesAnyWord("uint32 int64 bool string", tensor.dtype.name);
    if (isState) tensor.role = Tensor::Role::Buffer;
    return {builder.intern(port), {builder.addWeight(name, builder.addTensor(std::move(tensor)))}};
}

/// A name for each variable of one `vars` group; none if the class's variables do not fit them.
std::vector<std::string_view> namesOfNumbered(std::span<const Variable> group, std::string_view className,
                                              Json config) {
    std::vector<std::string_view> names = variableNames(className, config);
    if (names.size() == group.size() + 1 && names.back() == "bias") names.pop_back();
    if (group.front().object->tensor->dtype.name == "int8" && !names.empty()) names.emplace_back("kernel_scale");
    // A gap in the numbers, as a missing shard leaves, would shift the names.
    const bool hasGap = lastPartOf(group.back().name) != std::to_string(group.size() - 1);
    if (hasGap || names.size() != group.size()) names.clear();
    return names;
}

/// For a .keras or .weights.h5 file: replaces each `PART/vars/N` by `PART/NAME` where the names are known. `className`
/// is the class of the layer that holds the variables; that of a part inside it is guessed from the part's name.
void nameVariables(Variables& variables, std::string_view className, Json config) {
    for (auto first = variables.begin(); first != variables.end();) {
        const std::string folder(folderOf(first->name));
        const auto last =
            std::find_if(first, variables.end(), [&](const Variable& each) { return folderOf(each.name) != folder; });
        if (folder == "vars/" || folder.ends_with("/vars/")) {
            const std::string part = folder.substr(0, folder.size() - std::string_view("vars/").size());
            const std::string_view kind =
                part.empty() ? className : withoutCounter(lastPartOf({part.data(), part.size() - 1}));
            const std::vector<std::string_view> names = namesOfNumbered({first, last}, kind, config);
            for (auto each = first; each != last; ++each)
                each->name = part + std::string(names.empty() ? lastPartOf(each->name) : names[each - first]);
        }
        first = last;
    }
}

class WeightAssigner {
public:
    WeightAssigner(Hdf5Objects& objects, ModelBuilder& builder) : m_objects(objects), m_builder(builder) {}

    /// For a legacy .h5 file. A built-in layer's weights are named by their positions. A nested model's are all in one
    /// list, each with its layer's name in its path.
    void assignListed(Layer& layer, const Variables& variables) {
        if (layer.isWrapper() && !layer.layers.empty()) return assignListed(layer.layers[0], variables);
        if (layer.isModel()) return distribute(layer, variables);
        const std::vector<std::string_view> names = variableNames(builtinClassOf(layer), layer.config);
        for (const auto& [name, object] : variables) {
            std::string_view port = withoutIndex(name);
            if (const std::size_t own = port.find(std::string(layer.name) + '/'); own != std::string_view::npos)
                port.remove_prefix(own + layer.name.size() + 1);
            if (names.size() == variables.size() && layer.weights.size() < names.size())
                port = names[layer.weights.size()];
            layer.weights.push_back(takeWeight(*object, port, name, m_builder));
        }
    }

    /// For a .keras or .weights.h5 file. `group` is the layer's HDF5 group, and `path` starts the names of its tensors.
    /// Both are empty, or end in a slash.
    void assignNumbered(Layer& layer, const std::string& group, const std::string& path) {
        if (layer.isModel()) assignLayers(layer, group, path);
        if (layer.isWrapper() && !layer.layers.empty()) assignNumbered(layer.layers[0], group + "layer/", path);
        Variables variables = variablesUnder(m_objects, group);
        nameVariables(variables, builtinClassOf(layer), layer.config);
        for (const auto& [name, object] : variables)
            layer.weights.push_back(takeWeight(*object, name, path + name, m_builder));
        // A layer that several models share is saved with the first.
        if (const std::optional<std::int64_t> id = layer.entry["shared_object_id"].integer()) {
            const auto [first, isNew] = m_shared.try_emplace(*id, &layer);
            if (!isNew && layer.weights.empty()) share(*first->second, layer);
        }
    }

private:
    static void share(const Layer& owner, Layer& other) {
        other.weights = owner.weights;
        for (std::size_t index = 0; index < std::min(owner.layers.size(), other.layers.size()); ++index)
            share(owner.layers[index], other.layers[index]);
    }

    /// A group is named after its layer's class, with a counter in the order of the model's list.
    void assignLayers(Layer& model, const std::string& group, const std::string& path) {
        std::string list = group + "layers/";
        auto inside = objectsUnder(m_objects, list);
        if (inside.empty()) {
            list = group + "_layer_checkpoint_dependencies/";
            inside = objectsUnder(m_objects, list);
        }
        std::map<std::string, std::map<std::string, std::string>> groupsOfClass;
        for (const auto* entry : inside) {
            std::string_view rest = std::string_view(entry->first).substr(list.size());
            const std::string_view name = takeUntil(rest, '/');
            groupsOfClass[std::string(withoutCounter(name))].emplace(naturalKey(name), name);
        }
        std::map<std::string, std::vector<Layer*>> layersOfClass;
        for (Layer& layer : model.layers) {
            if (!matchesAnyWord("keras.src.ops* keras.ops*", layer.entry["module"].string()))
                layersOfClass[snakeCase(layer.className)].push_back(&layer);
        }
        std::map<Layer*, std::string> groups;
        for (const auto& [name, layers] : layersOfClass) {
            // Some releases of Keras 2 count each layer with weights twice, which leaves gaps in the counters. So the
            // stored groups are taken in their order, if there is one for each layer.
            const auto& stored = groupsOfClass[name];
            auto next = stored.begin();
            for (std::size_t index = 0; index < layers.size(); ++index) {
                groups[layers[index]] = stored.size() == layers.size() ? (next++)->second
                                        : index == 0                   ? name
                                                                       : fmt::format("{}_{}", name, index);
            }
        }
        for (const auto& [layer, name] : groups)
            assignNumbered(*layer, list + name + '/', fmt::format("{}{}/", path, layer->name.substr()));
    }

    /// Hands a nested model's weights to its layers, by the layer's name in each weight's path. TensorFlow adds a
    /// counter to a name that it has met before, so the paths have either the names themselves or all of them with a
    /// counter.
    void distribute(Layer& model, const Variables& variables) {
        std::multimap<std::string_view, Layer*> owners;
        for (Layer& layer : model.layers) listNames(layer, layer, owners);
        const auto ownerOf = [&](std::string_view path, bool hasCounter) -> Layer* {
            for (std::string_view rest = folderOf(path); !rest.empty();) {
                const std::string_view part = takeUntil(rest, '/');
                // A layer's own name may have a slash.
                for (const std::string_view name : {part, std::string_view(part.data(), part.size() + rest.size())}) {
                    const auto [first, end] = owners.equal_range(hasCounter ? withoutCounter(name) : name);
                    if (first != end && first->second == std::prev(end)->second) return first->second;
                }
            }
            return nullptr;
        };
        const auto fitsAll = [&](bool hasCounter) {
            return std::ranges::all_of(variables,
                                       [&](const Variable& each) { return ownerOf(each.name, hasCounter) != nullptr; });
        };
        const bool hasCounter = !fitsAll(false) && fitsAll(true) && haveOneCounterEach(variables);
        std::map<Layer*, Variables> owned;
        for (const Variable& each : variables) {
            if (Layer* owner = ownerOf(each.name, hasCounter)) {
                owned[owner].push_back(each);
            } else {
                model.weights.push_back(takeWeight(*each.object, withoutIndex(each.name), each.name, m_builder));
            }
        }
        for (const auto& [owner, own] : owned) assignListed(*owner, own);
    }

    /// Whether no two folders differ only in their counter, as "dense_1" and "dense_2" do. If they do, the layers were
    /// numbered anew, and a name without its counter tells nothing.
    static bool haveOneCounterEach(const Variables& variables) {
        std::map<std::string_view, std::string_view> counted;
        return std::ranges::all_of(variables, [&](const Variable& each) {
            const std::string_view folder = folderOf(each.name);
            const std::string_view path = folder.substr(0, folder.size() - 1);
            return counted.try_emplace(withoutCounter(path), path).first->second == path;
        });
    }

    static void listNames(const Layer& layer, Layer& owner, std::multimap<std::string_view, Layer*>& owners) {
        LoadBudget::spendOnObjects(sizeof(Port));
        owners.emplace(layer.name, &owner);
        for (const Layer& inner : layer.layers) listNames(inner, owner, owners);
    }

    Hdf5Objects& m_objects;
    ModelBuilder& m_builder;
    std::map<std::int64_t, const Layer*> m_shared;
};

} // namespace

std::uint64_t removeTrainingState(Hdf5Objects& objects) {
    std::uint64_t size = 0;
    for (auto& [path, object] : objects) {
        const bool isState = matchesAnyWord("optimizer/* optimizer_weights/* */optimizer/vars/* metrics/*", path);
        if (isState && object.tensor) size += std::exchange(object.tensor, std::nullopt)->data.size();
    }
    return size;
}

void assignWeights(Layer& model, Hdf5Objects& objects, ModelBuilder& builder) {
    WeightAssigner assigner(objects, builder);
    const auto listed = listedWeights(objects);
    if (listed.empty()) return assigner.assignNumbered(model, {}, {});
    std::map<std::string_view, Layer*> layers;
    for (Layer& layer : model.layers) layers.emplace(layer.name, &layer);
    for (const auto& [name, variables] : listed) {
        if (const auto layer = layers.find(name); layer != layers.end())
            assigner.assignListed(*layer->second, variables);
    }
    for (const auto& [name, object] : variablesUnder(objects, {}))
        model.weights.push_back(takeWeight(*object, name, name, builder));
}

void addWeightTree(Hdf5Objects& objects, ModelBuilder& builder) {
    modules::ModuleTree tree(builder);
    const auto add = [&](std::string module, const Variable& variable) {
        std::ranges::replace(module, '/', '.');
        if (module.ends_with('.')) module.pop_back();
        tree.at(module).weights.push_back(
            takeWeight(*variable.object, withoutIndex(lastPartOf(variable.name)), variable.name, builder));
    };
    for (const auto& [layer, variables] : listedWeights(objects)) {
        for (const Variable& each : variables) {
            const std::string_view folder = folderOf(each.name);
            add(folder.starts_with(layer) ? std::string(folder) : fmt::format("{}/{}", layer, folder), each);
        }
    }
    Variables rest = variablesUnder(objects, {});
    nameVariables(rest, {}, {});
    for (const Variable& each : rest) add(std::string(folderOf(each.name)), each);
    std::move(tree).finish();
}

} // namespace netlens::keras
