#include "core/io/attachments.h"
#include "formats/pytorch/export/program.h"
#include "formats/pytorch/export/weights.h"
#include "formats/pytorch/formats.h"

#include <algorithm>

namespace netlens::pytorch {
namespace {

constexpr std::string_view kOnlyProgram = "serialized_exported_program.json";

/// The programs by their names, the main one first.
std::vector<Archive::Entry> programsIn(const Archive& archive) {
    if (archive.contains(kOnlyProgram)) return {{"forward", archive.find(kOnlyProgram)}};
    constexpr std::string_view kFolder = "models/";
    constexpr std::string_view kEnding = ".json";
    std::vector<Archive::Entry> programs;
    for (const auto& [name, bytes] : archive.under(kFolder)) {
        if (!name.ends_with(kEnding)) continue;
        programs.push_back({name.substr(kFolder.size(), name.size() - kFolder.size() - kEnding.size()), bytes});
    }
    std::stable_partition(programs.begin(), programs.end(),
                          [](const Archive::Entry& program) { return program.name == "model"; });
    return programs;
}

/// An early AOTInductor archive holds only "data/aotinductor/", which `Archive` then takes for its top folder.
std::span<const Archive::Entry> compiledFilesIn(const Archive& archive) {
    const bool isAllCompiled = archive.topFolder().find("data/aotinductor/") != std::string::npos;
    return isAllCompiled ? archive.entries() : archive.under("data/aotinductor/");
}

void listCompiledFiles(const Archive& archive, ModelBuilder& builder) {
    Attributes files;
    for (const auto folder : {compiledFilesIn(archive), archive.under("data/executorch/")}) {
        for (const auto& [name, bytes] : folder) {
            files.push_back({builder.intern(name), ByteCount{bytes.size()}});
            builder.addUnparsed(name, OpaqueBytes(bytes));
        }
    }
    if (files.empty()) return;
    // With no program to name them, the weights are as opaque as the code.
    if (builder.model().nodes.empty()) {
        for (const auto folder : {archive.under("data/weights/"), archive.under("data/constants/")}) {
            for (const auto& [name, bytes] : folder) builder.addUnparsed(name, OpaqueBytes(bytes));
        }
    }
    builder.addSection(Text::tr("Compiled files"), std::move(files));
    builder.remark(Text::tr("The archive holds compiled code (AOTInductor or ExecuTorch), which is only listed."));
}

void readWithWeights(const Archive::Entry& stored, const Archive* archive, bool isAlone, Progress& progress,
                     ModelBuilder& builder) {
    Program program = readProgram(stored.bytes, stored.name, progress, builder);
    ProgramWeights weights(progress, builder);
    if (archive != nullptr) weights.read(*archive, stored.name);
    weights.attach(program.graph);

    if (!program.torchVersion.empty()) {
        const std::string_view version = program.torchVersion;
        builder.setFormat("pytorch-export", Text::tr("torch.export program, PyTorch {}", version));
    }
    if (weights.exampleInputs().as<std::monostate>() == nullptr) {
        program.facts.push_back({Label::of("Example inputs"), weights.exampleInputs()});
    }
    const auto title = [&](const std::string& text) {
        return isAlone ? text : fmt::format("{} ({})", text, stored.name);
    };
    builder.addSection(title(Text::tr("Program")), std::move(program.facts));
    builder.addSection(title(Text::tr("Ranges of symbolic sizes")), std::move(program.ranges));
}

void readExportArchive(const Archive& archive, Progress& progress, ModelBuilder& builder) {
    const std::vector<Archive::Entry> programs = programsIn(archive);
    std::size_t failed = 0;
    for (const Archive::Entry& program : programs) {
        try {
            readWithWeights(program, &archive, programs.size() == 1, progress, builder);
        } catch (const Error& error) {
            ++failed;
            if (failed == programs.size()) throw;
            builder.warn(Text::tr("{0} is not shown. {1}", program.name, error.what()));
        }
    }
    if (programs.empty()) {
        if (compiledFilesIn(archive).empty() && archive.under("data/executorch/").empty()) {
            throw Error(Text::tr("This archive holds no model in a supported format."));
        }
        builder.setFormat("pytorch-export", Text::tr("PT2 archive of compiled code"));
        builder.setNotice(Text::tr("This archive holds compiled code and no graph; to see the graph, save the program "
                                   "with torch.export.save."));
        builder.addGraph("model");
    }
    listCompiledFiles(archive, builder);
    Attachments extras(builder);
    extras.addFolder(archive, "extra/");
    extras.addFolder(archive, "extra_files/");
    extras.finishSection(Text::tr("Extra files"));
}

} // namespace

Match ExportFormat::match(const Source& source) const {
    const Archive* archive = source.archive();
    const bool matches = archive == nullptr ? source.jsonHead().find("\"graph_module\"") != std::string_view::npos
                                            : archive->contains("archive_format") || archive->contains(kOnlyProgram) ||
                                                  !compiledFilesIn(*archive).empty();
    return matches ? Match::Certain : Match::No;
}

void ExportFormat::read(const Source& source, LoadContext& context, ModelBuilder& builder) const {
    builder.setFormat("pytorch-export", Text::tr("torch.export program"));
    if (source.archive() != nullptr) return readExportArchive(*source.archive(), context.progress(), builder);
    readWithWeights({"forward", source.bytes()}, nullptr, true, context.progress(), builder);
}

} // namespace netlens::pytorch
