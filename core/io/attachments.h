#pragma once

#include "core/io/archive.h"
#include "core/model/builder.h"

namespace netlens {

/// Turns the files that come with a model into properties: a text file of moderate size is its text, any other its
/// size.
class Attachments {
public:
    explicit Attachments(ModelBuilder& builder) : m_builder(builder) {}

    void add(std::string_view name, const Bytes& content);
    /// Every entry below `folder`, named from there.
    void addFolder(const Archive& archive, std::string_view folder);
    /// Adds a section of what was added so far, and starts anew.
    void finishSection(std::string_view title, bool closed = false);

private:
    ModelBuilder& m_builder;
    Attributes m_files;
    std::uint64_t m_textLeft = std::uint64_t{32} << 20U;
};

} // namespace netlens
