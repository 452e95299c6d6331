#pragma once

#include "formats/executorch/reading.h"

#include <map>

namespace netlens::executorch {

/// The files of the flattened folder that Core ML's blob is, by path. Empty if it is none. Throws `Error`.
[[nodiscard]] std::map<std::string, Bytes, std::less<>> filesOfFlatFolder(const Bytes& blob);

/// The function of a Core ML package that a delegate runs.
class CoreMlFunction {
public:
    /// Nothing if the blob holds no package, as when it was compiled for a device. Throws `Error` if it is damaged.
    [[nodiscard]] static std::optional<CoreMlFunction> open(const Bytes& blob, Reading& reading);

    [[nodiscard]] std::size_t outputCount() const { return m_outputCount; }
    /// Adds a copy of its graph to the model, bound to a call's inputs and to its outputs, which are as many as its
    /// own.
    [[nodiscard]] GraphId instantiate(Str backend, const std::vector<ValueId>& inputs,
                                      const std::vector<ValueId>& outputs, Reading& reading) const;

private:
    [[nodiscard]] GraphId addGraph(Progress& progress, ModelBuilder& builder) const;

    std::map<std::string, Bytes, std::less<>> m_files; ///< from the package's folder on
    std::string m_function;
    std::size_t m_outputCount = 0;
};

} // namespace netlens::executorch
