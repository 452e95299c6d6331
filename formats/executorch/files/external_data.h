#pragma once

#include "core/io/load_context.h"
#include "core/model/builder.h"

#include <set>

namespace netlens::executorch {

/// The weights in the .ptd files beside a program. A program does not name those files, so they are matched by key;
/// the one with the program's own name comes first. No file is opened until a weight is asked for.
class ExternalData {
public:
    explicit ExternalData(LoadContext& context) : m_context(context) {}

    /// Missing if no file holds `size` bytes under `key`.
    [[nodiscard]] Bytes find(std::string_view key, std::uint64_t size);

    /// Says which files were used and which weights are missing.
    void report(ModelBuilder& builder) const;

private:
    struct File {
        std::string name;
        bool namedAfterProgram = false;
        std::map<std::string, Bytes, std::less<>> entries;
        std::string fault; ///< why it could not be read
        bool used = false;
        bool guessed = false; ///< another file would have served too
    };

    void openFiles();

    LoadContext& m_context;
    std::optional<std::vector<File>> m_files;
    std::set<std::string, std::less<>> m_missing;
};

} // namespace netlens::executorch
