#include "formats/pytorch/torchscript/datum.h"

#include "core/model/describe.h"

namespace netlens::torchscript {

Datum datumOf(const Term& term, ModelBuilder& builder, const std::function<Datum(const Term&)>& showValue) {
    if (const auto* flag = term.as<bool>()) return *flag;
    if (const auto* integer = term.as<std::int64_t>()) return *integer;
    if (const auto* real = term.as<double>()) return *real;
    if (const auto* constant = term.as<TextConstant>()) {
        const Str text = builder.intern(constant->text);
        return constant->hash == 0 ? Datum(text) : DatumList{text, Omitted{constant->hash}};
    }
    if (term.is<Placeholder>()) return Str("uninitialized");
    if (term.is<Proxy>() || term.is<Weight>()) return showValue(term);
    const Sequence* sequence = term.sequence();
    if (sequence == nullptr) return {};

    DatumList items;
    items.reserve(sequence->items.size());
    for (const Term& item : sequence->items) items.push_back(datumOf(item, builder, showValue));
    if (sequence->kind != Sequence::Kind::Dict) return items;
    Attributes entries;
    for (std::size_t at = 0; at + 1 < items.size(); at += 2) {
        const Str* key = items[at].as<Str>();
        entries.push_back({key != nullptr ? *key : builder.intern(describeDatum(builder.model(), items[at], SIZE_MAX)),
                           std::move(items[at + 1])});
    }
    return entries;
}

} // namespace netlens::torchscript
