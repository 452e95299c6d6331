#pragma once

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/model/builder.h"
#include "formats/coreml/message.h"

#include <functional>

namespace netlens::coreml {

/// Gives a file by its path from the model's own folder. Missing, after a warning, if it is not there.
using OpenFile = std::function<Bytes(std::string_view path, ModelBuilder& builder)>;

/// What everything that reads one model shares.
struct Reading {
    ModelBuilder& builder;
    Progress& progress;
    OpenFile openFile;
    int depth = 0; ///< of pipelines, inner networks and blocks
};

/// One more level, while it lives. Throws `Error` past the limit.
class Deeper {
public:
    explicit Deeper(Reading& reading) : m_depth(reading.depth) {
        if (++m_depth > limits::kNesting)
            throw Error(Text::tr("The model nests more than {} levels deep, which is the limit.", limits::kNesting));
    }
    ~Deeper() { --m_depth; }
    Deeper(const Deeper&) = delete;
    Deeper& operator=(const Deeper&) = delete;

private:
    int& m_depth;
};

} // namespace netlens::coreml
