#pragma once

#include "formats/common/flatbuffer/flatbuffer.h"
#include "formats/pytorch/torchscript/program.h"
#include "ptmf_generated.h"

namespace netlens::mobile {

/// Turns a flatbuffer's IValues into terms, each when it is first asked for. Throws `Error` for a wrong index.
class Values {
public:
    Values(const flat::Buffer& buffer, const fb::Module& module, torchscript::Program& program);

    [[nodiscard]] torchscript::Term at(std::uint32_t index);
    [[nodiscard]] torchscript::Terms at(const flatbuffers::Vector<std::uint32_t>* indices);
    /// A string of the file, interned in the model. A very long one is cut, as by `makeString`.
    [[nodiscard]] Str text(const flatbuffers::String* string);
    /// The annotation of a list or dict, or the type of an enum's member; empty for any other value.
    [[nodiscard]] Str annotationAt(std::uint32_t index);
    /// The annotations of all objects' attributes, each under its attribute's path. Call once the objects have paths.
    [[nodiscard]] Attributes attributeAnnotations() const;

private:
    struct Annotated {
        const torchscript::Object* owner = nullptr;
        Str field;
        Str annotation;
    };

    torchscript::Term convert(const fb::IValue& value, std::uint32_t index);
    torchscript::Term convertDict(const fb::Dict& dict);
    torchscript::Term convertObject(const fb::Object& stored, std::uint32_t index);
    template <typename As, typename Stored>
    torchscript::Term convertNumbers(const flatbuffers::Vector<Stored>* numbers);
    TensorId addTensor(const fb::Tensor* stored, Tensor::Role role);

    const flat::Buffer& m_buffer;
    const fb::Module& m_module;
    torchscript::Program& m_program;
    torchscript::Heap& m_heap;
    torchscript::Terms m_converted;
    std::vector<Annotated> m_annotated;
};

} // namespace netlens::mobile
