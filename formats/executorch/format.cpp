#include "core/io/registry.h"
#include "formats/executorch/files/bundle.h"
#include "formats/executorch/files/data_file.h"
#include "formats/executorch/program.h"

namespace netlens::executorch {
namespace {

/// A flatbuffer's identifier, if it has the form of ExecuTorch's: two letters for the kind, two digits for the version.
std::string_view identifierOf(const Source& source) {
    if (source.head().size() < 8) return {};
    const std::string_view identifier = source.head().substr(4, 4);
    const bool kind = identifier.starts_with("ET") || identifier.starts_with("FT") || identifier.starts_with("BP");
    return kind && identifier.find_first_not_of("0123456789", 2) == std::string_view::npos ? identifier : "";
}

bool isBundle(std::string_view identifier) {
    return identifier >= "BP06" && identifier <= "BP08";
}

class ExecuTorchFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override {
        const std::string_view identifier = identifierOf(source);
        if (identifier == "ET12" || identifier == "FT01" || isBundle(identifier)) return Match::Certain;
        return identifier.empty() ? Match::No : Match::Plausible;
    }

    [[nodiscard]] FileRole roleOf(const Source& source) const override {
        return identifierOf(source) == "FT01" ? FileRole::Weights : FileRole::Model;
    }

    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override {
        const std::string_view identifier = identifierOf(source);
        if (identifier == "ET12") {
            readProgram(source.bytes(), context, builder);
        } else if (identifier == "FT01") {
            readDataFile(source.bytes(), builder);
        } else if (isBundle(identifier)) {
            readBundle(source.bytes(), context, builder);
        } else {
            throw Error(Text::tr("Version {} of ExecuTorch's format is not supported.", identifier));
        }
    }
};

} // namespace

void addFormats(FormatRegistry& registry) {
    registry.add(std::make_unique<ExecuTorchFormat>());
}

} // namespace netlens::executorch
