#include "formats/profilers/formats.h"

#include "core/io/json_stream.h"
#include "core/io/registry.h"

namespace netlens::profilers {
namespace {

class TraceFormat : public RunFormat {
public:
    [[nodiscard]] bool matches(const Source& source) const override {
        return isOnnxRuntimeProfile(source) || isTorchTrace(source);
    }
    [[nodiscard]] std::shared_ptr<const Profile> readProfile(const Source& source, Progress& progress) const override {
        return isTorchTrace(source) ? readTorchTrace(source, progress) : readOnnxRuntimeProfile(source, progress);
    }
};

/// The op_summary table of Ascend's msprof.
class MsprofFormat : public RunFormat {
public:
    [[nodiscard]] bool matches(const Source& source) const override {
        const std::string_view headings = source.head().substr(0, source.head().find('\n'));
        const TableLayout layout = tableLayout();
        return headings.find(layout.names) != std::string_view::npos &&
               headings.find(layout.times) != std::string_view::npos;
    }
    [[nodiscard]] TableLayout tableLayout() const override {
        return {.tool = "msprof", .names = "Op Name", .times = "Task Duration(us)", .run = "Infer ID"};
    }
};

} // namespace

void forEachTraceEvent(const Source& source, Progress& progress, const std::function<void(Json)>& visit) {
    JsonStream stream(source.bytes(), progress);
    const auto readEvents = [&] {
        stream.batches([&](Json events) {
            for (const Json event : events.items()) visit(event);
        });
    };
    if (source.jsonHead().empty()) return readEvents();
    stream.members([&](std::string_view key) {
        if (key == "traceEvents") {
            readEvents();
        } else {
            static_cast<void>(stream.value());
        }
    });
}

void addFormats(FormatRegistry& registry) {
    registry.addRunFormat(std::make_shared<TraceFormat>());
    registry.addRunFormat(std::make_shared<MsprofFormat>());
}

} // namespace netlens::profilers
