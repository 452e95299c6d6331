#include "core/system/helper_program.h"

#include "core/system/this_process.h"

namespace netlens {
namespace {

/// Repeats `transfer(bytes)` until it has moved them all.
template <typename Byte, typename Transfer>
bool transferAll(std::span<Byte> bytes, Transfer transfer) {
    while (!bytes.empty()) {
        const std::size_t count = transfer(bytes);
        if (count == 0) return false;
        bytes = bytes.subspan(count);
    }
    return true;
}

} // namespace

std::filesystem::path helperProgram(std::string_view name) {
    const std::string file = std::string(name) + NETLENS_PROGRAM_SUFFIX;
    const std::filesystem::path folder = executablePath().parent_path();
    return exists(folder / file) ? folder / file : folder / NETLENS_LIBEXEC_FROM_BIN / file;
}

bool sendAll(const Channel& channel, std::span<const std::byte> bytes) {
    return transferAll(bytes, [&](auto rest) { return channel.sendSome(rest); });
}

bool receiveAll(const Channel& channel, std::span<std::byte> bytes) {
    return transferAll(bytes, [&](auto rest) { return channel.receiveSome(rest); });
}

} // namespace netlens
