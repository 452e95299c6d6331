#pragma once

#include "core/analysis/runs/run_format.h"
#include "core/io/json.h"

namespace netlens::profilers {

constexpr double kMicrosecondsInMillisecond = 1000;

/// Streams a trace in Chrome's form: a list of events, alone or as the member "traceEvents".
void forEachTraceEvent(const Source& source, Progress& progress, const std::function<void(Json event)>& visit);

[[nodiscard]] bool isOnnxRuntimeProfile(const Source& source);
[[nodiscard]] std::shared_ptr<const Profile> readOnnxRuntimeProfile(const Source& source, Progress& progress);

[[nodiscard]] bool isTorchTrace(const Source& source);
[[nodiscard]] std::shared_ptr<const Profile> readTorchTrace(const Source& source, Progress& progress);

} // namespace netlens::profilers
