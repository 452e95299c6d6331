#include "formats/pytorch/pickle/storage.h"

#include "core/base/saturate.h"
#include "formats/pytorch/pickle/heap.h"

#include <algorithm>
#include <array>

namespace netlens::pickle {
namespace {

/// Elements narrower than a byte are counted in whole bytes.
std::uint64_t storageBytes(DType dtype, std::uint64_t count) {
    return saturatingMultiply(count, (dtype.bits + 7U) / 8);
}

} // namespace

Storages storagesIn(const Archive& archive, std::string folder) {
    return {[&archive, folder = std::move(folder)](const std::string& key) { return archive.find(folder + key); },
            isBigEndian(archive)};
}

bool isBigEndian(const Archive& archive) {
    return archive.find("byteorder").head(3) == "big";
}

DType dtypeOfClass(std::string_view className) {
    struct Named {
        std::string_view stem;
        Str dtype;
    };
    static constexpr auto kClasses = std::to_array<Named>({
        {"Float", "float32"},
        {"BFloat16", "bfloat16"},
        {"Half", "float16"},
        {"Double", "float64"},
        {"Long", "int64"},
        {"Int", "int32"},
        {"Short", "int16"},
        {"Char", "int8"},
        {"Byte", "uint8"},
        {"Bool", "bool"},
        {"ComplexFloat", "complex64"},
        {"ComplexDouble", "complex128"},
        {"QInt8", "qint8"},
        {"QUInt8", "quint8"},
        {"QInt32", "qint32"},
        {"QUInt4x2", "quint4x2"},
        {"QUInt2x4", "quint2x4"},
        {"Untyped", "uint8"},
        {"_Untyped", "uint8"},
        {"ComplexHalf", "complex32"},
    });
    if (!className.starts_with("torch.")) return {};
    const std::string_view name = className.substr(className.rfind('.') + 1);
    const std::string_view stem = name.substr(0, name.rfind(name.ends_with("Storage") ? "Storage" : "Tensor"));
    const auto* found = std::ranges::find(kClasses, stem, &Named::stem);
    return found != kClasses.end() && stem != name ? dtypeNamed(found->dtype) : DType();
}

std::string storageKey(Value key) {
    const std::optional<std::int64_t> number = key.integer();
    return number ? std::to_string(*number) : std::string(key.text().substr(0, 4096));
}

Bytes elementRange(const Bytes& storage, DType dtype, std::uint64_t offset, std::uint64_t count) {
    const Bytes rest = storage.from(std::min(storageBytes(dtype, offset), storage.size()));
    return rest.slice(0, std::min(storageBytes(dtype, count), rest.size()));
}

Bytes takeCountedStorage(Bytes& rest, DType dtype) {
    if (dtype.bits == 0) throwDamaged();
    const auto count = rest.number<std::uint64_t>(0);
    Bytes storage = rest.slice(sizeof count, storageBytes(dtype, count));
    rest = rest.from(sizeof count + storage.size());
    return storage;
}

Pickle takePickle(Bytes& rest, const Progress& progress, std::set<Global>& globals) {
    Pickle pickle(rest, progress);
    globals.insert(pickle.globals().begin(), pickle.globals().end());
    rest = rest.from(pickle.size());
    return pickle;
}

bool startsLikeStream(std::string_view head) {
    // The magic number is the first pickle, in binary from protocol 2 on and in decimal before.
    return head.starts_with("L119547037146038801333356") ||
           (head.starts_with('\x80') &&
            head.substr(0, 24).find("\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19") != std::string_view::npos);
}

Stream readStream(Bytes bytes, const Progress& progress) {
    std::set<Global> globals;
    const auto next = [&] { return takePickle(bytes, progress, globals); };
    // The magic number, a version, and facts about the writer's system: storages are little-endian whatever those say.
    for (int skipped = 0; skipped < 3; ++skipped) next();
    Pickle content = next();
    const Pickle keys = next();

    std::map<std::string, DType> dtypes;
    for (const Value reference : content.references()) {
        dtypes.try_emplace(storageKey(reference.arguments()[2]), dtypeOfClass(reference.arguments()[1].text()));
    }
    std::map<std::string, Bytes> stored;
    for (const Value item : keys.root().items()) {
        progress.checkCancelled();
        const std::string key = storageKey(item);
        stored[key] = takeCountedStorage(bytes, dtypes[key]);
    }
    auto find = [stored = std::move(stored)](const std::string& key) {
        const auto found = stored.find(key);
        return found != stored.end() ? found->second : Bytes();
    };
    return {std::move(content), {std::move(find)}, std::move(globals), bytes};
}

} // namespace netlens::pickle
