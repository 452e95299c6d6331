#include "core/base/error.h"
#include "core/model/describe.h"
#include "formats/etdump/dump.h"

#include <map>

namespace netlens::etdump {
namespace {

/// The file does not say how long a tick is. It is a nanosecond unless the platform has a clock of its own.
constexpr double kTicksInMillisecond = 1e6;
constexpr std::string_view kKernelPrefix = "native_call_";
constexpr std::size_t kLongestEventName = 200;

class DumpTimes : public Profile {
public:
    explicit DumpTimes(const Dump& dump) {
        for (const fb::Run* run : dump.runs()) {
            std::size_t executions = 0;
            bool hasSteps = false;
            for (const fb::Event* event : flat::Items(run->events())) {
                if (event->timing() == nullptr) continue;
                executions += flat::text(event->timing()->name()) == "Method::execute" ? 1 : 0;
                hasSteps = add(*event->timing()) || hasSteps;
            }
            m_runs += std::max<std::size_t>(executions, hasSteps ? 1 : 0);
        }
        if (m_steps.empty()) throw Error(Text::tr("The profile has no times of operators."));
    }

    [[nodiscard]] ProfileMatch match(const Model& model, GraphId graph, std::optional<std::size_t>,
                                     Progress&) const override {
        ProfileMatch match(model, graph);
        match.tool = "ETDump";
        match.unit = "ms";
        match.runs = m_runs;
        const auto timeOf = [&](double ticks) { return ticks / kTicksInMillisecond / m_runs; };
        // Instructions have only numbers, so those of another program would land on the wrong nodes.
        const bool isOfThisProgram = std::ranges::all_of(m_steps, [&](const auto& entry) {
            return entry.second.fits(model, nodeOfInstruction(model, graph, entry.first));
        });
        for (const auto& [instruction, step] : m_steps) {
            const double time = timeOf(step.callTicks > 0 ? step.callTicks : step.kernelTicks);
            if (isOfThisProgram) match.nodes[nodeOfInstruction(model, graph, instruction)] = time;
            match.count(isOfThisProgram,
                        fmt::format("{} #{}", step.kernel.empty() ? step.call : step.kernel, instruction), time);
        }
        // A delegate's names for its steps are its own, and the program does not hold them.
        for (const auto& [name, ticks] : m_delegateSteps) match.count(false, name, timeOf(ticks));
        return match;
    }

private:
    struct Step {
        std::string call;   ///< "OPERATOR_CALL" or "DELEGATE_CALL"
        std::string kernel; ///< "addmm.out"; empty for a delegate, and for a kernel that does not time itself
        double callTicks = 0;
        double kernelTicks = 0;

        [[nodiscard]] bool fits(const Model& model, NodeId node) const {
            if (node == kNone || isDelegateCall(model, node) != (call == "DELEGATE_CALL")) return false;
            return kernel.empty() || shortOperatorName(std::string_view(kernel).substr(0, kernel.find('.'))) ==
                                         shortOperatorName(model.operatorOf(model.nodes[node]).name);
        }
    };

    /// Adds the event's time. Returns whether it timed a whole instruction or its kernel.
    bool add(const fb::Timing& timing) {
        const std::string_view name = flat::text(timing.name()).substr(0, kLongestEventName);
        const double ticks = timing.end() > timing.start() ? static_cast<double>(timing.end() - timing.start()) : 0;
        if (isInsideDelegate(timing)) {
            const std::string own = timing.delegate_name() != nullptr
                                        ? std::string(flat::text(timing.delegate_name()).substr(0, kLongestEventName))
                                        : std::to_string(timing.delegate_number());
            m_delegateSteps[fmt::format("DELEGATE_CALL #{}: {}", timing.instruction(), own)] += ticks;
        } else if (name == "OPERATOR_CALL" || name == "DELEGATE_CALL") {
            m_steps[timing.instruction()].call = name;
            m_steps[timing.instruction()].callTicks += ticks;
            return true;
        } else if (name.starts_with(kKernelPrefix)) {
            m_steps[timing.instruction()].kernel = name.substr(kKernelPrefix.size());
            m_steps[timing.instruction()].kernelTicks += ticks;
            return true;
        }
        return false;
    }

    std::map<std::int32_t, Step> m_steps;
    std::map<std::string, double> m_delegateSteps;
    std::size_t m_runs = 0;
};

} // namespace

std::shared_ptr<const Profile> readTimes(const Dump& dump) {
    return std::make_shared<DumpTimes>(dump);
}

} // namespace netlens::etdump
