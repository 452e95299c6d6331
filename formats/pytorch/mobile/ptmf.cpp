#include "formats/pytorch/mobile/ptmf.h"

#include "core/base/hash.h"
#include "core/io/attachments.h"
#include "core/model/describe.h"
#include "formats/pytorch/mobile/method.h"
#include "formats/pytorch/mobile/values.h"
#include "formats/pytorch/torchscript/datum.h"
#include "formats/pytorch/torchscript/files/script_archive.h"
#include "formats/pytorch/torchscript/syntax/parser.h"
#include "formats/pytorch/torchscript/unshown.h"

#include <set>

namespace netlens::mobile {
namespace {

/// The field ids of `Module.storages` and `Storage.data`.
constexpr flat::BulkField kWeights{6, 0};

class FlatbufferReader {
public:
    FlatbufferReader(const Bytes& bytes, Progress& progress, ModelBuilder& builder)
        : m_buffer(bytes, {kWeights}), m_module(m_buffer.root<fb::Module>()), m_builder(builder),
          m_program(builder, progress), m_values(m_buffer, m_module, m_program) {}

    void read() {
        const bool hasSource = !flat::Items(m_module.sources()).empty();
        for (const fb::File* file : flat::Items(m_module.sources())) {
            const Str qualifier = m_values.text(file->name());
            m_program.library().addSource(qualifier, qualifier, m_buffer.bytesOf<char>(file->content()));
        }
        if (hasSource) m_program.constants() = m_values.at(m_module.source_constants());

        std::vector<const fb::Function*> methods;
        for (const std::uint32_t index : flat::Items(m_module.methods()))
            if (const auto* function = flat::Items(m_module.ivalues()).at(index)->content_as_Function())
                methods.push_back(function);
        if (!hasSource)
            for (const fb::Function* function : methods) addMethod(bytecodeOf(*function), m_program);

        torchscript::Object& root = torchscript::requireModule(m_values.at(m_module.root()));
        const std::int64_t version = m_module.operator_version();
        m_program.addGraphs(root, {.inlined = !hasSource, .formatVersion = version != 0 ? version : INT64_MAX});
        const std::size_t named = m_builder.model().tensors.size();
        if (hasSource) hashBytecode(methods);
        describe(root.className, methods);
        // Tensors that only the bytecode holds are in no graph.
        for (auto id = static_cast<TensorId>(named); id < m_builder.model().tensors.size(); ++id) {
            m_builder.tensor(id).role = Tensor::Role::Part;
            m_builder.addUnparsed(Text::tr("Bytecode"), OpaqueBytes(m_builder.tensor(id).data));
        }
        m_program.addCode();
    }

private:
    Bytecode bytecodeOf(const fb::Function& function) {
        Bytecode code{.qualifiedName = m_values.text(function.qualified_name()),
                      .constants = m_values.at(function.constants())};
        m_program.heap().budget().spend(flat::Items(function.instructions()).size());
        for (const fb::Instruction* each : flat::Items(function.instructions()))
            code.instructions.push_back({static_cast<Opcode>(each->op()), each->x(), each->n()});
        for (const fb::Operator* each : flat::Items(function.operators()))
            code.operators.push_back(
                {m_values.text(each->name()), m_values.text(each->overload()), each->argument_count()});
        for (const flatbuffers::String* type : flat::Items(function.types())) code.types.push_back(m_values.text(type));
        code.debugHandles = debugHandlesOf(function);
        if (function.schema() == nullptr) return code;
        for (const fb::Argument* each : flat::Items(function.schema()->arguments()))
            code.parameters.push_back(parameterOf(*each));
        for (const fb::Argument* each : flat::Items(function.schema()->returns()))
            code.resultType = torchscript::parseType(m_values.text(each->type()), m_builder);
        return code;
    }

    torchscript::Parameter parameterOf(const fb::Argument& argument) {
        return makeParameter(m_values.text(argument.name()), m_values.text(argument.type()),
                             m_values.at(argument.default_value()), m_builder);
    }

    std::vector<std::int64_t> debugHandlesOf(const fb::Function& function) {
        std::vector<std::int64_t> handles;
        if (function.debug_info() == nullptr) return handles;
        for (const std::int64_t handle : flat::Items(function.debug_info()->handles())) handles.push_back(handle);
        m_program.heap().budget().spend(handles.size());
        return handles;
    }

    /// The graphs come from the source, but a device runs the bytecode, so a comparison must check that too.
    void hashBytecode(std::span<const fb::Function* const> methods) {
        std::uint64_t hash = 0;
        const auto add = [&](std::uint64_t more) { hash = hashCombine(hash, more); };
        const auto addConstant = [&](const torchscript::Term& term) {
            add(hashTerm(term, m_program.heap(), m_builder));
        };
        for (const fb::Function* function : methods) {
            const Bytecode code = bytecodeOf(*function);
            for (const auto& [op, x, n] : code.instructions) add(hashCombine(hashCombine(static_cast<int>(op), x), n));
            for (const auto& [name, overload, count] : code.operators)
                add(hashCombine(hashCombine(hashBytes(name), hashBytes(overload)), count));
            for (const std::string_view type : code.types) add(hashBytes(torchscript::withoutMangling(type)));
            for (const torchscript::Term& constant : code.constants) addConstant(constant);
            for (const torchscript::Parameter& parameter : code.parameters) addConstant(parameter.defaultValue.literal);
        }
        m_builder.addUnparsed(Text::tr("Bytecode"), Omitted{hash | 1U});
    }

    /// " = 3", or nothing.
    std::string defaultOf(const fb::Argument& argument) {
        const torchscript::Term given = parameterOf(argument).defaultValue.literal;
        if (given.is<torchscript::Unset>()) return {};
        const auto showTensor = [&](const torchscript::Term& leaf) {
            const auto* weight = leaf.as<torchscript::Weight>();
            return weight != nullptr ? Datum(TensorRef{weight->id}) : Datum();
        };
        return " = " + describeDatum(m_builder.model(), datumOf(m_program.snapshot(given), m_builder, showTensor));
    }

    /// What a function stores besides its instructions and its schema.
    Attributes detailsOf(const fb::Function& function) {
        DatumList types;
        for (const flatbuffers::String* type : flat::Items(function.types())) types.emplace_back(m_values.text(type));
        Attributes constants;
        const flat::Items indices(function.constants());
        for (std::size_t index = 0; index < indices.size(); ++index) {
            m_program.heap().budget().spend(1);
            if (const Str annotation = m_values.annotationAt(indices[index]); !annotation.empty())
                constants.push_back({m_builder.intern(std::to_string(index)), annotation});
        }
        Attributes details;
        if (!types.empty()) details.push_back({"type_annotations", std::move(types)});
        if (!constants.empty()) details.push_back({"constant_annotations", std::move(constants)});
        const std::vector<std::int64_t> handles = debugHandlesOf(function);
        if (!handles.empty()) details.push_back({"debug_handles", integerList(handles)});
        return details;
    }

    /// "(x: Tensor, steps: int = 3) -> Tensor"
    std::string signatureOf(const fb::Schema& schema) {
        std::string text = "(";
        for (const fb::Argument* each : flat::Items(schema.arguments())) {
            const Str name = m_values.text(each->name());
            if (name != "self")
                text.append(text.size() > 1 ? ", " : "")
                    .append(name)
                    .append(": ")
                    .append(m_values.text(each->type()))
                    .append(defaultOf(*each));
        }
        text += ")";
        for (const fb::Argument* each : flat::Items(schema.returns()))
            text.append(" -> ").append(m_values.text(each->type()));
        return text;
    }

    void describe(std::string_view className, std::span<const fb::Function* const> methods) {
        Attributes signatures;
        Attributes details;
        std::set<std::string> operators;
        for (const fb::Function* function : methods) {
            const auto [owner, name] = torchscript::splitLastName(m_values.text(function->qualified_name()));
            if (owner == className && function->schema() != nullptr)
                signatures.push_back({m_builder.intern(name), m_builder.intern(signatureOf(*function->schema()))});
            if (Attributes own = detailsOf(*function); !own.empty())
                details.push_back({m_values.text(function->qualified_name()), std::move(own)});
            for (const fb::Operator* each : flat::Items(function->operators())) {
                const Str overload = m_values.text(each->overload());
                operators.insert(
                    std::string(m_values.text(each->name())).append(overload.empty() ? "" : ".").append(overload));
            }
        }
        // What a selective build of the runtime must include.
        DatumList operatorNames;
        for (const std::string& name : operators) operatorNames.emplace_back(m_builder.intern(name));
        m_builder.addSection(Text::tr("Model"),
                             {{Label::of("Class"), m_builder.intern(className)},
                              {Label::of("Format version"), std::int64_t{m_module.operator_version()}},
                              {Label::of("Bytecode version"), std::int64_t{m_module.bytecode_version()}},
                              {Label::of("Operators"), std::move(operatorNames)}});
        m_builder.addSection(Text::tr("Methods"), std::move(signatures));
        m_builder.addSection(Text::tr("Attribute types"), m_values.attributeAnnotations());
        m_builder.addSection(Text::tr("Bytecode"), std::move(details), true);

        Attachments extra(m_builder);
        for (const fb::File* file : flat::Items(m_module.extra_files())) {
            const Bytes content = m_buffer.bytesOf<char>(file->content());
            extra.add(m_values.text(file->name()), content);
            m_builder.addUnparsed(fmt::format("extra/{}", std::string_view(m_values.text(file->name()))),
                                  OpaqueBytes(content));
        }
        extra.finishSection(Text::tr("Extra files"));
    }

    flat::Buffer m_buffer;
    const fb::Module& m_module;
    ModelBuilder& m_builder;
    torchscript::Program m_program;
    Values m_values;
};

} // namespace

void readFlatbuffer(const Bytes& bytes, Progress& progress, ModelBuilder& builder) {
    builder.setFormat("pytorch-mobile", Text::tr("PyTorch mobile flatbuffer"));
    FlatbufferReader(bytes, progress, builder).read();
}

} // namespace netlens::mobile
