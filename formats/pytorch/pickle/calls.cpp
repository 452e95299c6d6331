#include "formats/pytorch/pickle/calls.h"

namespace netlens::pickle {
namespace {

/// `content` is a dictionary or, as Python 2 wrote an OrderedDict, a list of pairs.
Value dictionaryOf(Value callee, Value content, Heap& heap) {
    heap.spend(content.entries().size_bytes() + 2 * content.items().size_bytes());
    const Value dictionary = heap.container(Kind::Dict, callee);
    std::vector<Entry>& entries = Heap::change(dictionary).entries;
    entries.assign(content.entries().begin(), content.entries().end());
    for (const Value pair : content.items()) entries.push_back({pair[0], pair[1]});
    return dictionary;
}

Value collectionOf(Kind kind, Value content, Heap& heap) {
    heap.spend(content.items().size_bytes());
    const Value collection = heap.container(kind);
    Heap::change(collection).items.assign(content.items().begin(), content.items().end());
    return collection;
}

bool returnsFirstArgument(std::string_view name) {
    return name == "torch.jit._pickle.restore_type_tag" ||
           (name.starts_with("torch.jit._pickle.build_") && name.ends_with("list"));
}

} // namespace

Value resultOfCall(Value callee, Value arguments, Heap& heap) {
    const std::string_view name = callee.kind() == Kind::Global ? callee.text() : "";
    const Value first = arguments[0];
    const bool isPlain = first.kind() != Kind::Object; // the result of another call has to stay visible
    if (name == "collections.defaultdict") return dictionaryOf(callee, arguments[1], heap);
    if (isPlain && (name == "collections.OrderedDict" || name == "collections.Counter" || name == "builtins.dict")) {
        return dictionaryOf(callee, first, heap);
    }
    if (isPlain && (name == "builtins.set" || name == "builtins.frozenset"))
        return collectionOf(Kind::Set, first, heap);
    if (isPlain && name == "builtins.list") return collectionOf(Kind::List, first, heap);
    if (returnsFirstArgument(name) || (name == "torch.Size" && first.kind() == Kind::Tuple)) return first;

    const bool makesBytes = name == "builtins.bytes" || name == "builtins.bytearray";
    const bool isLatin1 = arguments[1].text() == "latin1" || arguments[1].text() == "latin-1";
    if (isPlain && isLatin1 && (makesBytes || name == "_codecs.encode")) return heap.latin1(first);
    if (makesBytes && first.kind() == Kind::Bytes) return first;
    if (makesBytes && first.isNone()) return heap.blob(Bytes::owning({}));

    // How protocols 0 and 1 make an instance: the class, its built-in base, and that base's content.
    if (name == "copyreg._reconstructor") {
        return heap.container(Kind::Object, first, heap.tuple(arguments.items().last(arguments[2].isNone() ? 0 : 1)));
    }
    if (name == "copyreg.__newobj__" && !first.isNone()) {
        return heap.container(Kind::Object, first, heap.tuple(arguments.items().subspan(1)));
    }
    return heap.container(Kind::Object, callee, arguments);
}

} // namespace netlens::pickle
