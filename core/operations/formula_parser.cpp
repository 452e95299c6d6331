#include "core/base/parse_number.h"
#include "core/operations/formula.h"

#include <algorithm>
#include <cctype>

// Reads the sizes that files spell as formulas.
namespace netlens::shapes {
namespace {

constexpr std::size_t kLongestSizeText = 200;
constexpr std::int64_t kHighestPower = 8;

bool isNameCharacter(char character) {
    const auto code = static_cast<unsigned char>(character);
    return std::isalnum(code) != 0 || character == '_' || character == '.' || code >= 0x80;
}

bool isDigit(char character) {
    return character >= '0' && character <= '9';
}

/// Throws `Undecided` for text that is no formula. The length of the text bounds the depth of its recursion.
class FormulaParser {
public:
    explicit FormulaParser(std::string_view text) : m_rest(text) {}

    Int parseAll() {
        Int result = parseSum();
        require(m_rest.empty());
        return result;
    }

private:
    bool take(std::string_view token) {
        m_rest.remove_prefix(std::min(m_rest.find_first_not_of(' '), m_rest.size()));
        if (!m_rest.starts_with(token)) return false;
        m_rest.remove_prefix(token.size());
        return true;
    }

    Int parseSum() {
        Int sum = parseProduct();
        while (true) {
            if (take("+")) {
                sum = sum + parseProduct();
            } else if (take("-")) {
                sum = sum - parseProduct();
            } else {
                return sum;
            }
        }
    }

    Int parseProduct() {
        Int result = parsePower();
        while (true) {
            if (take("*")) {
                result = result * parsePower();
            } else if (take("//")) {
                result = floorDivide(result, parsePower());
            } else {
                return result;
            }
        }
    }

    Int parsePower() {
        if (take("-")) return parsePower() * -1;
        Int base = parseOperand();
        if (!take("**")) return base;
        const std::int64_t power = parseOperand().value();
        require(power >= 0 && power <= kHighestPower);
        return product(Sizes(power, base));
    }

    Int parseOperand() {
        if (take("(")) {
            Int inner = parseSum();
            require(take(")"));
            return inner;
        }
        const std::string_view word =
            m_rest.substr(0, std::ranges::find_if_not(m_rest, isNameCharacter) - m_rest.begin());
        m_rest.remove_prefix(word.size());
        require(!word.empty());
        if (isDigit(word.front())) {
            const auto number = parseNumber<std::int64_t>(word);
            require(number.has_value());
            return *number;
        }
        // "batch-size" is no subtraction. Refusing it makes `Int::named` take it for one name.
        require(m_rest.size() < 2 || m_rest[0] != '-' || isDigit(m_rest[1]) || !isNameCharacter(m_rest[1]));
        return take("(") ? parseCall(word) : numberOf({.text = std::string(word)});
    }

    Int parseCall(std::string_view function) {
        const bool least = function == "min" || function == "Min";
        require(least || function == "max" || function == "Max");
        Int result = parseSum();
        while (take(",")) result = least ? minimum(result, parseSum()) : maximum(result, parseSum());
        require(take(")"));
        return result;
    }

    std::string_view m_rest;
};

} // namespace

Int Int::named(std::string_view text) {
    // Converters write these for sizes that have nothing to do with each other.
    if (text.empty() || text.starts_with('?') || text == "None" || text.size() > kLongestSizeText) return {};
    const std::optional<Int> parsed = ifKnown([&] { return FormulaParser(text).parseAll(); });
    if (!parsed) return numberOf({.text = std::string(text), .needsBrackets = true});
    return parsed->known() && parsed->value() < 0 ? Int() : *parsed;
}

bool Int::isFormula(std::string_view text) {
    return text.size() <= kLongestSizeText &&
           ifKnown([&] { return FormulaParser(text).parseAll().formula() != nullptr; }).value_or(false);
}

Int Int::anonymous(std::uint64_t id) {
    return numberOf({.text = "?" + std::to_string(id), .anonymous = true});
}

} // namespace netlens::shapes
