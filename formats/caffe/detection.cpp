#include "formats/caffe/rules.h"

#include <set>

namespace netlens::caffe {
namespace detection_rules {
namespace {

using namespace layers;

Fact pooledRegions(const Call& call) {
    return resultIn(call, {sizeAt(operand(call, 1).asShape(), 0), sizeAt(operand(call, 0).asShape(), 1),
                           call.number("pooled_h"), call.number("pooled_w")});
}

/// An aspect ratio that is listed twice, or that is the flip of an earlier one, gives no further box.
Fact priorBoxes(const Call& call) {
    constexpr double kTolerance = 1e-6;
    std::set<double> ratios{1};
    for (const Fact& given : numbersIn(call, "aspect_ratio")) {
        const double ratio = given.asReal();
        require(ratio > 0);
        if (ratios.lower_bound(ratio - kTolerance) != ratios.upper_bound(ratio + kTolerance)) continue;
        ratios.insert(ratio);
        if (call.flag("flip", true)) ratios.insert(1 / ratio);
    }
    const std::int64_t boxes =
        std::ssize(numbersIn(call, "min_size")) * std::ssize(ratios) + std::ssize(numbersIn(call, "max_size"));
    return resultIn(call, {1, 2, priorBoxLength(call, boxes)});
}

/// Each row has an image, a class, a score and a box.
Fact detections(const Call& call) {
    return resultIn(call, {1, 1, {}, 7});
}

} // namespace
} // namespace detection_rules

ops::OperatorRows detectionRows() {
    using namespace detection_rules;
    return {
        {"ROIPooling ROIAlign", shapedBy(pooledRegions, Category::Pooling)},
        {"PriorBox", shapedBy(priorBoxes, Category::Tensor)},
        {"DetectionOutput", shapedBy(detections, Category::Tensor)},
    };
}

} // namespace netlens::caffe
