#include "formats/om/windows.h"

namespace netlens::om {

using namespace shapes;

/// The descriptor tells the order of the axes. `data_format` may be a default that nobody set.
bool hasChannelsLast(const Call& call) {
    const ValueId result = call.node().outputs.at(0).values.at(0);
    const std::shared_ptr<const ValueFacts>& facts = call.model().values[result].facts;
    const std::string_view layout =
        facts && !facts->originalLayout.empty() ? facts->originalLayout : call.model().typeOf(result).layout;
    if (layout.empty() && !call.has("data_format")) throw Undecided();
    return (layout.empty() ? call.text("data_format") : layout).ends_with("HWC");
}

Sizes forImageAxes(const Call& call, std::string_view name, std::int64_t axes) {
    Sizes all = call.ints(name, Sizes(axes, 1));
    if (std::ssize(all) == axes) return all;
    return hasChannelsLast(call) ? sizesBetween(all, 1, -1) : sizesFrom(all, 2);
}

/// `pads` has both ends of one axis, and then those of the next.
Windows windowsOf(const Call& call, const Sizes& kernel, Window::Rounding rounding) {
    const std::string_view mode = call.text("padding", call.text("padding_mode", call.text("auto_pad")));
    const Sizes none(2 * kernel.size(), 0);
    const Sizes pads = mode == "VALID" ? none : call.ints(call.has("pad") ? "pad" : "pads", none);
    const Sizes strides = forImageAxes(call, call.has("stride") ? "stride" : "strides", std::ssize(kernel));
    const Sizes dilations = forImageAxes(call, call.has("dilation") ? "dilation" : "dilations", std::ssize(kernel));
    if (mode.starts_with("SAME") || pads.at(0).is(-1)) rounding = Window::Rounding::Same;
    Windows windows;
    for (std::size_t axis = 0; axis < kernel.size(); ++axis)
        windows.push_back({kernel[axis], strides.at(axis), pads.at(2 * axis), pads.at(2 * axis + 1), dilations.at(axis),
                           0, rounding, mode == "SAME_LOWER"});
    return windows;
}

} // namespace netlens::om
