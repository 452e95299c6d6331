#include "core/model/describe.h"

#include "core/base/text.h"
#include "core/base/words.h"

namespace netlens {
namespace {

/// Whether a formula has an operator outside all brackets.
bool needsBrackets(std::string_view formula) {
    int depth = 0;
    for (const char character : formula) {
        depth += character == '(' ? 1 : character == ')' ? -1 : 0;
        if (depth == 0 && (character == ' ' || character == '+' || character == '*' || character == '/')) return true;
    }
    return false;
}

/// Unless the separator is a comma, a dimension that is a formula is put in brackets: "2×(s0 + 1)".
std::string joinDims(const Shape& shape, std::string_view separator) {
    std::string text;
    for (const Dim& dim : shape) {
        if (!text.empty()) text += separator;
        const bool brackets = separator != "," && shape.size() > 1 && needsBrackets(dim.symbol);
        text += brackets ? "(" : "";
        text += !dim.symbol.empty() ? printable(dim.symbol) : dim.size < 0 ? "?" : std::to_string(dim.size);
        text += brackets ? ")" : "";
    }
    return text;
}

/// Stops soon after `limit` bytes, so that a huge list costs no more than a short one.
struct DatumPrinter {
    const Model& model;
    std::size_t limit;
    std::string text;
    int depth = 0;

    void print(const Datum& datum) { std::visit(*this, static_cast<const Datum::variant&>(datum)); }
    void print(const Attribute& attribute) {
        text.append(attribute.isLabel ? attribute.displayName() : std::string(attribute.name.substr(0, limit)))
            .append(": ");
        print(attribute.value);
    }

    template <typename Items>
    void printAll(char open, const Items& items, char close) {
        text += open;
        ++depth;
        for (const auto& item : items) {
            if (text.size() > limit) break;
            if (&item != items.data()) text += ", ";
            print(item);
        }
        --depth;
        text += close;
    }

    template <typename Real>
    void printReal(Real number) {
        const std::string digits = fmt::format("{}", number);
        text += digits;
        if (digits.find_first_of(".en") == std::string::npos) text += ".0";
    }

    void operator()(std::monostate) { text += "None"; }
    void operator()(bool flag) { text += flag ? "True" : "False"; }
    void operator()(std::int64_t number) { text += std::to_string(number); }
    void operator()(float number) { printReal(number); }
    void operator()(double number) { printReal(number); }
    void operator()(ByteCount size) { text += formatBytes(size.bytes); }
    void operator()(const OpaqueBytes& bytes) { text += formatBytes(bytes.content->size()); }
    void operator()(Omitted) { text += "…"; }
    void operator()(TensorRef tensor) { text += describeType(model.tensors[tensor.id]); }
    void operator()(const DatumList& list) { printAll('[', list, ']'); }
    void operator()(const Attributes& record) { printAll('{', record, '}'); }
    void operator()(Str string) {
        const std::string_view quote = depth > 0 || string.empty() ? "\"" : "";
        text.append(quote).append(string.substr(0, limit)).append(quote);
    }
};

} // namespace

std::string describeShape(const Shape& shape) {
    return shape.empty() ? Text::tr("scalar") : joinDims(shape, "×");
}

std::string describeType(const Type& type) {
    if (!type.other.empty()) return printable(type.other);
    std::string text = printable(type.dtype.name);
    if (type.shape) text.append("[").append(joinDims(*type.shape, ",")).append("]");
    if (!type.layout.empty()) text.append(" ").append(printable(type.layout));
    return type.inferred ? Text::tr("{} (inferred)", text) : text;
}

std::string describeType(const Tensor& tensor) {
    return describeType(Type{tensor.dtype, shapeOf(tensor.shape)});
}

std::string describeDatum(const Model& model, const Datum& datum, std::size_t limit) {
    // `limit` is in characters, and the printer counts bytes of UTF-8.
    constexpr std::size_t kLongestCharacter = 4;
    DatumPrinter printer{model, limit < SIZE_MAX / 8 ? (limit + 1) * kLongestCharacter : limit};
    printer.print(datum);
    return elided(printer.text, limit);
}

std::string_view shortOperatorName(std::string_view name) {
    const std::size_t colons = name.rfind("::");
    return colons == std::string_view::npos || colons + 2 == name.size() ? name : name.substr(colons + 2);
}

std::string describeCategory(Category category) {
    switch (category) {
    case Category::Layer: return Text::tr("Layer");
    case Category::Attention: return Text::tr("Attention");
    case Category::Activation: return Text::tr("Activation");
    case Category::Normalization: return Text::tr("Normalization");
    case Category::Pooling: return Text::tr("Pooling");
    case Category::Embedding: return Text::tr("Embedding");
    case Category::Arithmetic: return Text::tr("Arithmetic");
    case Category::Reduction: return Text::tr("Reduction");
    case Category::Shape: return Text::tr("Shape");
    case Category::Tensor: return Text::tr("Tensor");
    case Category::Quantization: return Text::tr("Quantization");
    case Category::Dropout: return Text::tr("Dropout");
    case Category::Control: return Text::tr("Control flow");
    case Category::Delegate: return Text::tr("Delegate");
    case Category::Bookkeeping: return Text::tr("Bookkeeping");
    case Category::Other: break;
    }
    return Text::tr("Other");
}

std::string dottedPath(std::string_view path) {
    std::string dotted;
    for (std::string_view outer; !path.empty();) {
        const std::string_view name = takeUntil(path, '/');
        const bool repeats = !outer.empty() && name.starts_with(outer) && name.substr(outer.size()).starts_with('.');
        if (!repeats && !dotted.empty()) dotted += '.';
        dotted += name.substr(repeats ? outer.size() : 0);
        outer = name;
    }
    return dotted;
}

} // namespace netlens
