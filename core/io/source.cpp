#include "core/io/source.h"

#include "core/base/error.h"
#include "core/io/json.h"

namespace netlens {

const Archive* Source::archive() const {
    if (!m_indexed) {
        m_indexed = true;
        try {
            m_archive = Archive::open(m_bytes);
        } catch (const Error&) {
            return nullptr;
        }
    }
    return m_archive ? &*m_archive : nullptr;
}

std::string_view Source::jsonHead() const {
    const std::string_view text = skipJsonLead(m_head);
    return text.starts_with('{') ? text : std::string_view();
}

} // namespace netlens
