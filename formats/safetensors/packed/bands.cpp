#include "formats/safetensors/packed/bands.h"

#include "core/analysis/tensor/views.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <list>
#include <mutex>
#include <thread>

namespace netlens::safetensors {

class BandCache {
public:
    using Numbers = std::shared_ptr<const std::vector<float>>;
    /// A tensor's id in the cache, and the position of the band's first element in that tensor.
    using Key = std::pair<std::uint64_t, std::uint64_t>;

    [[nodiscard]] std::uint64_t newTensorId() { return m_tensors++; }

    [[nodiscard]] Numbers find(Key key) {
        const std::scoped_lock lock(m_mutex);
        const auto found = std::ranges::find(m_bands, key, &Entry::first);
        if (found == m_bands.end()) return nullptr;
        m_bands.splice(m_bands.begin(), m_bands, found);
        return found->second;
    }

    void add(Key key, Numbers numbers) {
        // Room for the band that each thread is reading, and two more.
        static const std::size_t most = std::thread::hardware_concurrency() + 2;
        const std::scoped_lock lock(m_mutex);
        m_bands.emplace_front(key, std::move(numbers));
        if (m_bands.size() > most) m_bands.pop_back();
    }

private:
    using Entry = std::pair<Key, Numbers>;

    std::atomic<std::uint64_t> m_tensors = 0;
    std::mutex m_mutex;
    std::list<Entry> m_bands; ///< the last used first
};

std::shared_ptr<BandCache> makeBandCache() {
    return std::make_shared<BandCache>();
}

std::optional<Tensor> bandedTensor(Str typeName, std::vector<std::int64_t> shape, std::shared_ptr<BandCache> cache,
                                   BandDecoder decode) {
    constexpr std::int64_t kBandElements = std::int64_t{1} << 19U;
    const std::int64_t columns = shape.back();
    const std::int64_t rows = shape[shape.size() - 2];
    if (rows == 0 || columns == 0 || columns > kBandElements) return std::nullopt;
    const std::int64_t bandRows = std::max<std::int64_t>(kBandElements / columns / 32, 1) * 32;
    const std::uint64_t id = cache->newTensorId();
    auto fill = [=, cache = std::move(cache), decode = std::move(decode)](std::uint64_t first, std::span<char> out) {
        while (!out.empty()) {
            const auto row = static_cast<std::int64_t>(first / columns);
            Band band{row / rows, row % rows / bandRows * bandRows};
            band.rows = std::min(bandRows, rows - band.firstRow);
            const std::uint64_t start = (band.matrix * rows + band.firstRow) * columns;
            BandCache::Numbers numbers = cache->find({id, start});
            if (numbers == nullptr) {
                std::vector<float> decoded(band.rows * columns);
                decode(band, decoded.data());
                numbers = std::make_shared<const std::vector<float>>(std::move(decoded));
                cache->add({id, start}, numbers);
            }
            const std::size_t count =
                std::min<std::size_t>(out.size() / sizeof(float), start + numbers->size() - first);
            std::memcpy(out.data(), numbers->data() + (first - start), count * sizeof(float));
            out = out.subspan(count * sizeof(float));
            first += count;
        }
    };
    return computedTensor({typeName, Encoding::Float, 32}, std::move(shape), std::move(fill));
}

} // namespace netlens::safetensors
