#include "formats/executorch/files/external_data.h"

#include "formats/executorch/files/data_file.h"

#include <strings.h>

#include <algorithm>

namespace netlens::executorch {
namespace {

constexpr std::size_t kMissingKeysInWarning = 5;

std::string_view stemOf(std::string_view name) {
    return name.substr(0, name.rfind('.'));
}

} // namespace

void ExternalData::openFiles() {
    m_files.emplace();
    const std::string program = m_context.fileName();
    for (const std::string& name : m_context.siblingNames()) {
        if (strcasecmp(name.c_str() + stemOf(name).size(), ".ptd") != 0 || name == program) continue;
        m_context.progress().checkCancelled();
        File& file = m_files->emplace_back(File{.name = name, .namedAfterProgram = stemOf(name) == stemOf(program)});
        try {
            for (DataEntry& entry : readDataEntries(m_context.openSibling(name))) {
                file.entries.try_emplace(std::move(entry.key), entry.tensor.data);
            }
        } catch (const Error& error) {
            file.fault = error.what();
        }
    }
    std::ranges::stable_sort(*m_files, std::greater(), &File::namedAfterProgram);
}

Bytes ExternalData::find(std::string_view key, std::uint64_t size) {
    if (!m_files) openFiles();
    File* chosen = nullptr;
    Bytes bytes;
    for (File& file : *m_files) {
        const auto entry = file.entries.find(key);
        if (entry == file.entries.end() || entry->second.size() != size) continue;
        if (chosen != nullptr) {
            chosen->guessed = true;
            break;
        }
        chosen = &file;
        bytes = entry->second;
        file.used = true;
        if (file.namedAfterProgram) break;
    }
    if (chosen == nullptr) m_missing.emplace(key);
    return bytes;
}

void ExternalData::report(ModelBuilder& builder) const {
    if (!m_files) return;
    DatumList used;
    for (const File& file : *m_files) {
        if (file.used) used.emplace_back(builder.intern(file.name));
        if (file.guessed) {
            builder.warn(
                Text::tr("Several .ptd files beside the program hold its weights; those of {} are shown.", file.name));
        }
        if (!file.fault.empty() && (file.namedAfterProgram || !m_missing.empty())) {
            builder.warn(Text::tr("{0} is not shown. {1}", file.name, file.fault));
        }
    }

    Attributes properties;
    if (!used.empty()) properties.push_back({builder.intern(Text::tr("Files")), std::move(used)});
    if (!m_missing.empty()) {
        DatumList keys;
        std::string first;
        for (const std::string& key : m_missing) {
            if (keys.size() < kMissingKeysInWarning) first.append(keys.empty() ? "" : ", ").append(elided(key, 80));
            keys.emplace_back(builder.intern(key));
        }
        if (keys.size() > kMissingKeysInWarning) first += ", …";
        builder.warn(
            Text::tr("External weights are missing, since no .ptd file beside the program holds them ({0} in all): {1}",
                     keys.size(), first));
        properties.push_back({builder.intern(Text::tr("Missing")), std::move(keys)});
    }
    builder.addSection(Text::tr("External weights"), std::move(properties));
}

} // namespace netlens::executorch
