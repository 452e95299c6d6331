#pragma once

#include "formats/om/attributes.h"
#include "formats/om/compiled.h"

namespace netlens::om {

/// Turns the compiler's notes on operators and descriptors into what users look for.
class Annotator {
public:
    /// `scheduled` says that the compiler assigned streams, so that an operator that names none is in stream 0.
    Annotator(bool scheduled, ModelBuilder& builder);

    /// Sets the node's scope, backend, port names and properties, and divides `settings` into attributes and internals.
    void annotate(Node& node, const pb::Op& op, Attributes settings, const Compiled& compiled);

    /// Records the shape, layout and dtype that the value had before compilation, where they differ from those on the
    /// device, and how it is stored.
    void describe(Value& value, const pb::Desc& desc, const Type& type, AttributeReader& attributes);

private:
    void addFusion(Node& node, const Attributes& settings);
    void addPlacement(Node& node, const pb::Op& op, const Compiled& compiled);
    void addStorage(Attributes& properties, const pb::Desc& desc);

    bool m_scheduled;
    ModelBuilder& m_builder;
};

} // namespace netlens::om
