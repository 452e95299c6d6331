#include "core/analysis/compare/origin_links.h"

#include "core/analysis/compare/digest.h"
#include "core/analysis/compare/dotted_names.h"
#include "core/base/saturate.h"

#include <algorithm>

namespace netlens::compare {
namespace {

/// Bounds the two factors of an update, which are held in memory while their weight is compared.
constexpr std::uint64_t kMostFactorElements = std::uint64_t{1} << 26U;

/// Finds weights by how their names end.
class NameEndings {
public:
    struct Hit {
        TensorId id;
        std::string_view prefix;
    };

    explicit NameEndings(const Model& model) {
        for (TensorId id = 0; id < model.tensors.size(); ++id) {
            if (isWeight(model.tensors[id])) add(model.tensors[id].name, id);
        }
    }

    void add(std::string_view name, TensorId id) {
        constexpr int kMostPrefixParts = 16;
        forEachSplit(name, kMostPrefixParts, [&](auto prefix, auto ending) { m_hits[ending].push_back({id, prefix}); });
    }

    /// None for an ending that is too common to tell anything.
    [[nodiscard]] std::span<const Hit> find(std::string_view ending) const {
        constexpr std::size_t kMostHits = 512;
        const auto found = m_hits.find(ending);
        if (found == m_hits.end() || found->second.size() > kMostHits) return {};
        return found->second;
    }

    [[nodiscard]] TensorId named(std::string_view name) const {
        const std::span<const Hit> hits = find(name);
        const auto whole = std::ranges::find_if(hits, [](const Hit& hit) { return hit.prefix.empty(); });
        return whole == hits.end() ? kNone : whole->id;
    }

private:
    std::unordered_map<std::string_view, std::vector<Hit>> m_hits;
};

std::string withStackIndex(std::string_view pattern, std::size_t index) {
    std::string name(pattern);
    const std::size_t star = name.find('*');
    return star == std::string::npos ? name : name.replace(star, 1, std::to_string(index));
}

/// Calls `visit(pattern, hit)` for each weight that may be the tensor's source, or the first of them.
template <typename Visit>
void forEachCandidate(const Tensor& tensor, const NameEndings& sources, Visit visit) {
    if (tensor.origin == nullptr || tensor.origin->kind != Origin::Kind::Converted) return;
    for (const Str pattern : tensor.origin->names) {
        for (const NameEndings::Hit& hit : sources.find(withStackIndex(pattern, 0))) visit(pattern, hit);
    }
}

/// How many elements the weight has that an adapter's tensor is for; 0 if its factors do not fit each other.
std::uint64_t elementsOfTarget(const Model& adapter, const Tensor& tensor) {
    if (tensor.origin->kind != Origin::Kind::Update) return tensor.elementCount();
    const Tensor& a = adapter.tensors[tensor.origin->factorA];
    if (a.elementCount() == 0 || tensor.elementCount() == 0 || a.shape.empty() || tensor.shape.empty() ||
        saturatingAdd(a.elementCount(), tensor.elementCount()) > kMostFactorElements)
        return 0;
    const std::uint64_t rank = a.shape.front();
    return tensor.elementCount() == tensor.shape.front() * rank ? tensor.shape.front() * (a.elementCount() / rank) : 0;
}

/// Finds the weight of the base that an adapter's tensor is for, and the length of the ending that their names share.
/// Wrappers add prefixes on either side, so the longest ending decides. A layer's number is never left off.
std::pair<TensorId, std::size_t> findTarget(std::string_view name, const NameEndings& bases,
                                            const std::function<bool(TensorId)>& fits) {
    if (const TensorId same = bases.named(name); same != kNone) return {same, name.size()};
    for (std::size_t dot = name.find('.'); dot != std::string_view::npos; dot = name.find('.')) {
        std::vector<TensorId> fitting;
        for (const NameEndings::Hit& hit : bases.find(name)) {
            if (fits(hit.id)) fitting.push_back(hit.id);
        }
        if (fitting.size() == 1) return {fitting.front(), name.size()};
        if (!fitting.empty() || name.find_first_of("0123456789") < dot) break;
        name.remove_prefix(dot + 1);
    }
    return {kNone, 0};
}

} // namespace

std::vector<ConversionLink> linkConversions(const Model& derived, const Model& source) {
    const NameEndings sources(source);
    // A vision tower has layers with the same endings. The language model's prefix is the one that explains most.
    std::unordered_map<std::string_view, std::size_t> votes;
    for (const Tensor& tensor : derived.tensors)
        forEachCandidate(tensor, sources, [&](Str, const NameEndings::Hit& hit) { ++votes[hit.prefix]; });

    std::vector<ConversionLink> links;
    std::vector<bool> taken(source.tensors.size());
    for (TensorId id = 0; id < derived.tensors.size(); ++id) {
        std::size_t most = 0;
        std::string pattern;
        forEachCandidate(derived.tensors[id], sources, [&](Str ending, const NameEndings::Hit& hit) {
            if (taken[hit.id] || votes[hit.prefix] <= most) return;
            most = votes[hit.prefix];
            pattern = std::string(hit.prefix).append(ending);
        });
        if (most == 0) continue;
        ConversionLink link{id};
        // A pattern without a `*` gives the same name again, which is then taken.
        for (;;) {
            const TensorId next = sources.named(withStackIndex(pattern, link.sources.size()));
            if (next == kNone || taken[next]) break;
            taken[next] = true;
            link.sources.push_back(next);
        }
        if (!link.sources.empty()) links.push_back(std::move(link));
    }
    return links;
}

std::vector<AdapterLink> linkAdapter(const Model& adapter, const Model& base) {
    NameEndings bases(base);
    // A base that was converted also answers to the names of its source.
    for (TensorId id = 0; id < base.tensors.size(); ++id) {
        if (base.tensors[id].origin == nullptr) continue;
        for (const Str name : base.tensors[id].origin->names) bases.add(name, id);
    }
    struct Claim {
        AdapterLink link;
        std::size_t matched = 0;
    };
    std::map<TensorId, Claim> claims;
    for (TensorId id = 0; id < adapter.tensors.size(); ++id) {
        const Tensor& tensor = adapter.tensors[id];
        if (tensor.origin == nullptr || tensor.origin->kind == Origin::Kind::Converted) continue;
        const bool isUpdate = tensor.origin->kind == Origin::Kind::Update;
        const std::uint64_t count = elementsOfTarget(adapter, tensor);
        if (isUpdate && count == 0) continue;
        const auto fits = [&](TensorId weight) { return count != 0 && base.tensors[weight].elementCount() == count; };
        // A weight with exactly this name is taken even if it does not fit, so that the shapes are reported.
        const auto [target, matched] = findTarget(tensor.origin->names.front(), bases, fits);
        if (target == kNone) continue;
        Claim& claim = claims[target];
        if (matched > claim.matched) claim = {{target}, matched};
        if (matched == claim.matched) (isUpdate ? claim.link.factorB : claim.link.replacement) = id;
    }
    std::vector<AdapterLink> links;
    links.reserve(claims.size());
    for (const auto& [target, claim] : claims) links.push_back(claim.link);
    return links;
}

} // namespace netlens::compare
