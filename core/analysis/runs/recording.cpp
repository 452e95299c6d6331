#include "core/analysis/runs/recording.h"

#include "core/analysis/runs/placement.h"
#include "core/analysis/runs/run_format.h"
#include "core/analysis/tensor/survey.h"
#include "core/base/natural_order.h"
#include "core/io/file.h"
#include "core/io/optional_part.h"
#include "core/io/registry.h"

#include <filesystem>
#include <map>

namespace netlens {
namespace {

constexpr std::size_t kMostRecordedFiles = 200'000;

/// The files in a folder and its subfolders, without hidden ones. The keys only serve to sort them in natural order.
std::map<std::string, std::filesystem::path> filesBelow(const std::string& folder, const Progress& progress) {
    namespace fs = std::filesystem;
    std::map<std::string, fs::path> files;
    std::error_code error;
    std::size_t count = 0;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
         !error && entry != fs::end(entry); entry.increment(error)) {
        progress.checkCancelled();
        if (++count > kMostRecordedFiles)
            throw Error(Text::tr("The folder holds more than {} files, which is the limit.", kMostRecordedFiles));
        std::error_code ignored;
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file(ignored)) {
            const std::string name = entry->path().generic_string();
            files.emplace(naturalKey(name) + '\0' + name, entry->path());
        }
    }
    if (error) throw Error(Text::tr("The file cannot be read: {}.", error.message()));
    return files;
}

/// A file's only tensor is named as the file is, without its ending. Several keep their own names.
void addTensorsOfFile(const Model& file, std::filesystem::path name, ModelBuilder& builder, Progress& progress) {
    const std::vector<TensorId> listed = listedTensors(file);
    const std::string stem = name.replace_extension().generic_string();
    for (const TensorId id : listed) {
        const Tensor& stored = file.tensors[id];
        const Tensor dense =
            stored.sparse || stored.quantization ? realContentOf(file, id, progress).elements() : stored;
        builder.addTensor({.name = builder.intern(listed.size() == 1 ? stem : std::string(stored.name)),
                           .dtype = {builder.intern(dense.dtype.name), dense.dtype.encoding, dense.dtype.bits},
                           .shape = dense.shape,
                           .strides = dense.strides,
                           .offset = dense.offset,
                           .data = dense.data,
                           .bigEndian = dense.bigEndian});
    }
}

std::shared_ptr<const Model> readFolderOfArrays(const std::string& folder, const FormatRegistry& formats,
                                                Progress& progress) {
    ModelBuilder builder;
    const auto files = filesBelow(folder, progress);
    std::size_t done = 0;
    for (const auto& entry : files) {
        const std::filesystem::path& path = entry.second;
        progress.report(done++, files.size());
        const std::filesystem::path name = path.lexically_relative(folder);
        readOptionalPart(name.generic_string(), builder, [&] {
            Progress unwatched;
            LoadContext context(path.string(), unwatched);
            const std::shared_ptr<const Model> file = formats.load(openFileForEachRead(path.string()), context);
            if (!file->hasOperators()) addTensorsOfFile(*file, name, builder, unwatched);
        });
    }
    return std::move(builder).finish();
}

Recording readAnyRecording(const std::string& path, const Model& model, const FormatRegistry& formats,
                           Progress& progress) {
    if (std::error_code error; std::filesystem::is_directory(path, error))
        return placeByNames(readFolderOfArrays(path, formats, progress), model, progress);
    const Source source(openFile(path));
    if (const RunFormat* format = runFormatOf(source, formats)) {
        LoadContext context(path, progress);
        if (std::optional<Recording> recording = format->readRecording(source, context, model))
            return std::move(*recording);
        throw Error(Text::tr("This is a profile, which holds no recorded values."));
    }
    const std::shared_ptr<const Model> arrays = formats.load(path, progress);
    if (arrays->hasOperators()) throw Error(Text::tr("This is a model, not a recording of one."));
    return placeByNames(arrays, model, progress);
}

} // namespace

void Recording::place(const Model& model, ValueId value, TensorId tensor) {
    ++names;
    if (value == kNone) {
        if (firstUnmatched.empty()) firstUnmatched = arrays->tensors[tensor].name;
        return;
    }
    ++matched;
    TensorId& held = tensors[model.resolve(value)];
    if (held == kNone) held = tensor;
}

Recording readRecording(const std::string& path, const Model& model, const FormatRegistry& formats,
                        Progress& progress) {
    Recording recording = readAnyRecording(path, model, formats, progress);
    if (recording.names == 0) throw Error(Text::tr("The recording holds no tensors."));
    if (recording.matched == 0) {
        throw Error(Text::tr("None of the recorded tensors belongs to a value, node or module of the model. The first "
                             "is “{}”.",
                             elided(recording.firstUnmatched, 200)));
    }
    return recording;
}

} // namespace netlens
