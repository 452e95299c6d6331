#include "formats/profilers/torch_calls.h"

#include "core/base/error.h"
#include "core/base/words.h"
#include "formats/profilers/formats.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace netlens::profilers {
namespace {

constexpr std::string_view kModulePrefix = "nn.Module: ";

class CallReader {
public:
    void add(Json event) {
        const std::string_view category = event["cat"].string();
        const std::string_view name = event["name"].string();
        const double start = event["ts"].real().value_or(0);
        const double duration = event["dur"].real().value_or(-1);
        if (!std::isfinite(start) || !std::isfinite(duration) || duration < 0) return;
        // This id ties a device's kernel to the operator that launched it.
        const std::int64_t external = event["args"]["External id"].integer().value_or(0);
        const bool isModule = name.starts_with(kModulePrefix);
        if (isModule || (category == "cpu_op" && name.find("::") != std::string_view::npos)) {
            const auto [entry, added] = m_names.try_emplace(
                std::string(name.substr(isModule ? kModulePrefix.size() : 0)), m_result.names.size());
            if (added) m_result.names.push_back(entry->first);
            m_spans.push_back({event["tid"].integer().value_or(0), start, duration, external, entry->second, isModule});
        } else if (category.ends_with("user_annotation")) {
            m_result.annotations[std::string(name)][category.starts_with("gpu") ? kDeviceTime : kHostTime] += duration;
        } else if (external != 0 && matchesAnyWord("kernel gpu_memcpy gpu_memset", category)) {
            m_deviceTimes[external] += duration;
        }
    }

    TorchCalls finish() && {
        if (m_spans.empty()) throw Error(Text::tr("The profile has no times of operators."));
        std::ranges::stable_sort(m_spans, {},
                                 [](const Span& span) { return std::tuple(span.thread, span.start, -span.duration); });
        std::vector<TorchCalls::Call>& calls = m_result.calls;
        calls.push_back({.isModule = true});
        std::vector<std::pair<const Span*, std::uint32_t>> open;
        for (const Span& span : m_spans) {
            while (!open.empty() && !open.back().first->holds(span)) open.pop_back();
            std::uint32_t call = open.empty() ? 0 : open.back().second;
            // What an operator calls is not listed, but its time on the device counts for that operator.
            if (calls[call].isModule) {
                calls[call].children.push_back(calls.size());
                call = calls.size();
                calls.push_back({span.name, span.isModule, {span.duration, 0}});
                open.emplace_back(&span, call);
            }
            if (const auto device = m_deviceTimes.find(span.external); device != m_deviceTimes.end()) {
                calls[call].times[kDeviceTime] += std::exchange(device->second, 0);
                m_result.hasDeviceTimes = true;
            }
        }
        for (std::size_t call = calls.size(); call-- > 0;) {
            for (const std::uint32_t child : calls[call].children)
                calls[call].times[kDeviceTime] += calls[child].times[kDeviceTime];
        }
        return std::move(m_result);
    }

private:
    struct Span {
        std::int64_t thread;
        double start;
        double duration;
        std::int64_t external;
        std::uint32_t name;
        bool isModule;

        /// Whether `later` lies in this span. Its middle decides, since the times of the ends are rounded.
        [[nodiscard]] bool holds(const Span& later) const {
            return later.thread == thread && later.start - start + later.duration / 2 < duration;
        }
    };

    TorchCalls m_result;
    std::unordered_map<std::string, std::uint32_t> m_names;
    std::vector<Span> m_spans;
    std::unordered_map<std::int64_t, double> m_deviceTimes;
};

} // namespace

TorchCalls readTorchCalls(const Source& source, Progress& progress) {
    CallReader reader;
    forEachTraceEvent(source, progress, [&](Json event) { reader.add(event); });
    return std::move(reader).finish();
}

} // namespace netlens::profilers
