#pragma once

#include "core/model/builder.h"
#include "formats/pytorch/torchscript/syntax/tree.h"

namespace netlens::torchscript {

/// A model's classes and functions by qualified name. A file is parsed when it is first needed. What the look-ups
/// return lasts as long as the library, and is null if there is no such thing.
class Library {
public:
    /// The text of a file, and the unread pickle that says where its parts came from.
    struct DebugInfo {
        std::string_view code;
        Bytes pickle;
    };

    explicit Library(ModelBuilder& builder) : m_builder(builder) {}

    /// `qualifier` is the Python module ("__torch__.a.b") that the file defines. Throws `Error` if the files are too
    /// large together. `debugPickle` may be missing.
    void addSource(std::string_view qualifier, std::string_view fileName, const Bytes& text,
                   const Bytes& debugPickle = {});
    /// A class that has no source, to be filled from bytecode.
    [[nodiscard]] Class& defineClass(std::string_view qualifiedName);

    [[nodiscard]] const SourceFile* findFile(std::string_view qualifier);
    [[nodiscard]] const Class* findClass(std::string_view qualifiedName);
    [[nodiscard]] const Function* findFunction(std::string_view qualifiedName);
    /// The debug information of each file that has some, in the order of the files' names.
    [[nodiscard]] std::vector<const DebugInfo*> debugInfos() const;
    /// The debug information of the file whose text `position` points into.
    [[nodiscard]] const DebugInfo* debugInfoAt(const char* position) const;

    /// The classes that have been parsed or defined, and the top level of each parsed file.
    [[nodiscard]] std::vector<const Class*> parsedClasses() const;
    /// The text of the files that nothing has needed.
    [[nodiscard]] std::vector<std::string_view> unparsedFiles() const;
    /// The text of each file under its name.
    [[nodiscard]] Attributes listing() const;

private:
    struct File {
        Str name;
        Str text;
        std::optional<SourceFile> parsed;
    };

    ModelBuilder& m_builder;
    std::map<std::string_view, File> m_files;
    std::map<std::string_view, Class> m_defined;
    std::map<const char*, DebugInfo> m_debugInfo; ///< by the start of the code
    std::uint64_t m_sourceSize = 0;
};

/// "a.b" and "C" for "a.b.C".
[[nodiscard]] std::pair<std::string_view, std::string_view> splitLastName(std::string_view qualifiedName);

} // namespace netlens::torchscript
