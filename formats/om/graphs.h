#pragma once

#include "core/io/load_context.h"
#include "formats/om/attributes.h"
#include "formats/om/compiled.h"

#include <map>

namespace netlens::om {

/// What the compiler stored for a model's root graph and, by name, for the subgraphs that have something of their own.
struct CompiledParts {
    Compiled root;
    std::map<std::string, Compiled, std::less<>> subgraphs;

    [[nodiscard]] const Compiled& of(std::string_view subgraph, const Compiled& enclosing) const {
        const auto own = subgraphs.find(subgraph);
        return own != subgraphs.end() ? own->second : enclosing;
    }
};

/// Adds the graphs of a `ModelDef` that `source` parsed, each inside the node that calls it, and returns the first.
/// There is at least one.
GraphId readGraphs(const pb::Model& model, protobuf::BinaryReader& source, const CompiledParts& compiled,
                   LoadContext& context, ModelBuilder& builder);

} // namespace netlens::om
