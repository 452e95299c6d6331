#include "core/analysis/tensor/survey.h"

#include "core/analysis/tensor/element_reader.h"

namespace netlens {
namespace {

std::vector<Number> headOf(const Tensor& tensor) {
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
    for (const TensorId id : listedTensors(model)) {
        const Tensor& tensor = model.tensors[id];
        if (tensor.sparse || tensor.dtype.encoding == Encoding::Complex) continue;
        try {
            findings[id] = {computeStatistics(tensor, progress), headOf(tensor)};
        } catch (const FileChanged&) {
            throw;
        } catch (const Error& error) {
            findings[id].failure = error.what();
        }
    }
    return findings;
}

} // namespace netlens
