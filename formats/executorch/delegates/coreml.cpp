#include "formats/executorch/delegates/coreml.h"

#include "core/io/json.h"
#include "formats/coreml/package.h"

#include <algorithm>

namespace netlens::executorch {
namespace {

/// Far more than the index of a folder, or a reference to one, takes.
constexpr std::uint64_t kLongestFolderIndex = 65536;
constexpr std::string_view kPackageFolder = "model.mlpackage/";

} // namespace

JsonDocument readCoreMlReference(const Bytes& blob) {
    return JsonDocument(std::string(charged(blob.from(kCoreMlReferenceMagic.size()).head(kLongestFolderIndex))));
}

/// The JSON index is at the end, with its bytes reversed; in a blob of more than 1 GiB, zeros follow it. It lists files
/// and folders, each folder with its children's places in the list.
std::map<std::string, Bytes, std::less<>> filesOfFlatFolder(const Bytes& blob) {
    std::string index = blob.from(blob.size() - std::min(kLongestFolderIndex, blob.size())).readAll();
    std::ranges::reverse(index);
    index.erase(0, index.find_first_not_of('\0'));
    if (!index.starts_with(R"({"nodes")")) return {};
    index = index.substr(0, index.find("]}")) + "]}";
    LoadBudget::spendOnObjects(index.size());
    const JsonDocument document(index);
    std::vector<Json> nodes;
    for (const Json node : document.root()["nodes"].items()) nodes.push_back(node);
    std::vector<std::size_t> parents(nodes.size(), SIZE_MAX);
    for (std::size_t place = 0; place < nodes.size(); ++place) {
        for (const auto [name, child] : nodes[place]["children"].members())
            parents[flat::checkedIndex(child.integer().value_or(-1), nodes.size())] = place;
    }
    std::map<std::string, Bytes, std::less<>> files;
    for (std::size_t place = 0; place < nodes.size(); ++place) {
        const Json region = nodes[place]["dataRegion"];
        if (region["size"].integer().value_or(0) <= 0) continue;
        std::string path(nodes[place]["name"].string());
        for (std::size_t folder = parents[place]; folder != SIZE_MAX && parents[folder] != SIZE_MAX;
             folder = parents[folder]) {
            path.insert(0, std::string(nodes[folder]["name"].string()) + '/');
            // Only folders that contain each other make a path longer than the whole index.
            flat::Buffer::require(charged(path).size() <= index.size());
        }
        files[path] = blob.slice(region["offset"].integer().value_or(0), region["size"].integer().value_or(0));
    }
    return files;
}

std::optional<CoreMlFunction> CoreMlFunction::open(const Bytes& blob, Reading& reading) {
    CoreMlFunction function;
    Bytes folder = blob;
    // Methods that share their weights name a function of a package among the named data.
    if (blob.head(kCoreMlReferenceMagic.size()) == kCoreMlReferenceMagic) {
        const JsonDocument reference = readCoreMlReference(blob);
        function.m_function = reference.root()["functionName"].string();
        folder = reading.file.namedData(reference.root()["key"].string(), 0);
        if (folder.missing()) return std::nullopt;
    }
    for (const auto& [path, bytes] : filesOfFlatFolder(folder)) {
        if (const std::size_t start = path.find(kPackageFolder); start != std::string::npos)
            function.m_files[path.substr(start + kPackageFolder.size())] = bytes;
    }
    if (function.m_files.empty()) return std::nullopt;
    // The graph is first read into a model of its own, so that a damaged package leaves nothing behind in the real one.
    ModelBuilder trial;
    const GraphId graph = function.addGraph(reading.progress, trial);
    function.m_outputCount = trial.graph(graph).outputs.size();
    LoadBudget::spendOnObjects(trial.model().nodes.size() * sizeof(Node) + trial.model().values.size() * sizeof(Value));
    return function;
}

GraphId CoreMlFunction::addGraph(Progress& progress, ModelBuilder& builder) const {
    const auto find = [&](std::string_view path) {
        const auto found = m_files.find(path);
        return found != m_files.end() ? found->second : Bytes();
    };
    return coreml::readPackedFunction(find, m_function, progress, builder);
}

GraphId CoreMlFunction::instantiate(Str backend, const std::vector<ValueId>& inputs,
                                    const std::vector<ValueId>& outputs, Reading& reading) const {
    ModelBuilder& builder = reading.builder;
    const std::size_t firstNode = builder.model().nodes.size();
    const GraphId id = addGraph(reading.progress, builder);
    for (NodeId node = firstNode; node < builder.model().nodes.size(); ++node) builder.node(node).backend = backend;
    Graph& graph = builder.graph(id);
    graph.name = backend;
    for (std::size_t index = 0; index < std::min(inputs.size(), graph.inputs.size()); ++index)
        builder.value(graph.inputs[index]).boundTo = inputs[index];
    for (std::size_t index = 0; index < outputs.size(); ++index)
        builder.value(outputs[index]).boundTo = graph.outputs.at(index);
    return id;
}

} // namespace netlens::executorch
