#include "tests/support/comparing.h"

#include "core/analysis/compare/wording.h"
#include "tests/support/files.h"

namespace netlens::test {

compare::Comparison compared(std::shared_ptr<const Model> a, std::shared_ptr<const Model> b, compare::Level level) {
    Progress progress;
    return compare::compareModels(std::move(a), std::move(b), progress, level);
}

std::vector<std::string> differenceLines(const compare::Comparison& comparison) {
    std::vector<std::string> lines;
    for (std::size_t index = 0; index < comparison.entryCount(); ++index) {
        const compare::Difference& each = comparison.entry(index);
        lines.push_back(
            fmt::format("{} {} | {}", compare::markOf(each.kind), each.name, describeDetails(comparison, each)));
    }
    return lines;
}

bool isCalledSame(const std::shared_ptr<const Model>& model, std::string content) {
    try {
        return compared(model, loadBytes(std::move(content))).same();
    } catch (const Error&) {
        return false;
    }
}

} // namespace netlens::test
