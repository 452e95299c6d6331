#include "core/analysis/shapes/write_types.h"

#include "core/base/hash.h"
#include "core/model/describe.h"

namespace netlens::shapes {
namespace {

/// Values with the same stored type, and the same inferred dtype and shape, share their new type.
struct TypeKey {
    TypeId stored = kNone;
    const Fact* fact = nullptr;

    bool operator==(const TypeKey& other) const {
        const auto alike = [](const Int& a, const Int& b) { return a == b || (a.isVague() && b.isVague()); };
        const std::optional<Sizes>& shape = other.fact->shape;
        return stored == other.stored && fact->kind == other.fact->kind && fact->dtype == other.fact->dtype &&
               (fact->shape && shape ? std::ranges::equal(*fact->shape, *shape, alike) : !fact->shape && !shape);
    }
};

struct TypeKeyHash {
    std::size_t operator()(const TypeKey& key) const {
        std::uint64_t hash = hashCombine(key.stored, key.fact->dtype.bits);
        if (!key.fact->shape) return hash;
        for (const Int& size : *key.fact->shape)
            hash = hashCombine(hash, size.known() ? size.value() : size.isVague() ? 0 : hashBytes(size.symbol()));
        return hash;
    }
};

/// A formula with many quotients, minima and maxima tells a reader nothing.
bool isReadable(const Int& size) {
    constexpr std::ptrdiff_t kMostParts = 3;
    const std::string_view text = size.symbol();
    return !size.isVague() && std::ranges::count(text, '/') / 2 + std::ranges::count(text, ',') <= kMostParts;
}

/// A formula that equals the stored one keeps the file's spelling.
Type tensorType(const Type& stored, const Fact& fact, StringPool& strings) {
    Type type{.dtype = fact.dtype, .layout = stored.layout, .inferred = stored.inferred};
    if (!fact.shape) return type;
    Shape& shape = type.shape.emplace(stored.shape.value_or(Shape()));
    shape.resize(fact.shape->size());
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        const Int& size = (*fact.shape)[axis];
        if (size.known()) {
            shape[axis] = {size.value()};
        } else if (isReadable(size) && (shape[axis].size >= 0 || size != Int::named(shape[axis].symbol))) {
            shape[axis] = {-1, strings.intern(size.symbol())};
        }
    }
    return type;
}

Type sequenceType(const Fact& fact, StringPool& strings) {
    const Type each = tensorType({}, fact, strings);
    return {.other = strings.intern(fmt::format("sequence<{}>", describeType(each))),
            .container = Type::Container::Sequence,
            .content = {each}};
}

} // namespace

void writeTypes(Model& model, const Interpreter& interpreter) {
    std::unordered_map<TypeKey, TypeId, TypeKeyHash> types;
    for (ValueId id = 0; id < model.values.size(); ++id) {
        const Fact& fact = interpreter.definitionOf(id);
        const Type& stored = model.typeOf(id);
        const bool isNewSequence = fact.kind == Fact::Kind::Sequence && stored == Type();
        if (!(fact.isTensor() || isNewSequence) || (!fact.shape && fact.dtype.name.empty())) continue;
        TypeId& own = model.values[id].type;
        const auto [entry, isNew] = types.try_emplace({own, &fact}, own);
        if (isNew) {
            Type type = fact.isTensor() ? tensorType(stored, fact, *model.strings) : sequenceType(fact, *model.strings);
            if (type == stored) continue;
            type.inferred = true;
            entry->second = static_cast<TypeId>(model.types.size());
            model.types.push_back(std::move(type));
        }
        own = entry->second;
    }
}

} // namespace netlens::shapes
