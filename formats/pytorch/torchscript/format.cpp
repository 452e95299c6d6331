#include "formats/pytorch/torchscript/format.h"

#include "formats/pytorch/torchscript/files/legacy.h"
#include "formats/pytorch/torchscript/files/script_archive.h"

namespace netlens::torchscript {
namespace {

bool isLegacy(const Archive& archive) {
    return archive.contains("model.json") && archive.contains("version");
}

/// With bytecode and no source, it is left to the mobile reader.
bool isCurrent(const Archive& archive) {
    if (!archive.contains("data.pkl")) return false;
    return !archive.under("code/").empty() || (archive.contains("constants.pkl") && !archive.contains("bytecode.pkl"));
}

class TorchScriptFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override {
        const Archive* archive = source.archive();
        return archive != nullptr && (isLegacy(*archive) || isCurrent(*archive)) ? Match::Certain : Match::No;
    }

    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override {
        const Archive& archive = *source.archive();
        (isLegacy(archive) ? readLegacyArchive : readScriptArchive)(archive, context.progress(), builder);
    }
};

} // namespace

std::unique_ptr<Format> makeFormat() {
    return std::make_unique<TorchScriptFormat>();
}

} // namespace netlens::torchscript
