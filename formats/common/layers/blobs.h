#pragma once

#include "core/model/builder.h"
#include "formats/common/rules/unique_names.h"

namespace netlens::layers {

/// The values of a graph whose layers read and write blobs by name. Each write makes a new value.
class Blobs {
public:
    Blobs(GraphId graph, ModelBuilder& builder) : m_graph(graph), m_builder(builder) {}

    /// The latest value of that name. A blob that nothing has written becomes an input, with a warning.
    [[nodiscard]] ValueId read(std::string_view name);
    [[nodiscard]] ValueId write(std::string_view name, TypeId type = kNone);
    ValueId addInput(std::string_view name, TypeId type);
    /// Makes `name` another name of a value, as a layer does that only hands its input to several readers.
    void alias(std::string_view name, ValueId value);

    /// Makes the blobs that nothing reads the graph's outputs.
    void finish();

private:
    struct Write {
        ValueId value = kNone;
        bool isLive = true; ///< neither read nor overwritten
    };

    GraphId m_graph;
    ModelBuilder& m_builder;
    rules::UniqueNames m_names;
    std::vector<Write> m_writes;
    std::unordered_map<std::string_view, std::size_t> m_latest; ///< index into `m_writes`
};

} // namespace netlens::layers
