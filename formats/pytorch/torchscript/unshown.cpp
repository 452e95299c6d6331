#include "formats/pytorch/torchscript/unshown.h"

#include "core/base/hash.h"
#include "core/base/words.h"
#include "formats/pytorch/operators/catalog.h"

#include <algorithm>
#include <bit>

namespace netlens::torchscript {
namespace {

using Hash = std::uint64_t;

class Hasher {
public:
    Hasher(Heap& heap, ModelBuilder& builder, std::int64_t formatVersion = INT64_MAX)
        : m_heap(heap), m_builder(builder), m_formatVersion(formatVersion) {}

    Hash ofText(std::string_view text) {
        m_heap.budget().spend(text.size() / 32);
        return hashBytes(withoutMangling(text));
    }

    Hash ofTerm(const Term& term) {
        const StepBudget::Level level(m_heap.budget());
        const Term content = m_heap.contentOf(term);
        if (const Sequence* sequence = content.sequence()) return ofSequence(*sequence);
        Hash hash = 0;
        if (const auto* flag = content.as<bool>()) hash = *flag ? 1 : 0;
        if (const auto* integer = content.as<std::int64_t>()) hash = *integer;
        if (const auto* real = content.as<double>()) hash = std::bit_cast<Hash>(*real);
        if (const auto* constant = content.as<TextConstant>())
            hash = constant->hash != 0 ? constant->hash : hashBytes(constant->text);
        // Tensors are compared by name, and stored objects are hashed by themselves.
        if (const auto* weight = content.as<Weight>()) hash = hashBytes(m_builder.tensor(weight->id).name);
        if (const Object* object = content.object()) hash = hashBytes(object->path);
        return hashCombine(content.index(), hash);
    }

    Hash ofExpr(const Expr& expr) {
        constexpr std::string_view kBuiltins = "int float bool complex str len sorted print getattr fork awaitable "
                                               "annotate uninitialized unchecked_cast isinstance Tensor List Dict";
        Hash hash = hashCombine(static_cast<Hash>(expr.kind), expr.index);
        if (expr.kind != Expr::Kind::Variable || matchesAnyWord(kBuiltins, expr.text))
            hash = hashCombine(hash, ofText(expr.text));
        if (expr.kind == Expr::Kind::Operator || expr.text.starts_with("torch.")) {
            const std::string_view name = expr.text.substr(expr.text.find_last_of(".:") + 1);
            hash = hashCombine(hash, torch::operatorVersion(fmt::format("aten::{}", name), m_formatVersion));
        }
        if (!expr.literal.is<Unset>()) hash = hashCombine(hash, ofTerm(expr.literal));
        for (const Expr& item : expr.items) hash = hashCombine(hash, ofExpr(item));
        return hash;
    }

    Hash ofFunction(const Function& function) {
        Hash hash = hashCombine(hashBytes(function.name), ofStatements(function.body));
        for (const Parameter& parameter : function.parameters) hash = hashCombine(hash, ofExpr(parameter.defaultValue));
        return hash;
    }

    Hash ofConstants(const Class& type) {
        Hash sum = 0;
        for (const auto& [name, value] : type.constants) sum += hashCombine(hashBytes(name), ofExpr(value));
        return sum;
    }

private:
    /// The hash is cached, because a list may be shared many times over or hold itself.
    Hash ofSequence(const Sequence& sequence) {
        const auto [entry, added] = m_sequences.try_emplace(&sequence, 1);
        Hash& known = entry->second;
        if (!added) return known;
        auto hash = static_cast<Hash>(sequence.kind);
        for (const Term& item : sequence.items) hash = hashCombine(hash, ofTerm(item));
        known = hash;
        return hash;
    }

    Hash ofStatements(const Statements& statements) {
        Hash hash = 0;
        for (const Statement& statement : statements) {
            const bool opaque = statement.kind == Statement::Kind::Opaque;
            for (const Hash part : {static_cast<Hash>(statement.kind), opaque ? ofText(statement.text) : 0,
                                    ofExpr(statement.target), ofExpr(statement.value), ofExpr(statement.limit),
                                    ofStatements(statement.body), ofStatements(statement.otherwise)})
                hash = hashCombine(hash, part);
        }
        return hash;
    }

    Heap& m_heap;
    ModelBuilder& m_builder;
    std::int64_t m_formatVersion;
    std::unordered_map<const Sequence*, Hash> m_sequences;
};

bool isStraightLine(const Statements& statements) {
    return std::ranges::all_of(statements, [](const Statement& statement) {
        return statement.kind == Statement::Kind::Assign ||
               (statement.kind == Statement::Kind::Loop && isStraightLine(statement.body));
    });
}

/// PyTorch versions differ in which of these they store, and an absent one means the same.
bool isUnsetAttribute(std::string_view name, const Term& term) {
    return term.isNone() || term.is<Unset>() || (name == "training" && term == Term(false));
}

} // namespace

std::string withoutMangling(std::string_view name) {
    constexpr std::string_view kMark = "___torch_mangle_";
    std::string plain;
    for (std::size_t at = name.find(kMark); at != std::string_view::npos; at = name.find(kMark)) {
        plain += name.substr(0, at);
        name.remove_prefix(std::min(name.find_first_not_of("0123456789", at + kMark.size()), name.size()));
        if (name.starts_with('.')) name.remove_prefix(1);
    }
    return plain.append(name);
}

std::uint64_t hashTerm(const Term& term, Heap& heap, ModelBuilder& builder) {
    return Hasher(heap, builder).ofTerm(term);
}

void hashUnshownCode(const Library& library, const Interpreter& interpreter, Recorder& recorder) {
    const std::vector<const Class*> classes = library.parsedClasses();
    const std::vector<std::string_view> unparsed = library.unparsedFiles();
    const auto isAllShown = [&](const Class* type) {
        return std::ranges::all_of(type->methods, [&](const auto& method) {
            return interpreter.hasCalled(method.second) && isStraightLine(method.second.body);
        });
    };
    if (unparsed.empty() && std::ranges::all_of(classes, isAllShown)) return;

    // A sum, because the order of classes and files follows their serial numbers.
    Hasher hasher(recorder.heap(), recorder.builder(), recorder.formatVersion());
    Hash sum = 0;
    for (const std::string_view text : unparsed) sum += hasher.ofText(text);
    for (const Class* type : classes) {
        Hash declared = hasher.ofConstants(*type);
        for (const std::string_view item : type->itemNames) declared = hashCombine(declared, hashBytes(item));
        sum += declared;
        for (const auto& [name, method] : type->methods) sum += hasher.ofFunction(method);
    }
    recorder.builder().addUnparsed(Text::tr("Code outside the graph"), Omitted{sum | 1U});
}

void hashAttributes(const Inventory& inventory, Recorder& recorder) {
    Hasher hasher(recorder.heap(), recorder.builder());
    Hash sum = 0;
    for (const Object* object : inventory.objects()) {
        Hash own = object->type != nullptr ? hasher.ofConstants(*object->type) : 0;
        for (const auto& [name, cell] : object->fields) {
            const Term term = recorder.heap().get(cell);
            if (!isUnsetAttribute(name, term) && !term.is<Weight>() && term.object() == nullptr)
                own += hashCombine(hashBytes(name), hasher.ofTerm(term));
        }
        // What `__setstate__` does not keep is lost in PyTorch too.
        const bool restored = object->type != nullptr && object->type->methods.contains("__setstate__");
        if (!restored && !object->state.is<Unset>()) own += hasher.ofTerm(object->state);
        if (own != 0) sum += hashCombine(hashBytes(object->path), own);
    }
    if (sum != 0) recorder.builder().addUnparsed(Text::tr("Module attributes"), Omitted{sum | 1U});
}

} // namespace netlens::torchscript
