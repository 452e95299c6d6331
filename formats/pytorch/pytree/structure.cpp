#include "formats/pytorch/pytree/structure.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/words.h"
#include "core/model/notes.h"

namespace netlens::pytree {
namespace {

/// Names the leaves by their positions, which unlike the names of values outlast a new export.
struct Leaves {
    std::string_view prefix;
    std::size_t count = 0;

    std::string next() { return fmt::format("{}_{}", prefix, count++); }
};

/// The keys of a dict, or the fields of a class, from a node's `context`: a JSON list, usually written inside a string.
std::vector<std::string> keysOf(Json context) {
    std::optional<JsonDocument> inner;
    if (context.string().starts_with('[')) context = inner.emplace(std::string(context.string())).root();
    std::vector<std::string> keys;
    for (const Json key : context.items()) {
        if (key.kind() != Json::Kind::String && key.kind() != Json::Kind::Integer) return {};
        keys.push_back(key.kind() == Json::Kind::String ? std::string(key.string())
                                                        : std::to_string(key.integer().value_or(0)));
    }
    return keys;
}

/// Appends the tree as Python would write it. The JSON parser bounds the depth of the recursion.
void appendTree(std::string& text, Json tree, Leaves& leaves) {
    const std::string_view type = tree["type"].string();
    if (type.empty()) {
        text += leaves.next();
        return;
    }
    const bool isTuple = type == "builtins.tuple";
    const std::string_view brackets = type == "builtins.list" ? "[]" : type == "builtins.dict" ? "{}" : "()";
    if (!isTuple && brackets == "()") text += type.substr(type.rfind('.') + 1);
    const std::vector<std::string> keys = keysOf(tree["context"]);
    // A context that is no list of keys, such as the class of a named tuple, is shown as it is.
    if (const std::string_view context = tree["context"].string();
        keys.empty() && !context.empty() && context != "null" && context != "[]")
        text.append("<").append(context).append(">");
    text += brackets[0];
    std::size_t count = 0;
    for (const Json child : tree["children_spec"].items()) {
        if (count > 0) text += ", ";
        if (count < keys.size()) text.append(keys[count]).append(": ");
        appendTree(text, child, leaves);
        ++count;
    }
    if (isTuple && count == 1) text += ',';
    text += brackets[1];
}

/// "T2#1#0(T1#1($),D0())": a letter for the kind, counts, and the children in parentheses. `$` is a leaf.
std::string describeOldNotation(std::string_view spec, Leaves& leaves) {
    std::string text;
    std::vector<std::string_view> closers;
    for (std::size_t at = 0; at < spec.size(); ++at) {
        const char letter = spec[at];
        if (std::string_view("TNLD").find(letter) != std::string_view::npos) {
            const bool single = spec.substr(at + 1).starts_with("1#");
            text += letter == 'L' ? '[' : letter == 'D' ? '{' : '(';
            closers.emplace_back(letter == 'L' ? "]" : letter == 'D' ? "}" : single ? ",)" : ")");
            at = std::min(spec.find('(', at), spec.size());
        } else if (letter == ')' && !closers.empty()) {
            text += closers.back();
            closers.pop_back();
        } else if (letter == '\'') {
            const std::size_t end = std::min(spec.find('\'', at + 1), spec.size());
            text += spec.substr(at + 1, end - at - 1);
            at = end;
        } else if (letter == '$') {
            text += leaves.next();
        } else if (letter == ',' || letter == ':') {
            text.append({letter, ' '});
        } else if (letter >= '0' && letter <= '9') {
            text += letter;
        } else {
            return std::string(spec);
        }
    }
    return text;
}

std::string describeStructure(std::string_view spec, Leaves names) {
    if (!spec.starts_with('[')) return describeOldNotation(spec, names);
    try {
        // The protocol's number, then the tree.
        const JsonDocument document{std::string(spec)};
        std::string text;
        for (const Json item : document.root().items()) {
            if (item.kind() == Json::Kind::Object) appendTree(text, item, names);
        }
        return text;
    } catch (const Error&) {
        return std::string(spec);
    }
}

/// The names of a node's children. A dataclass's context is two lists: its children's names, and its fields that are
/// None.
std::vector<std::string> fieldsOf(Json tree, Json namedTuples) {
    const std::string_view context = tree["context"].string();
    if (tree["type"].string() == "collections.namedtuple") return keysOf(namedTuples[context]["field_names"]);
    if (!context.starts_with("[[")) return keysOf(tree["context"]);
    const JsonDocument lists{std::string(context)};
    return keysOf(*lists.root().items().begin());
}

void collectPaths(Json tree, const std::string& path, Json namedTuples, std::vector<std::string>& paths) {
    if (tree["type"].string().empty()) return paths.push_back(path);
    const std::vector<std::string> keys = fieldsOf(tree, namedTuples);
    std::size_t index = 0;
    for (const Json child : tree["children_spec"].items()) {
        collectPaths(child, index < keys.size() ? pathToKey(path, keys[index]) : pathToItem(path, index), namedTuples,
                     paths);
        ++index;
    }
}

std::vector<std::string> pathsInOldNotation(std::string_view spec) {
    struct Container {
        std::string path;
        std::size_t index = 0;
        std::optional<std::string_view> key;

        [[nodiscard]] std::string child() const { return key ? pathToKey(path, *key) : pathToItem(path, index); }
    };
    std::vector<std::string> paths;
    std::vector<Container> open;
    while (!spec.empty() && open.size() <= limits::kNesting) {
        const char letter = spec.front();
        spec.remove_prefix(1);
        if (letter == '(') {
            open.push_back({open.empty() ? std::string() : open.back().child()});
        } else if (open.empty()) {
            continue;
        } else if (letter == '$') {
            paths.push_back(open.back().child());
        } else if (letter == '\'') {
            open.back().key = takeUntil(spec, '\'');
        } else if (letter == ',') {
            ++open.back().index;
            open.back().key.reset();
        } else if (letter == ')') {
            open.pop_back();
        }
    }
    return paths;
}

std::vector<std::string> pathsOfLeaves(std::string_view spec, Json namedTuples) {
    if (!spec.starts_with('[')) return pathsInOldNotation(spec);
    try {
        const JsonDocument document{std::string(spec)};
        std::vector<std::string> paths;
        for (const Json item : document.root().items()) {
            if (item.kind() == Json::Kind::Object) collectPaths(item, {}, namedTuples, paths);
        }
        return paths;
    } catch (const Error&) {
        return {};
    }
}

} // namespace

void nameOutputs(GraphId graph, std::string_view outputSpec, Json namedTuples, ModelBuilder& builder) {
    std::vector<ValueId> outputs;
    for (const SignatureEntry& entry : builder.graph(graph).signature.outputs) {
        if (entry.kind == "user_output" || entry.kind == "loss_output") outputs.push_back(entry.value);
    }
    const std::vector<std::string> paths = pathsOfLeaves(outputSpec, namedTuples);
    // Exporters put a single result into a tuple of their own.
    if (paths.size() != outputs.size() || paths == std::vector{pathToItem({}, 0)}) return;
    for (std::size_t index = 0; index < paths.size(); ++index) nameOutput(outputs[index], paths[index], builder);
}

void addStructures(GraphId graph, std::string_view inputSpec, std::string_view outputSpec, ModelBuilder& builder) {
    const auto add = [&](Label label, const std::string& text) {
        if (!text.empty()) builder.graph(graph).attributes.push_back({label, builder.intern(text)});
    };
    add(Label::of("Input structure"), describeStructure(inputSpec, {"input"}));
    add(Label::of("Output structure"), describeStructure(outputSpec, {"output"}));
}

} // namespace netlens::pytree
