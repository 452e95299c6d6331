#include "core/base/error.h"
#include "core/io/registry.h"
#include "core/io/unparsed.h"
#include "formats/tflite/graphs.h"
#include "formats/tflite/metadata.h"

namespace netlens::tflite {
namespace {

/// Whether a table has more fields than our schema. Operators' options are checked as they are read.
bool hasUnknownFields(const fb::Model& model) {
    const auto isNewer = [](const auto* table) {
        return static_cast<std::size_t>(flat::fieldCount(table)) > table->MiniReflectTypeTable()->num_elems;
    };
    bool found = isNewer(&model);
    for (const fb::Subgraph* graph : flat::Items(model.subgraphs())) {
        found = found || isNewer(graph);
        for (const fb::Operator* op : flat::Items(graph->operators())) found = found || isNewer(op);
        for (const fb::Tensor* tensor : flat::Items(graph->tensors())) {
            const fb::Quantization* quantization = tensor->quantization();
            found =
                found || isNewer(tensor) ||
                (quantization != nullptr && (isNewer(quantization) || quantization->details_type() > fb::Details::MAX));
        }
    }
    return found;
}

class TfliteFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override {
        return source.hasAt(4, "TFL3") ? Match::Certain : Match::No;
    }

    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override {
        builder.setFormat("tflite", "TensorFlow Lite");
        const File file(source.bytes());
        if (flat::Items(file.root().subgraphs()).empty()) throw Error(Text::tr("The file holds no graph."));
        const auto [roots, hasUnknownOptions] = readGraphs(file, context, builder);
        addMetadata(file, roots, builder);
        if (hasUnknownOptions || hasUnknownFields(file.root()))
            addUnparsedStructure(Text::tr("unknown fields"), file.buffer().bytes(), builder);
    }
};

} // namespace

void addFormats(FormatRegistry& registry) {
    registry.add(std::make_unique<TfliteFormat>());
}

} // namespace netlens::tflite
