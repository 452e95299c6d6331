#pragma once

#include "formats/om/attributes.h"
#include "formats/om/compiled.h"

namespace netlens::om {

/// Turns the compiler's notes on operators and descriptors into what users look for.
class Annotator {
public:
    /// `scheduled`: the model was given streams, so an operator that names none is in stream 0.
    Annotator(bool scheduled, ModelBuilder& builder);

    /// Sets the node's scope, backend, port names and properties, and divides `settings` into attributes and internals.
    void annotate(Node& node, const pb::Op& op, Attributes settings, const Compiled& compiled);

    /// What the value was before compilation, as far as that differs from its type on the device, and how it is stored.
    [[nodiscard]] Attributes originOf(const pb::Desc& desc, const Type& type, AttributeReader& attributes);

private:
    void addFusion(Node& node, const Attributes& settings);
    void addPlacement(Node& node, const pb::Op& op, const Compiled& compiled);
    void addStorage(Attributes& properties, const pb::Desc& desc);
    void add(Attributes& properties, Str label, Datum value);

    bool m_scheduled;
    ModelBuilder& m_builder;
    Str m_fusedFrom, m_fusionPass, m_stream, m_workspace, m_kernel, m_blocks;
    Str m_originalLayout, m_originalShape, m_originalType, m_originalName;
    Str m_name, m_size, m_device;
};

} // namespace netlens::om
