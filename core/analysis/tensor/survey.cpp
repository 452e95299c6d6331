#include "core/analysis/tensor/survey.h"

#include "core/analysis/tensor/content.h"
#include "core/analysis/tensor/element_reader.h"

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

} // namespace

std::vector<TensorId> listedTensors(const Model& model) {
    std::vector<TensorId> listed;
    for (TensorId id = 0; id < model.tensors.size(); ++id) {
        if (model.tensors[id].role != Tensor::Role::Part) listed.push_back(id);
    }
    return listed;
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
    for (const TensorId id : listed) {
        const ProgressShare share = ProgressShare(progress).part(done / total, (done + effort(id)) / total);
        done += effort(id);
        share.report(0, 1);
        try {
            const TensorContent content(model, id, Reading::Stored, share.part(0, 0));
            findings[id] = {content.statistics(share), headOf(content.elements())};
        } catch (const FileChanged&) {
            throw;
        } catch (const Error& error) {
            findings[id].failure = error.what();
        }
    }
    return findings;
}

} // namespace netlens
