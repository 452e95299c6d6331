#include "formats/common/rules/catalog.h"

#include "core/base/text.h"

namespace netlens::rules {

OperatorId addVariant(ModelBuilder& builder, OperatorCatalog catalog, std::string_view name, std::string_view variant) {
    const std::size_t known = builder.model().operators.size();
    const OperatorId id = builder.addOperator(catalog, name, variant);
    if (id < known || variant.empty()) return id;
    const OperatorInfo own = catalog(fmt::format("{}.{}", name, variant), 0);
    if (own.rules == nullptr) return id;
    OperatorInfo& info = builder.op(id).info;
    info.rules = own.rules;
    info.category = own.rules->category.value_or(info.category);
    std::string line = glossary::lookUp(variant.substr(variant.rfind('.') + 1)).description;
    if (!line.empty()) info.description = std::move(line);
    return id;
}

void remarkUndefined(std::string_view name, ModelBuilder& builder) {
    constexpr std::size_t kLongestName = 200;
    builder.remark(Text::tr("The operator {} is custom or new, so netlens does not know what it computes.",
                            elided(name, kLongestName)));
}

} // namespace netlens::rules
