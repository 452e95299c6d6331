#include "formats/darknet/catalog.h"

#include "formats/common/layers/attributes.h"
#include "formats/common/rules/catalog.h"
#include "formats/darknet/rules.h"

#include <array>

namespace netlens::darknet {
namespace {

constexpr auto kManualRows = std::to_array<glossary::ManualRow>({
    {"convolutional", "input", "output",
     "weights:filter biases:bias scales:gain rolling_mean:mean rolling_variance:variance filters:num_output=1 "
     "size:kernel=1 stride=1 groups=1 activation=logistic",
     "Conv"},
    {"connected", "input", "output",
     "weights:matrix biases:bias scales:gain rolling_mean:mean rolling_variance:variance output:num_output=1 "
     "activation=logistic",
     "Linear"},
    {"batchnorm", "input", "output", "biases:shift scales:gain rolling_mean:mean rolling_variance:variance"},
    {"rnn gru lstm", "input", "output", "output:hidden_size"},
    {"maxpool", "input", "output", "size:kernel stride=1"},
    {"local_avgpool", "input", "output", "size:kernel stride=1", "AvgPool"},
    {"avgpool", "input", "output", "", "GlobalAveragePool"},
    {"upsample", "input", "output", "stride:factors=2", "ResizeNearest"},
    {"reorg reorg3d", "input", "output", "stride:block_size=1", "SpaceToDepth"},
    {"route", "inputs*", "output", "", "Concat"},
    {"shortcut", "inputs*", "output", "activation=linear", "Add"},
    {"sam scale_channels", "inputs*", "output", "activation=linear", "Mul"},
    {"softmax activation crop", "input", "output"},
    {"dropout", "input", "output", "probability:ratio"},
    {"yolo Gaussian_yolo region detection", "input", "output", "classes:num_classes", "Yolo"},
    {"cost", "input", "output", "", "Loss"},
});

} // namespace

glossary::Manual manual() {
    return {kManualRows};
}

OperatorInfo operatorInfo(std::string_view name) {
    static const ops::OperatorTable kTable(
        {layerRows()}, Spelling::Exact,
        "filters output layers from share_index stopbackward onlyforward dont_update "
        "burnin_update train_only_bn learning_rate assisted_excitation dropblock*");
    return rules::describeOperator<manual>(kTable, name);
}

std::string_view variantOf(std::string_view type, const Attributes& options) {
    if (type == "activation") return layers::textOf(options, "activation");
    return type == "route" && layers::integerOf(options, "groups", 1) > 1 ? "slice" : "";
}

} // namespace netlens::darknet
