#include "formats/pytorch/mobile/ptmf.h"

#include "core/io/attachments.h"
#include "formats/pytorch/mobile/bytecode.h"
#include "formats/pytorch/mobile/values.h"
#include "formats/pytorch/torchscript/files/script_archive.h"
#include "formats/pytorch/torchscript/syntax/parser.h"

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
        m_program.addGraphs(root, {.inlined = !hasSource});
        describe(root.className, methods);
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
        if (function.schema() == nullptr) return code;
        for (const fb::Argument* each : flat::Items(function.schema()->arguments()))
            code.parameters.push_back(
                {m_values.text(each->name()), torchscript::parseType(m_values.text(each->type()), m_builder)});
        return code;
    }

    /// "(x: Tensor, steps: int) -> Tensor"
    std::string signatureOf(const fb::Schema& schema) {
        std::string text = "(";
        for (const fb::Argument* each : flat::Items(schema.arguments())) {
            const Str name = m_values.text(each->name());
            if (name != "self")
                text.append(text.size() > 1 ? ", " : "").append(name).append(": ").append(m_values.text(each->type()));
        }
        text += ")";
        for (const fb::Argument* each : flat::Items(schema.returns()))
            text.append(" -> ").append(m_values.text(each->type()));
        return text;
    }

    void describe(std::string_view className, std::span<const fb::Function* const> methods) {
        Attributes signatures;
        std::set<std::string> operators;
        for (const fb::Function* function : methods) {
            const auto [owner, name] = torchscript::splitLastName(m_values.text(function->qualified_name()));
            if (owner == className && function->schema() != nullptr)
                signatures.push_back({m_builder.intern(name), m_builder.intern(signatureOf(*function->schema()))});
            for (const fb::Operator* each : flat::Items(function->operators())) {
                const Str overload = m_values.text(each->overload());
                operators.insert(
                    std::string(m_values.text(each->name())).append(overload.empty() ? "" : ".").append(overload));
            }
        }
        // What a selective build of the runtime must include.
        DatumList operatorNames;
        for (const std::string& name : operators) operatorNames.emplace_back(m_builder.intern(name));
        m_builder.addSection(
            Text::tr("Model"),
            {{m_builder.intern(Text::tr("Class")), m_builder.intern(className)},
             {m_builder.intern(Text::tr("Format version")), std::int64_t{m_module.operator_version()}},
             {m_builder.intern(Text::tr("Bytecode version")), std::int64_t{m_module.bytecode_version()}},
             {m_builder.intern(Text::tr("Operators")), std::move(operatorNames)}});
        m_builder.addSection(Text::tr("Methods"), std::move(signatures));

        Attachments extra(m_builder);
        for (const fb::File* file : flat::Items(m_module.extra_files()))
            extra.add(m_values.text(file->name()), m_buffer.bytesOf<char>(file->content()));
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
