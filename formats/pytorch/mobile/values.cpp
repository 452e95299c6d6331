#include "formats/pytorch/mobile/values.h"

#include "formats/common/modules/module_tree.h"
#include "formats/pytorch/operators/names.h"

#include <algorithm>

namespace netlens::mobile {

using torchscript::Sequence;
using torchscript::Term;
using torchscript::Terms;
using torchscript::TextConstant;

namespace {

/// The Verifier does not check that a struct in a union is aligned.
template <typename T>
T copyOf(const T* stored) {
    T copy;
    std::memcpy(static_cast<void*>(&copy), stored, sizeof copy);
    return copy;
}

std::vector<std::int64_t> extentsOf(const flatbuffers::Vector<std::int32_t>* numbers) {
    std::vector<std::int64_t> extents;
    for (const std::int32_t number : flat::Items(numbers)) extents.push_back(number);
    return extents;
}

} // namespace

Values::Values(const flat::Buffer& buffer, const fb::Module& module, torchscript::Program& program)
    : m_buffer(buffer), m_module(module), m_program(program), m_heap(program.heap()),
      m_converted(flat::Items(module.ivalues()).size()) {}

Term Values::at(std::uint32_t index) {
    const torchscript::StepBudget::Level level(m_heap.budget());
    const fb::IValue& value = *flat::Items(m_module.ivalues()).at(index);
    if (m_converted[index].is<torchscript::Unset>()) m_converted[index] = convert(value, index);
    return m_converted[index];
}

Terms Values::at(const flatbuffers::Vector<std::uint32_t>* indices) {
    Terms terms;
    for (const std::uint32_t index : flat::Items(indices)) terms.push_back(at(index));
    return terms;
}

Str Values::text(const flatbuffers::String* string) {
    const std::string_view kept = torchscript::makeString(flat::text(string)).text();
    m_heap.budget().spend(1 + kept.size() / 16);
    return m_program.builder().intern(kept);
}

Str Values::annotationAt(std::uint32_t index) {
    const fb::IValue& value = *flat::Items(m_module.ivalues()).at(index);
    if (const fb::List* list = value.content_as_List()) return text(list->annotation());
    if (const fb::Dict* dict = value.content_as_Dict()) return text(dict->annotation());
    if (const fb::EnumValue* member = value.content_as_EnumValue()) return text(member->type_name());
    return {};
}

Attributes Values::attributeAnnotations() const {
    Attributes annotations;
    for (const auto& [owner, field, annotation] : m_annotated)
        annotations.push_back({m_program.builder().intern(modules::joinedPath(owner->path, field)), annotation});
    return annotations;
}

Term Values::convert(const fb::IValue& value, std::uint32_t index) {
    if (value.content() == nullptr) return nullptr;
    switch (value.content_type()) {
    case fb::Content::NONE: return nullptr;
    case fb::Content::Int: return copyOf(value.content_as_Int()).value();
    case fb::Content::Bool: return value.content_as_Bool()->value() != 0;
    case fb::Content::Double: return copyOf(value.content_as_Double()).value();
    case fb::Content::ComplexDouble: {
        const fb::ComplexDouble number = copyOf(value.content_as_ComplexDouble());
        return TextConstant{TextConstant::Kind::Complex,
                            m_program.builder().intern(torchscript::complexText(number.real(), number.imaginary()))};
    }
    case fb::Content::Tensor: {
        const fb::Tensor* stored = value.content_as_Tensor();
        return torchscript::Weight{
            addTensor(stored, stored->requires_grad() ? Tensor::Role::Parameter : Tensor::Role::Buffer)};
    }
    case fb::Content::String: {
        const std::string_view string = flat::text(value.content_as_String()->text());
        m_heap.budget().spend(1 + std::min<std::size_t>(string.size() / 16, 256));
        return makeTextConstant(TextConstant::Kind::String, string, m_program.builder());
    }
    case fb::Content::Device: return TextConstant{TextConstant::Kind::Device, text(value.content_as_Device()->name())};
    case fb::Content::Function:
        return TextConstant{TextConstant::Kind::Global, text(value.content_as_Function()->qualified_name())};
    case fb::Content::List: return m_heap.makeContainer(Sequence::Kind::List, at(value.content_as_List()->items()));
    case fb::Content::Tuple: return torchscript::makeTuple(at(value.content_as_Tuple()->items()));
    case fb::Content::Dict: return convertDict(*value.content_as_Dict());
    case fb::Content::Object: return convertObject(*value.content_as_Object(), index);
    case fb::Content::IntList: return convertNumbers<std::int64_t>(value.content_as_IntList()->items());
    case fb::Content::DoubleList: return convertNumbers<double>(value.content_as_DoubleList()->items());
    case fb::Content::BoolList: return convertNumbers<bool>(value.content_as_BoolList()->items());
    case fb::Content::EnumValue: return at(value.content_as_EnumValue()->value());
    }
    m_program.builder().warn(Text::tr("A value of an unknown kind is shown as None."));
    return nullptr;
}

template <typename As, typename Stored>
Term Values::convertNumbers(const flatbuffers::Vector<Stored>* numbers) {
    Terms items;
    for (const Stored number : flat::Items(numbers)) items.emplace_back(static_cast<As>(number));
    return m_heap.makeContainer(Sequence::Kind::List, std::move(items));
}

Term Values::convertDict(const fb::Dict& dict) {
    const flat::Items keys(dict.keys());
    Terms items;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        items.push_back(at(keys[index]));
        items.push_back(at(flat::Items(dict.values()).at(index)));
    }
    return m_heap.makeContainer(Sequence::Kind::Dict, std::move(items));
}

Term Values::convertObject(const fb::Object& stored, std::uint32_t index) {
    constexpr std::uint8_t kHasAttributes = 1;
    const fb::ObjectType& type = *flat::Items(m_module.object_types()).at(stored.type_index());
    torchscript::Object& object = m_program.addObject(text(type.name()));
    m_converted[index] = &object;
    if (type.kind() != kHasAttributes) {
        m_program.restore(object, at(stored.state()));
        return &object;
    }
    const Terms attributes = at(stored.attributes());
    for (std::size_t slot = 0; slot < attributes.size(); ++slot) {
        const Str name = text(flat::Items(type.attribute_names()).at(slot));
        m_heap.setField(object, name, attributes[slot]);
        if (const Str annotation = annotationAt(flat::Items(stored.attributes())[slot]); !annotation.empty())
            m_annotated.push_back({&object, name, annotation});
    }
    return &object;
}

TensorId Values::addTensor(const fb::Tensor* stored, Tensor::Role role) {
    if (stored == nullptr) return kNone;
    m_heap.budget().spend(20);
    Tensor tensor{.dtype = torch::dtypeNumbered(stored->scalar_type()),
                  .shape = extentsOf(stored->sizes()),
                  .strides = extentsOf(stored->strides()),
                  .offset = stored->storage_offset(),
                  .data = m_buffer.bytesOf(flat::Items(m_module.storages()).at(stored->storage())->data()),
                  .role = role};
    if (tensor.strides.size() != tensor.shape.size() ||
        std::ranges::any_of(tensor.shape, [](auto size) { return size < 0; }))
        throw Error(Text::tr("The file is damaged: a tensor's sizes or their order make no sense."));
    if (const fb::Quantization* scheme = stored->quantization(); scheme != nullptr && role != Tensor::Role::Part) {
        tensor.quantization =
            Quantization{scheme->scale(), scheme->zero_point(), addTensor(scheme->scales(), Tensor::Role::Part),
                         addTensor(scheme->zero_points(), Tensor::Role::Part), scheme->axis()};
    }
    return m_program.builder().addTensor(std::move(tensor));
}

} // namespace netlens::mobile
