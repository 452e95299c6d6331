#include "formats/pytorch/torchscript/syntax/library.h"

#include "core/base/error.h"
#include "core/base/saturate.h"
#include "formats/pytorch/torchscript/syntax/parser.h"

namespace netlens::torchscript {

std::pair<std::string_view, std::string_view> splitLastName(std::string_view qualifiedName) {
    const std::size_t dot = qualifiedName.rfind('.');
    if (dot == std::string_view::npos) return {{}, qualifiedName};
    return {qualifiedName.substr(0, dot), qualifiedName.substr(dot + 1)};
}

void Library::addSource(std::string_view qualifier, std::string_view fileName, const Bytes& text,
                        const Bytes& debugPickle) {
    // A syntax tree takes some 30 times the memory of its text.
    constexpr std::uint64_t kMostSource = std::uint64_t{64} << 20U;
    m_sourceSize = saturatingAdd(m_sourceSize, text.size());
    if (m_sourceSize > kMostSource)
        throw Error(Text::tr("A part of the file takes {0}; the limit is {1}.", formatBytes(m_sourceSize),
                             formatBytes(kMostSource)));
    const Str code = m_builder.intern(text.readAll());
    m_files.try_emplace(m_builder.intern(qualifier), File{m_builder.intern(fileName), code});
    if (!debugPickle.missing() && !code.empty()) m_debugInfo.try_emplace(code.data(), DebugInfo{code, debugPickle});
}

std::vector<const Library::DebugInfo*> Library::debugInfos() const {
    std::vector<const DebugInfo*> infos;
    for (const auto& [qualifier, file] : m_files) {
        if (const auto found = m_debugInfo.find(file.text.data()); found != m_debugInfo.end())
            infos.push_back(&found->second);
    }
    return infos;
}

const Library::DebugInfo* Library::debugInfoAt(const char* position) const {
    const auto next = m_debugInfo.upper_bound(position);
    if (next == m_debugInfo.begin()) return nullptr;
    const DebugInfo& info = std::prev(next)->second;
    return std::less()(position, info.code.data() + info.code.size()) ? &info : nullptr;
}

Class& Library::defineClass(std::string_view qualifiedName) {
    return m_defined[m_builder.intern(qualifiedName)];
}

const SourceFile* Library::findFile(std::string_view qualifier) {
    File* file = lookUp(m_files, qualifier);
    if (file == nullptr) return nullptr;
    if (!file->parsed) file->parsed = parseSource(file->name, file->text, m_builder);
    return &*file->parsed;
}

const Class* Library::findClass(std::string_view qualifiedName) {
    if (const Class* defined = lookUp(m_defined, qualifiedName)) return defined;
    const auto [qualifier, name] = splitLastName(qualifiedName);
    const SourceFile* file = findFile(qualifier);
    return file != nullptr ? lookUp(file->classes, name) : nullptr;
}

const Function* Library::findFunction(std::string_view qualifiedName) {
    const auto [qualifier, name] = splitLastName(qualifiedName);
    const SourceFile* file = findFile(qualifier);
    return file != nullptr ? lookUp(file->topLevel.methods, name) : nullptr;
}

std::vector<const Class*> Library::parsedClasses() const {
    std::vector<const Class*> classes;
    for (const auto& [name, defined] : m_defined) classes.push_back(&defined);
    for (const auto& [qualifier, file] : m_files) {
        if (!file.parsed) continue;
        classes.push_back(&file.parsed->topLevel);
        for (const auto& [name, parsed] : file.parsed->classes) classes.push_back(&parsed);
    }
    return classes;
}

std::vector<std::string_view> Library::unparsedFiles() const {
    std::vector<std::string_view> texts;
    for (const auto& [qualifier, file] : m_files)
        if (!file.parsed && !file.text.empty()) texts.push_back(file.text);
    return texts;
}

Attributes Library::listing() const {
    Attributes result;
    for (const auto& [qualifier, file] : m_files)
        if (!file.text.empty()) result.push_back({file.name, file.text});
    return result;
}

} // namespace netlens::torchscript
