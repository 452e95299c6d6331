#pragma once

#include "core/io/json.h"
#include "formats/executorch/reading.h"

#include <map>

namespace netlens::executorch {

/// Starts a blob that only refers to the real one, which is among the program's named data.
constexpr std::string_view kCoreMlReferenceMagic = "CMJR";

/// The JSON in such a blob: the "key" of the real blob, and the "functionName" to run. Throws `Error`.
[[nodiscard]] JsonDocument readCoreMlReference(const Bytes& blob);

/// A Core ML blob is a folder that was flattened into one file. Gives its files by path, or none for another kind of
/// blob. Throws `Error`.
[[nodiscard]] std::map<std::string, Bytes, std::less<>> filesOfFlatFolder(const Bytes& blob);

/// The function of a Core ML package that a delegate runs.
class CoreMlFunction {
public:
    /// Nothing if the blob holds no package, as when it was compiled for a device. Throws `Error` if it is damaged.
    [[nodiscard]] static std::optional<CoreMlFunction> open(const Bytes& blob, Reading& reading);

    [[nodiscard]] std::size_t outputCount() const { return m_outputCount; }
    /// Adds a copy of its graph to the model, bound to a call's inputs and outputs. There must be `outputCount`
    /// outputs.
    [[nodiscard]] GraphId instantiate(Str backend, const std::vector<ValueId>& inputs,
                                      const std::vector<ValueId>& outputs, Reading& reading) const;

private:
    [[nodiscard]] GraphId addGraph(Progress& progress, ModelBuilder& builder) const;

    std::map<std::string, Bytes, std::less<>> m_files; ///< by path within the package
    std::string m_function;
    std::size_t m_outputCount = 0;
};

} // namespace netlens::executorch
