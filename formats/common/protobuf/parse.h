#pragma once

#include "core/base/bytes.h"
#include "core/base/progress.h"

#include <google/protobuf/arena.h>
#include <google/protobuf/message.h>

#include <initializer_list>
#include <string_view>

namespace netlens::protobuf {

using Message = google::protobuf::Message;

/// Owns a message in an arena of its own. Parsing gives up when the arena grows past the memory limit.
template <typename T>
class Parsed {
public:
    [[nodiscard]] T& operator*() const { return *m_message; }
    [[nodiscard]] T* operator->() const { return m_message; }

private:
    std::unique_ptr<google::protobuf::Arena> m_arena = std::make_unique<google::protobuf::Arena>();
    T* m_message = T::default_instance().New(m_arena.get());
};

// All three fill `message`, skip unknown fields and log nothing. They throw `Error` for input that is malformed,
// nests too deeply or grows past `limits::kStructureBytes` in memory.
void parseBinary(std::string_view bytes, Message& message, Progress& progress);
/// An unknown name in an enumeration reads as 0. Returns whether all fields and names were known.
bool parseText(const Bytes& bytes, Message& message, Progress& progress);
/// Protobuf's standard JSON mapping.
void parseJson(std::string_view json, Message& message);

/// Whether the start of a file is protobuf text with these fields, each inside the one before.
[[nodiscard]] bool hasTextPath(std::string_view head, std::initializer_list<std::string_view> path);

/// Throws `Error` if the arena of `message` has outgrown the limit.
void checkMemory(const Message& message);
[[noreturn]] void throwTooLarge();
[[noreturn]] void throwTooDeep();
[[noreturn]] void throwMalformed();

} // namespace netlens::protobuf
