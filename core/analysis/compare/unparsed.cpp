#include "core/analysis/compare/stages.h"
#include "core/base/hash.h"

#include <algorithm>

namespace netlens::compare {
namespace {

Attributes unparsedPartsOf(const Model& model, bool weightsOnly) {
    Attributes parts = model.unparsed;
    for (const auto& search : model.unparsedSearches) {
        for (Attribute& part : search()) parts.push_back(std::move(part));
    }
    // Opaque bytes may hold weights. The other parts describe structure.
    if (weightsOnly)
        std::erase_if(parts, [](const Attribute& part) { return part.value.as<OpaqueBytes>() == nullptr; });
    return parts;
}

} // namespace

void findUnparsedDifferences(Comparison& comparison, const Digests& digests) {
    std::map<Str, std::array<Key, 2>> keys;
    for (const std::size_t side : kSides) {
        AttributeHasher hasher(digests[side], nullptr);
        for (const Attribute& part : unparsedPartsOf(*comparison.models[side], !comparison.structureCompared)) {
            // Unknown content is hashed as its side, so that it never equals the other's.
            keys[part.name][side] =
                hashCombine(keys[part.name][side], holdsUnknownContent(part.value) ? side : hasher.hash(part.value));
        }
    }
    for (const auto& [name, pair] : keys) {
        if (pair[kA] != pair[kB]) comparison.unparsedParts.push_back(name);
    }
}

} // namespace netlens::compare
