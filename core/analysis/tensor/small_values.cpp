#include "core/analysis/tensor/small_values.h"

#include "core/analysis/tensor/element_reader.h"
#include "core/analysis/tensor/views.h"
#include "core/base/error.h"

#include <algorithm>
#include <mutex>
#include <unordered_map>

namespace netlens {
namespace {

constexpr std::uint64_t kMostSmallElements = 12;
/// A small tensor may lie at the far end of a large compressed entry.
constexpr std::uint64_t kMostDecodedForSmall = 65536;

bool isCheapToRead(const Tensor& tensor) {
    return tensor.elementCount() <= kMostSmallElements && !tensor.sparse && !tensor.data.missing() &&
           tensor.data.decodingCost(tensor.data.size()) <= kMostDecodedForSmall;
}

bool isSmall(const Model& model, const Tensor& tensor) {
    return isCheapToRead(tensor) &&
           std::ranges::all_of(tensor.parts(), [&](TensorId part) { return isCheapToRead(model.tensors[part]); });
}

std::string nestedText(std::span<const std::int64_t> shape, std::span<const std::string> elements) {
    if (elements.empty()) return "[]";
    if (shape.empty()) return elements.front();
    const std::size_t step = elements.size() / shape.front();
    std::string text = "[";
    for (std::size_t first = 0; first < elements.size(); first += step)
        text.append(first == 0 ? "" : ", ").append(nestedText(shape.subspan(1), elements.subspan(first, step)));
    return text + ']';
}

} // namespace

std::string describeSmallTensor(const Model& model, TensorId id) {
    const Tensor& tensor = model.tensors[id];
    if (!isSmall(model, tensor)) return {};
    try {
        const Tensor real = tensor.quantization ? dequantized(model, unpaired(tensor)) : unpaired(tensor);
        const ElementReader reader(real);
        return nestedText(real.shape, reader.texts(0, reader.count()));
    } catch (const Error&) {
        return {};
    }
}

std::function<std::string(const Model&, TensorId)> cachedSmallTensors() {
    struct Cache {
        std::mutex mutex;
        std::unordered_map<TensorId, std::string> texts;
    };
    return [cache = std::make_shared<Cache>()](const Model& model, TensorId id) {
        if (model.tensors[id].elementCount() > kMostSmallElements) return std::string();
        const std::lock_guard lock(cache->mutex);
        const auto [entry, added] = cache->texts.try_emplace(id);
        if (added) entry->second = describeSmallTensor(model, id);
        return entry->second;
    };
}

} // namespace netlens
