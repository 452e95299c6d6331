#pragma once

#include "core/io/load_context.h"
#include "core/model/builder.h"

#include <set>

namespace netlens::executorch {

/// The weights in the .ptd files beside a program. A program does not name those files, so they are matched by key.
/// Where several hold a weight and differ, the user picks; until then only the one with the program's own name is
/// taken. No file is opened until a weight is asked for.
class ExternalData {
public:
    explicit ExternalData(LoadContext& context) : m_context(context) {}

    /// Missing if no file holds `size` bytes under `key`, or the user has yet to pick one.
    [[nodiscard]] Bytes find(std::string_view key, std::uint64_t size);

    /// Hands the entries that `find` was never asked for to the comparison, since an opaque delegate may use them.
    void addUnaskedAsUnparsed(ModelBuilder& builder);
    /// Says which files were used, which could have been, and which weights are missing.
    void report(ModelBuilder& builder) const;

private:
    struct File {
        std::string name;
        bool namedAfterProgram = false;
        std::map<std::string, Bytes, std::less<>> entries;
        std::string fault; ///< why it could not be read
        bool used = false;
    };
    /// The files that hold one key with the right size.
    using Candidates = std::vector<File*>;

    [[nodiscard]] std::vector<File>& files();
    [[nodiscard]] bool agreeOn(const Candidates& candidates, std::string_view key) const;
    /// The file that the user picked, or else the one that is named after the program; null if there is neither.
    [[nodiscard]] File* preferredOf(const Candidates& candidates) const;
    void reportChoice(const Candidates& candidates, ModelBuilder& builder) const;

    LoadContext& m_context;
    std::optional<std::vector<File>> m_files;
    std::set<Candidates> m_disagreeing;
    std::set<std::string, std::less<>> m_asked;
    std::set<std::string, std::less<>> m_missing;
};

} // namespace netlens::executorch
