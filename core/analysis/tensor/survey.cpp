#include "core/analysis/tensor/survey.h"

#include "core/analysis/tensor/content.h"
#include "core/analysis/tensor/element_reader.h"
#include "core/analysis/tensor/output_axes.h"
#include "core/analysis/tensor/scan.h"
#include "core/analysis/tensor/views.h"
#include "core/base/saturate.h"

#include <unordered_map>

namespace netlens {
namespace {

std::vector<Number> headOf(const Tensor& tensor) {
    if (tensor.dtype.encoding == Encoding::Complex) return {};
    const ElementReader reader(tensor);
    std::vector<char> elements(std::min<std::uint64_t>(reader.count(), 4) * reader.width());
    reader.read(0, elements);
    std::vector<Number> head;
    for (std::size_t at = 0; at < elements.size(); at += reader.width())
        head.push_back(decodeNumber(tensor.dtype, &elements[at]));
    return head;
}

/// The budget of a survey, in proportion to the stored bytes. It needs one because any number of tensors may share
/// their bytes, and each is read by itself.
std::uint64_t mostElementsToRead(const Model& model) {
    constexpr std::uint64_t kFreeElements = std::uint64_t{1} << 29U;
    constexpr std::uint64_t kElementsForEachByte = 256;
    std::unordered_map<const ByteStore*, std::uint64_t> ends;
    for (const Tensor& tensor : model.tensors) {
        std::uint64_t& end = ends[tensor.data.store()];
        end = std::max(end, tensor.data.offsetInStore() + tensor.data.size());
    }
    std::uint64_t most = kFreeElements;
    for (const auto& [store, end] : ends) most = saturatingAdd(most, saturatingMultiply(end, kElementsForEachByte));
    return most;
}

std::uint64_t elementsToRead(const Model& model, const Tensor& tensor) {
    constexpr std::uint64_t kCostOfSparseElement = 64;
    if (!tensor.sparse) return Scan(unpaired(tensor)).count();
    std::uint64_t count = 0;
    for (const TensorId part : {tensor.sparse->values, tensor.sparse->indices, tensor.sparse->compressed}) {
        if (part != kNone) count = saturatingAdd(count, model.tensors[part].elementCount());
    }
    return saturatingMultiply(count, kCostOfSparseElement);
}

} // namespace

std::vector<TensorId> listedTensors(const Model& model) {
    std::vector<TensorId> listed;
    for (TensorId id = 0; id < model.tensors.size(); ++id) {
        if (model.tensors[id].role != Tensor::Role::Part) listed.push_back(id);
    }
    return listed;
}

WeightTotals totalsOfModel(const Model& model) {
    WeightCounter counter(model);
    for (const TensorId id : listedTensors(model)) counter.addTensor(id);
    return counter.totals();
}

std::vector<TensorFindings> surveyTensors(const Model& model, Progress& progress) {
    std::vector<TensorFindings> findings(model.tensors.size());
    const std::vector<TensorId> listed = listedTensors(model);
    const auto effort = [&](TensorId id) {
        const Tensor& tensor = model.tensors[id];
        return static_cast<double>(std::min(tensor.byteCount(), tensor.data.size())) + 1;
    };
    double total = 0;
    for (const TensorId id : listed) total += effort(id);
    double done = 0;
    const std::uint64_t mostElements = mostElementsToRead(model);
    std::uint64_t elementsLeft = mostElements;
    const std::vector<bool> outputsLast = matricesWithOutputsLast(model);
    for (const TensorId id : listed) {
        const ProgressShare share = ProgressShare(progress).part(done / total, (done + effort(id)) / total);
        done += effort(id);
        share.report(0, 1);
        // An example input may be stored for its type alone.
        if (model.tensors[id].role == Tensor::Role::Example && model.tensors[id].data.missing()) continue;
        try {
            const std::uint64_t elements = elementsToRead(model, model.tensors[id]);
            if (elements > elementsLeft)
                throw Error(Text::tr("The file's tensors have more than {} elements together, which is the limit for "
                                     "a file of this size.",
                                     mostElements));
            elementsLeft -= elements;
            const TensorContent content(model, id, Reading::Stored, share.part(0, 0));
            const Statistics statistics = content.statistics(share.part(0, 0.5));
            findings[id] = {statistics, headOf(content.elements())};
            if (!model.tensors[id].sparse && model.tensors[id].role != Tensor::Role::Example)
                findings[id].health =
                    computeHealth(content.elements(), statistics, share.part(0.5, 1), outputsLast[id]);
            share.report(1, 1);
        } catch (const FileChanged&) {
            throw;
        } catch (const Error& error) {
            findings[id].failure = error.what();
        }
    }
    return findings;
}

} // namespace netlens
