#include "core/io/refusal.h"

#include "core/base/text.h"
#include "core/io/json.h"

#include <algorithm>

namespace netlens {
namespace {

bool isWebPage(std::string_view head) {
    std::string start(skipJsonLead(head).substr(0, 1024));
    std::ranges::transform(start, start.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; });
    return start.starts_with('<') && (start.starts_with("<!doctype html") || start.find("<html") != std::string::npos);
}

bool isCompressed(std::string_view head) {
    const auto magics = {"\x1f\x8b\x08", "\xfd\x37zXZ", "\x28\xb5\x2f\xfd", "BZh", "7z\xbc\xaf", "Rar!"};
    return std::ranges::any_of(magics, [&](const char* magic) { return head.starts_with(magic); });
}

} // namespace

std::string refusalCause(const Source& source) {
    const std::string_view head = source.head();
    if (head.empty()) return Text::tr("The file is empty.");
    if (isLfsPointer(source.bytes())) return lfsPointerCause();
    if (isWebPage(head)) return Text::tr("This is a web page (HTML), not a model; the download may need a sign-in.");
    if (isCompressed(head)) return Text::tr("This is a compressed file; unpack it first.");
    // Opening a damaged archive again throws its cause.
    if (source.archive() != nullptr || Archive::open(source.bytes())) {
        return Text::tr("This archive holds no model in a supported format.");
    }
    if (!source.jsonHead().empty()) return Text::tr("This JSON file holds no model in a supported format.");
    return Text::tr("This is not a model in a supported format.");
}

bool isLfsPointer(const Bytes& file) {
    constexpr std::uint64_t kLongestPointer = 1024;
    return file.size() <= kLongestPointer && file.readAll().starts_with("version https://git-lfs.");
}

std::string lfsPointerCause() {
    return Text::tr("This is a Git LFS pointer, not the model itself; \"git lfs pull\" fetches that.");
}

std::string lfsPointerNotShown(std::string_view name) {
    return Text::tr("{0} is not shown. {1}", name, lfsPointerCause());
}

} // namespace netlens
