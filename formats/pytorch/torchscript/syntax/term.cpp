#include "formats/pytorch/torchscript/syntax/term.h"

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/limits.h"
#include "core/base/load_budget.h"

namespace netlens::torchscript {

Term makeSequence(Sequence::Kind kind, Terms items, std::string_view type) {
    if (kind == Sequence::Kind::Dict && items.size() % 2 != 0) items.pop_back();
    int depth = 1;
    for (const Term& item : items)
        if (const Sequence* inner = item.sequence()) depth = std::max(depth, inner->depth + 1);
    limits::checkNesting(depth + 1);
    return std::make_shared<const Sequence>(Sequence{kind, std::move(items), type, depth});
}

Term makeTuple(Terms items) {
    return makeSequence(Sequence::Kind::Tuple, std::move(items));
}

Term makeString(std::string_view text) {
    constexpr std::size_t kLongest = 4096;
    if (text.size() <= kLongest) return TextConstant{TextConstant::Kind::String, text};
    LoadBudget::spendWork(text.size());
    return TextConstant{TextConstant::Kind::String, text.substr(0, kLongest), hashBytes(text) | 1U};
}

Term makeTextConstant(TextConstant::Kind kind, std::string_view text, ModelBuilder& builder) {
    const TextConstant constant = *makeString(text).as<TextConstant>();
    return TextConstant{kind, builder.intern(constant.text), constant.hash};
}

std::string complexText(double real, double imaginary) {
    return fmt::format("{}{:+}j", real, imaginary);
}

} // namespace netlens::torchscript
