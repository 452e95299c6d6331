#include "formats/keras/hdf5/worker/driver.h"

#if __has_include(<H5FDdevelop.h>)
#include <H5FDdevelop.h>
#endif

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace netlens::keras {
namespace {

/// The library reads its headers in many small pieces, which lie close together.
constexpr std::uint64_t kPageSize = 16384;
constexpr std::size_t kMostPages = 1024;

struct ParentsFile {
    H5FD_t handle{};
    PacketStream* parent = nullptr;
    std::uint64_t size = 0;
    haddr_t endOfAddresses = 0;
    bool isOpen = false;
    std::unordered_map<std::uint64_t, std::string> pages;

    /// Empty if the parent does not give it.
    const std::string& pageAt(std::uint64_t start) {
        if (const auto known = pages.find(start); known != pages.end()) return known->second;
        if (pages.size() == kMostPages) pages.clear();
        parent->put({Packet::Kind::Read, {start, std::min(kPageSize, size - start)}});
        std::optional<Packet> answer = parent->flush() ? parent->take() : std::nullopt;
        return pages[start] = answer && !answer->texts.empty() ? std::move(answer->texts[0]) : std::string();
    }

    /// What lies past the end reads as zeros, as the library expects.
    bool read(std::uint64_t offset, std::span<char> out) {
        while (!out.empty() && offset < size) {
            const std::string& page = pageAt(offset - offset % kPageSize);
            if (page.size() <= offset % kPageSize) return false;
            const std::size_t count = page.copy(out.data(), out.size(), offset % kPageSize);
            offset += count;
            out = out.subspan(count);
        }
        std::ranges::fill(out, '\0');
        return true;
    }
};

ParentsFile theFile;

H5FD_class_t describeDriver() {
    H5FD_class_t driver{};
#ifdef H5FD_CLASS_VERSION
    driver.version = H5FD_CLASS_VERSION;
    driver.value = static_cast<H5FD_class_value_t>(H5_VFD_RESERVED);
#endif
    driver.name = "netlens";
    driver.maxaddr = INT64_MAX;
    driver.fc_degree = H5F_CLOSE_WEAK;
    driver.open = [](const char*, unsigned, hid_t, haddr_t) {
        // Only the first file opens, so that the library cannot follow a link to another.
        const bool wasOpen = std::exchange(theFile.isOpen, true);
        return wasOpen ? nullptr : &theFile.handle;
    };
    driver.close = [](H5FD_t*) -> herr_t { return 0; };
    driver.get_eoa = [](const H5FD_t*, H5FD_mem_t) { return theFile.endOfAddresses; };
    driver.set_eoa = [](H5FD_t*, H5FD_mem_t, haddr_t end) -> herr_t {
        theFile.endOfAddresses = end;
        return 0;
    };
    driver.get_eof = [](const H5FD_t*, H5FD_mem_t) -> haddr_t { return theFile.size; };
    driver.read = [](H5FD_t*, H5FD_mem_t, hid_t, haddr_t offset, std::size_t size, void* out) -> herr_t {
        return theFile.read(offset, {static_cast<char*>(out), size}) ? 0 : -1;
    };
    driver.write = [](H5FD_t*, H5FD_mem_t, hid_t, haddr_t, std::size_t, const void*) -> herr_t { return -1; };
    return driver;
}

} // namespace

hid_t openParentsFile(PacketStream& parent, std::uint64_t size) {
    theFile.parent = &parent;
    theFile.size = size;
    H5PLset_loading_state(0);
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
    const H5FD_class_t driver = describeDriver();
    const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    if (H5Pset_driver(access, H5FDregister(&driver), nullptr) < 0) return -1;
    return H5Fopen("model", H5F_ACC_RDONLY, access);
}

} // namespace netlens::keras
