#include "formats/common/layers/weights.h"

#include "core/base/words.h"
#include "core/io/optional_part.h"

#include <algorithm>
#include <utility>

namespace netlens::layers {
namespace {

bool isEqualButForCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b,
                              [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

} // namespace

std::string_view stemOf(std::string_view name) {
    return name.substr(0, name.rfind('.'));
}

std::string siblingNameOf(std::string_view stem, std::string_view extension, const LoadContext& context) {
    std::string wanted = fmt::format("{}{}", stem, extension);
    const std::vector<std::string> names = context.siblingNames();
    if (std::ranges::binary_search(names, wanted)) return wanted;
    const auto found = std::ranges::find_if(names, [&](const auto& name) { return isEqualButForCase(name, wanted); });
    return found != names.end() ? *found : wanted;
}

WeightsFile findWeights(std::string_view stem, std::string_view extension, LoadContext& context,
                        ModelBuilder& builder) {
    std::string name = siblingNameOf(stem, extension, context);
    // A model that was given the extension of its weights must not be taken for its own weights file.
    if (name == context.fileName()) name += extension;
    if (context.openSibling(name).missing() && !context.isLfsPointer(name)) {
        Choice choice{builder.intern(Label::of("Weights").translated())};
        for (const std::string& other : context.siblingNames()) {
            const std::string_view ending = std::string_view(other).substr(stemOf(other).size());
            if (!isEqualButForCase(ending, extension) || other == context.fileName()) continue;
            choice.files.push_back(builder.intern(other));
            if (!context.isPicked(other)) continue;
            choice.picked = choice.files.back();
            name = other;
        }
        if (!choice.files.empty()) builder.addChoice(std::move(choice));
    }
    Bytes bytes = openWeightsFile(name, context, builder);
    if (!bytes.missing()) builder.addSection(Text::tr("Files"), {{Label::of("Weights"), builder.intern(name)}});
    return {std::move(name), std::move(bytes)};
}

Bytes ArrayStream::take(std::uint64_t size, std::string_view layer) {
    if (m_open) m_file = std::exchange(m_open, nullptr)();
    if (m_file.bytes.missing() || m_firstCutLayer) return {};
    if (!m_file.bytes.holds(m_offset, size)) {
        m_firstCutLayer = layer;
        return {};
    }
    m_offset += size;
    return m_file.bytes.slice(m_offset - size, size);
}

void ArrayStream::skipUnknownLayer(std::string_view layer) {
    if (m_firstUnknownLayer || m_firstCutLayer) return;
    m_firstUnknownLayer = layer;
    m_firstDoubtful = m_builder.model().tensors.size();
}

void ArrayStream::finish() {
    const std::uint64_t rest = m_file.bytes.size() - m_offset;
    // If the file was never opened, its size cannot confirm that the unknown layers store nothing.
    const bool isUnchecked = m_firstUnknownLayer && m_open;
    if (!m_firstCutLayer && rest == 0 && !isUnchecked) return;
    if (m_firstUnknownLayer) {
        for (TensorId id = m_firstDoubtful; id < m_builder.model().tensors.size(); ++id) m_builder.tensor(id).data = {};
        m_builder.warn(
            Text::tr("It is not known how much the layer {} stores, so the weights from there on are not shown.",
                     *m_firstUnknownLayer));
    } else if (m_firstCutLayer) {
        m_builder.warn(Text::tr("{0} ends before the weights of the layer {1}.", m_file.name, *m_firstCutLayer));
    } else {
        m_builder.warn(Text::tr("{0} holds {1} more than the layers take, so it may belong to another model.",
                                m_file.name, formatBytes(rest)));
    }
}

Tensor::Role roleOfConstant(const Tensor& tensor) {
    const bool isIndex = matchesAnyWord("int32 int64 uint32 uint64 bool string", tensor.dtype.name);
    return isIndex || tensor.shape.empty() ? Tensor::Role::Buffer : Tensor::Role::Parameter;
}

std::vector<std::int64_t> filterShape(std::int64_t count, std::int64_t outputs,
                                      const std::vector<std::int64_t>& kernel) {
    std::vector<std::int64_t> shape{outputs, 1};
    shape.insert(shape.end(), kernel.begin(), kernel.end());
    std::int64_t rest = count;
    for (const std::int64_t size : shape) {
        if (size <= 0 || rest % size != 0) return {count};
        rest /= size;
    }
    shape[1] = rest;
    return shape;
}

void addWeightPort(Node& node, std::string_view port, Tensor tensor, ModelBuilder& builder) {
    const Str name = builder.intern(fmt::format("{}.{}", std::string_view(node.name), port));
    tensor.name = name;
    node.inputs.push_back({builder.intern(port), {builder.addWeight(name, builder.addTensor(std::move(tensor)))}});
}

} // namespace netlens::layers
