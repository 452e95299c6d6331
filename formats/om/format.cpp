#include "core/io/registry.h"
#include "formats/common/protobuf/wire.h"
#include "formats/om/container.h"
#include "formats/om/json.h"
#include "formats/om/model.h"
#include "formats/om/svp.h"
#include "ge.pb.h"

namespace netlens::om {
namespace {

bool startsLikeSvp(const Source& source) {
    // The parameters follow the header, so unlike a text the upper half of their offset is zero.
    return source.hasAt(0, "PICO") && (source.head().size() < 20 || source.hasAt(18, {"\0\0", 2}));
}

bool startsLikeAir(const Source& source) {
    // The file must start with the tag of the model's name, of one of its two versions or of a graph, and have an
    // operator with a type.
    return source.head().find_first_of("\x0A\x10\x1A\x3A") == 0 &&
           protobuf::hasFieldPath(source,
                                  {pb::Model::kGraphFieldNumber, pb::Graph::kOpFieldNumber, pb::Op::kTypeFieldNumber});
}

bool startsLikeTextDump(std::string_view head) {
    return protobuf::hasTextPath(head, {"graph", "op", "name"});
}

class OmFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override {
        const std::string_view head = source.head();
        if (startsLikeContainer(head) || startsLikeSvp(source)) return Match::Certain;
        const bool fits = startsLikeAtcJson(source.jsonHead()) || startsLikeTextDump(head) || startsLikeAir(source);
        return fits ? Match::Plausible : Match::No;
    }

    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override {
        if (startsLikeContainer(source.head())) return readOfflineModel(source.bytes(), context, builder);
        if (startsLikeSvp(source)) return readSvp(source.bytes(), context.progress(), builder);
        if (startsLikeAtcJson(source.jsonHead())) return readAtcJson(source.bytes(), context, builder);
        if (startsLikeTextDump(source.head())) return readTextDump(source.bytes(), context, builder);
        readAir(source.bytes(), context, builder);
    }
};

} // namespace

void addFormats(FormatRegistry& registry) {
    registry.add(std::make_unique<OmFormat>());
}

} // namespace netlens::om
