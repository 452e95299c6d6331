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

/// XNNPACK and Vulkan name a weight by the SHA-256 of its bytes.
bool isContentHash(std::string_view key) {
    return key.size() == 64 && key.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

} // namespace

std::vector<ExternalData::File>& ExternalData::files() {
    if (m_files) return *m_files;
    m_files.emplace();
    const std::string program = m_context.fileName();
    for (const std::string& name : m_context.siblingNames()) {
        if (strcasecmp(name.c_str() + stemOf(name).size(), ".ptd") != 0 || name == program) continue;
        m_context.progress().checkCancelled();
        File& file = m_files->emplace_back(File{.name = name, .namedAfterProgram = stemOf(name) == stemOf(program)});
        try {
            for (DataEntry& entry : readDataEntries(m_context.requireSibling(name))) {
                file.entries.try_emplace(std::move(entry.key), entry.tensor.data);
            }
        } catch (const Error& error) {
            file.fault = error.what();
        }
    }
    return *m_files;
}

Bytes ExternalData::find(std::string_view key, std::uint64_t size) {
    m_asked.emplace(key);
    Candidates candidates;
    for (File& file : files()) {
        const auto entry = file.entries.find(key);
        if (entry != file.entries.end() && entry->second.size() == size) candidates.push_back(&file);
    }
    if (candidates.empty()) {
        m_missing.emplace(key);
        return {};
    }
    File* chosen = preferredOf(candidates);
    if (m_disagreeing.contains(candidates) || !agreeOn(candidates, key)) {
        m_disagreeing.insert(candidates);
    } else if (chosen == nullptr) {
        chosen = candidates.front();
    }
    if (chosen == nullptr) return {};
    chosen->used = true;
    return chosen->entries.find(key)->second;
}

bool ExternalData::agreeOn(const Candidates& candidates, std::string_view key) const {
    const Bytes& first = candidates.front()->entries.find(key)->second;
    return isContentHash(key) || std::all_of(candidates.begin() + 1, candidates.end(), [&](const File* file) {
               return haveSameContent(first, file->entries.find(key)->second, m_context.progress());
           });
}

ExternalData::File* ExternalData::preferredOf(const Candidates& candidates) const {
    auto found = std::ranges::find_if(candidates, [&](const File* file) { return m_context.isPicked(file->name); });
    if (found == candidates.end()) found = std::ranges::find_if(candidates, &File::namedAfterProgram);
    return found != candidates.end() ? *found : nullptr;
}

void ExternalData::addUnaskedAsUnparsed(ModelBuilder& builder) {
    for (const File& file : files()) {
        for (const auto& [key, bytes] : file.entries) {
            if (!m_asked.contains(key)) builder.addUnparsed(key, OpaqueBytes(bytes));
        }
    }
}

void ExternalData::reportChoice(const Candidates& candidates, ModelBuilder& builder) const {
    Choice choice{.label = builder.intern(Text::tr("External weights"))};
    std::string names;
    for (const File* file : candidates) {
        choice.files.push_back(builder.intern(file->name));
        names.append(names.empty() ? "" : ", ").append(file->name);
    }
    if (const File* chosen = preferredOf(candidates)) {
        choice.picked = builder.intern(chosen->name);
    } else {
        builder.warn(Text::tr("Several .ptd files hold different values for the same weights, which are missing until "
                              "you pick one: {}",
                              elided(names, 400)));
    }
    builder.addChoice(std::move(choice));
}

void ExternalData::report(ModelBuilder& builder) const {
    if (!m_files || m_asked.empty()) return;
    for (const Candidates& candidates : m_disagreeing) reportChoice(candidates, builder);
    DatumList used;
    for (const File& file : *m_files) {
        if (file.used) used.emplace_back(builder.intern(file.name));
        if (!file.fault.empty() && (file.namedAfterProgram || !m_missing.empty())) {
            builder.warn(Text::tr("{0} is not shown. {1}", file.name, file.fault));
        }
    }

    Attributes properties;
    if (!used.empty()) properties.push_back({Label::of("Files"), std::move(used)});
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
        properties.push_back({Label::of("Missing"), std::move(keys)});
    }
    builder.addSection(Text::tr("External weights"), std::move(properties));
}

} // namespace netlens::executorch
