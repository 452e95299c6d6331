#include "formats/common/protobuf/fields.h"

namespace netlens::protobuf {

void addDatum(Attributes& attributes, std::string_view name, Datum value, ModelBuilder& builder) {
    attributes.push_back({builder.intern(name), std::move(value)});
}

void addText(Attributes& attributes, std::string_view name, std::string_view text, ModelBuilder& builder) {
    if (text.empty()) return;
    attributes.emplace_back().name = builder.intern(name);
    attributes.back().value.emplace<Str>(builder.intern(text));
}

} // namespace netlens::protobuf
