#pragma once

#include "core/base/progress.h"
#include "core/io/archive.h"
#include "core/io/json.h"
#include "core/model/builder.h"

namespace netlens::pytorch {

/// The tensors and objects that are stored with one program. What cannot be read is left out with a warning.
class ProgramWeights {
public:
    ProgramWeights(Progress& progress, ModelBuilder& builder) : m_progress(progress), m_builder(builder) {}

    /// Reads the weights, constants and example inputs of the program `name`, in whichever layout the archive has.
    void read(const Archive& archive, std::string_view name);
    /// Gives each parameter, buffer and constant of the graph's signature its tensor, with missing bytes if none was
    /// read.
    void attach(GraphId graph);
    /// The arguments that the program was exported with; None if they are not stored.
    [[nodiscard]] const Datum& exampleInputs() const { return m_exampleInputs; }

private:
    void readConfig(const Archive& archive, const std::string& folder, const Bytes& config);
    void readRaw(Str name, Json meta, Bytes bytes, bool bigEndian);
    void readDictionary(const Bytes& saved);
    void readExampleInputs(const Bytes& saved);
    TensorId addMissing(const SignatureEntry& entry);

    Progress& m_progress;
    ModelBuilder& m_builder;
    std::unordered_map<std::string_view, Datum> m_stored; ///< by interned name; a tensor is a `TensorRef`
    Datum m_exampleInputs;
};

} // namespace netlens::pytorch
