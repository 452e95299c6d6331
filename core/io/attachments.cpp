#include "core/io/attachments.h"

#include "core/io/optional_part.h"

#include <utility>

namespace netlens {

void Attachments::add(std::string_view name, const Bytes& content) {
    constexpr std::uint64_t kLongestText = std::uint64_t{1} << 20U;
    Datum& shown = m_files.emplace_back(Attribute{m_builder.intern(name), ByteCount{content.size()}}).value;
    if (content.size() > std::min(kLongestText, m_textLeft)) return;
    m_textLeft -= content.size();
    readOptionalPart(name, m_builder, [&] {
        const std::string text = content.readAll();
        if (text.find('\0') == std::string::npos) shown = m_builder.intern(text);
    });
}

void Attachments::addFolder(const Archive& archive, std::string_view folder) {
    for (const Archive::Entry& entry : archive.under(folder)) {
        add(std::string_view(entry.name).substr(folder.size()), entry.bytes);
    }
}

void Attachments::finishSection(std::string_view title, bool closed) {
    m_builder.addSection(title, std::exchange(m_files, {}), closed);
}

} // namespace netlens
