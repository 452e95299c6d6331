#include "formats/pytorch/torchscript/files/pickled.h"

#include "formats/pytorch/pickle/tensors.h"

namespace netlens::torchscript {
namespace {

class PickleConverter {
public:
    PickleConverter(pickle::Storages storages, Program& program, std::span<const Term> numberedTensors)
        : m_program(program), m_heap(program.heap()), m_builder(program.builder()),
          m_tensors(std::move(storages), m_builder, program.progress()), m_numberedTensors(numberedTensors) {}

    Term convert(pickle::Value value) {
        const StepBudget::Level level(m_heap.budget());
        if (const Term* known = lookUp(m_converted, value.identity())) return *known;
        switch (value.kind()) {
        case pickle::Kind::None: return nullptr;
        case pickle::Kind::Bool: return value.boolean().value_or(false);
        case pickle::Kind::Int: return value.integer().value_or(0);
        case pickle::Kind::Float: return value.real().value_or(0);
        case pickle::Kind::String: return textConstant(TextConstant::Kind::String, value.text());
        case pickle::Kind::BigInt:
        case pickle::Kind::Global: return textConstant(TextConstant::Kind::Global, value.text());
        case pickle::Kind::Bytes:
            m_heap.budget().spend(10 + m_path.size() / 8);
            m_builder.addUnparsed(m_path, OpaqueBytes(value.bytes()));
            return textConstant(TextConstant::Kind::Global, formatBytes(value.bytes().size()));
        case pickle::Kind::Tuple: return remember(value, makeTuple(convertItems(value)));
        case pickle::Kind::List:
        case pickle::Kind::Set: return convertContainer(value, Sequence::Kind::List);
        case pickle::Kind::Dict: return convertContainer(value, Sequence::Kind::Dict);
        case pickle::Kind::Object:
        case pickle::Kind::Persistent: break;
        }
        return remember(value, m_tensors.isTensor(value) ? convertTensor(value) : convertObject(value));
    }

private:
    Term textConstant(TextConstant::Kind kind, std::string_view text) {
        return makeTextConstant(kind, text, m_builder);
    }

    Term remember(pickle::Value value, Term term) {
        if (value.identity() != nullptr) m_converted.try_emplace(value.identity(), term);
        return term;
    }

    Term convertContainer(pickle::Value value, Sequence::Kind kind) {
        Term container = remember(value, m_heap.makeMutable(nullptr));
        m_heap.set(container.as<Mutable>()->cell, makeSequence(kind, convertItems(value)));
        return container;
    }

    Terms convertItems(pickle::Value value) {
        Terms items;
        for (const pickle::Value item : value.items()) items.push_back(convert(item));
        for (const auto& [key, item] : value.entries()) {
            items.push_back(convert(key));
            const std::size_t length = m_path.size();
            m_path.append(length > 0 ? "." : "").append(items.back().text().substr(0, 64));
            items.push_back(convert(item));
            m_path.resize(length);
        }
        return items;
    }

    /// The tensor's name here is only for warnings. `Inventory` gives it its final one.
    Term convertTensor(pickle::Value value) {
        m_heap.budget().spend(10 + m_path.size() / 8);
        const bool trainable = value.arguments()[4].boolean().value_or(false);
        const TensorId id = m_tensors.add(value, m_path, trainable ? Tensor::Role::Parameter : Tensor::Role::Buffer);
        return id != kNone ? Term(Weight{id}) : nullptr;
    }

    Term convertObject(pickle::Value value) {
        const std::string_view className = value.className();
        const pickle::Value arguments = value.arguments();
        if (className == "torch.device") return textConstant(TextConstant::Kind::Device, arguments[0].text());
        if (className == "builtins.complex")
            return textConstant(TextConstant::Kind::Complex,
                                complexText(arguments[0].real().value_or(0), arguments[1].real().value_or(0)));
        if (className == "torch.jit._pickle.build_tensor_from_id") return numberedTensor(arguments[0]);
        if (className == "__main__.TensorID") return numberedTensor(value.state());
        if (className == "__main__.IntList") return convert(value.state());
        if (arguments.kind() != pickle::Kind::Tuple) return convert(arguments); // an enum's member

        Object& object = m_program.addObject(makeString(className).text());
        remember(value, &object);
        // TorchScript makes its objects without arguments.
        if (!arguments.items().empty()) m_heap.setField(object, "arguments", convert(arguments));
        m_program.restore(object, convert(value.state()));
        return &object;
    }

    [[nodiscard]] Term numberedTensor(pickle::Value number) const {
        const auto index = static_cast<std::size_t>(number.integer().value_or(-1));
        return index < m_numberedTensors.size() ? m_numberedTensors[index] : nullptr;
    }

    Program& m_program;
    Heap& m_heap;
    ModelBuilder& m_builder;
    pickle::TensorReader m_tensors;
    std::span<const Term> m_numberedTensors;
    std::unordered_map<const void*, Term> m_converted;
    std::string m_path;
};

} // namespace

Term readPickled(const Bytes& bytes, pickle::Storages storages, Program& program,
                 std::span<const Term> numberedTensors) {
    const pickle::Pickle content(bytes, program.progress());
    return PickleConverter(std::move(storages), program, numberedTensors).convert(content.root());
}

} // namespace netlens::torchscript
