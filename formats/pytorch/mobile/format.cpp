#include "formats/pytorch/mobile/format.h"

#include "formats/pytorch/mobile/lite_archive.h"
#include "formats/pytorch/mobile/ptmf.h"

namespace netlens::mobile {
namespace {

bool isFlatbuffer(const Source& source) {
    return source.hasAt(4, "PTMF");
}

class MobileFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override {
        if (isFlatbuffer(source)) return Match::Certain;
        const Archive* archive = source.archive();
        return archive != nullptr && archive->contains("bytecode.pkl") && archive->under("code/").empty()
                   ? Match::Certain
                   : Match::No;
    }

    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override {
        if (isFlatbuffer(source)) return readFlatbuffer(source.bytes(), context.progress(), builder);
        readLiteArchive(*source.archive(), context.progress(), builder);
    }
};

} // namespace

std::unique_ptr<Format> makeFormat() {
    return std::make_unique<MobileFormat>();
}

} // namespace netlens::mobile
