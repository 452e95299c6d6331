#include "core/io/registry.h"
#include "formats/caffe2/nets.h"
#include "formats/caffe2/tensor_files.h"

namespace netlens::caffe2 {
namespace {

class Caffe2Format : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override {
        return isNet(source) || isPlan(source) || isTensorFile(source) ? Match::Plausible : Match::No;
    }

    [[nodiscard]] FileRole roleOf(const Source& source) const override {
        return isPlan(source) || (isNet(source) && !startsLikeInitNet(source)) ? FileRole::Model : FileRole::Weights;
    }

    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override {
        builder.setFormat("caffe2", "Caffe2");
        if (isNet(source)) return readNetFile(source, context, builder);
        if (isPlan(source)) return readPlanFile(source, context.progress(), builder);
        readTensorFile(source, context.progress(), builder);
    }
};

} // namespace

void addFormats(FormatRegistry& registry) {
    registry.add(std::make_unique<Caffe2Format>());
}

} // namespace netlens::caffe2
