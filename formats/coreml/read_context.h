#pragma once

#include "core/base/limits.h"
#include "core/model/builder.h"
#include "formats/coreml/message.h"

#include <functional>

namespace netlens::coreml {

/// Gives a file by its path from the model's own folder. Missing, after a warning, if it is not there.
using OpenFile = std::function<Bytes(std::string_view path, ModelBuilder& builder)>;

/// What everything that reads one model shares.
struct ReadContext {
    ModelBuilder& builder;
    Progress& progress;
    OpenFile openFile;
    int depth = 0; ///< of pipelines, inner networks and blocks
};

/// Counts one more level of nesting while it lives. Throws `Error` past the limit.
class NestingGuard {
public:
    explicit NestingGuard(ReadContext& context) : m_depth(context.depth) { limits::checkNesting(++m_depth); }
    ~NestingGuard() { --m_depth; }
    NestingGuard(const NestingGuard&) = delete;
    NestingGuard& operator=(const NestingGuard&) = delete;

private:
    int& m_depth;
};

} // namespace netlens::coreml
