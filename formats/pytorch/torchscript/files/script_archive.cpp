#include "formats/pytorch/torchscript/files/script_archive.h"

#include "core/base/words.h"
#include "core/io/attachments.h"
#include "core/io/optional_part.h"
#include "formats/pytorch/pickle/tensors.h"
#include "formats/pytorch/torchscript/files/pickled.h"

#include <algorithm>
#include <charconv>

namespace netlens::torchscript {
namespace {

/// Reads the constants, which restoring an object may need, and then the object tree.
Object& readObjects(const Archive& archive, const std::string& folder, pickle::Storages constants,
                    pickle::Storages data, Program& program) {
    if (const Bytes bytes = archive.find(folder + "constants.pkl"); !bytes.missing())
        program.constants() = program.heap().itemsOf(readPickled(bytes, std::move(constants), program));
    return requireModule(readPickled(archive.require(folder + "data.pkl"), std::move(data), program));
}

void readTracedInputs(const Archive& archive, Program& program, Program::Options& options) {
    const Bytes bytes = archive.find("traced_inputs.pkl");
    if (bytes.missing()) return;
    ModelBuilder& builder = program.builder();
    const pickle::Pickle content(bytes, program.progress());
    pickle::TensorReader tensors(pickle::storagesIn(archive, "traced_inputs/"), builder, program.progress());
    for (const auto& [method, inputs] : content.root().entries()) {
        const std::string_view name = makeString(method.text()).text();
        std::vector<TypeId>& types = options.exampleInputs[std::string(name)];
        for (const pickle::Value input : inputs.items()) {
            program.heap().budget().spend(100);
            const TensorId id =
                tensors.add(input, fmt::format("traced_inputs.{}.{}", name, types.size()), Tensor::Role::Example);
            // A trace may keep an input's type and drop its elements.
            if (id != kNone && builder.tensor(id).data.size() == 0 && builder.tensor(id).elementCount() > 0)
                builder.tensor(id).data = {};
            types.push_back(builder.addType(
                id != kNone ? Type{builder.tensor(id).dtype, shapeOf(builder.tensor(id).shape)} : Type()));
        }
    }
}

std::string versionTextOf(const Archive& archive) {
    const std::string text = archive.find(archive.contains("version") ? "version" : ".data/version").head(16);
    return text.substr(0, text.find_first_of("\r\n"));
}

} // namespace

void addSources(const Archive& archive, std::string_view folder, Library& library) {
    constexpr std::string_view kEnding = ".py";
    for (const auto& [name, bytes] : archive.under(folder)) {
        if (!name.ends_with(kEnding)) continue;
        std::string qualifier = name.substr(folder.size(), name.size() - folder.size() - kEnding.size());
        std::ranges::replace(qualifier, '/', '.');
        library.addSource(qualifier, std::string_view(name).substr(folder.size()), bytes,
                          archive.find(name + ".debug_pkl"));
    }
}

void throwNoModule() {
    throw Error(Text::tr("The file is damaged: it holds no module."));
}

Object& requireModule(const Term& term) {
    if (term.object() == nullptr) throwNoModule();
    return *term.object();
}

std::int64_t formatVersionOf(const Archive& archive) {
    const std::string text = versionTextOf(archive);
    std::int64_t version = INT64_MAX;
    std::from_chars(text.data(), text.data() + text.size(), version);
    return version;
}

void addUnreadEntries(const Archive& archive, const std::function<bool(std::string_view)>& wasRead,
                      ModelBuilder& builder) {
    constexpr std::string_view kHarmless = "version byteorder .data/version .data/serialization_id .format_version "
                                           ".storage_alignment traced_inputs* *.debug_pkl debug/* mobile_debug* "
                                           "callstack_debug_map.pkl";
    for (const auto& [name, bytes] : archive.entries())
        if (!wasRead(name) && !matchesAnyWord(kHarmless, name)) builder.addUnparsed(name, OpaqueBytes(bytes));
}

void describeArchive(const Archive& archive, Attributes facts, Progress& progress, ModelBuilder& builder) {
    if (const std::string version = versionTextOf(archive); !version.empty())
        facts.push_back({Label::of("Format version"), builder.intern(version)});
    if (const Bytes bytecode = archive.find("bytecode.pkl"); !bytecode.missing()) {
        readOptionalPart("bytecode.pkl", builder, [&] {
            if (const auto number = pickle::Pickle(bytecode, progress).root()[0].integer())
                facts.push_back({Label::of("Bytecode version"), *number});
        });
    }
    builder.addSection(Text::tr("Model"), std::move(facts));

    Attachments extra(builder);
    extra.addFolder(archive, "extra/");
    extra.finishSection(Text::tr("Extra files"));
}

void readScriptArchive(const Archive& archive, Progress& progress, ModelBuilder& builder) {
    builder.setFormat("torchscript", archive.contains("bytecode.pkl")
                                         ? Text::tr("TorchScript module for the lite interpreter")
                                         : Text::tr("TorchScript module"));
    Program program(builder, progress);
    addSources(archive, "code/", program.library());
    Object& root = readObjects(archive, "", pickle::storagesIn(archive, "constants/"),
                               pickle::storagesIn(archive, "data/"), program);
    Program::Options options{.formatVersion = formatVersionOf(archive)};
    readOptionalPart("traced_inputs.pkl", builder, [&] { readTracedInputs(archive, program, options); });
    program.addGraphs(root, options);

    describeArchive(archive, {{Label::of("Class"), builder.intern(root.className)}}, progress, builder);
    program.addCode();
    // The lite interpreter runs the bytecode, so it counts as unread although the source shows the same.
    const auto wasRead = [](std::string_view name) {
        return matchesAnyWord("data.pkl constants.pkl data/* constants/*", name) ||
               (name.starts_with("code/") && name.ends_with(".py"));
    };
    addUnreadEntries(archive, wasRead, builder);
}

void readPackagedModule(const Archive& archive, std::string_view id, std::string_view name, Progress& progress,
                        ModelBuilder& builder) {
    Program program(builder, progress);
    addSources(archive, ".data/ts_code/code/", program.library());
    const pickle::Storages storages = pickle::storagesIn(archive, ".data/");
    program.addGraphs(readObjects(archive, fmt::format(".data/ts_code/{}/", id), storages, storages, program),
                      {.treeIfNoMethods = false, .formatVersion = formatVersionOf(archive), .prefix = name});
}

} // namespace netlens::torchscript
