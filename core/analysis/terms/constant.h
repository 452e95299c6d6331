#pragma once

#include "core/analysis/terms/approximate.h"
#include "core/analysis/terms/view.h"
#include "core/base/progress.h"
#include "core/operations/operation.h"

#include <mutex>

// Tensors that depend on no input: weights, and what a graph makes of them. Making one reads no large weight. Whatever
// reads is safe on several threads, and throws `Error` if a file fails. The rest throws `shapes::Undecided`.
namespace netlens::terms {

using ops::Function;
using Numbers = std::vector<Approximate>;

/// The most elements that are ever worked out at once.
constexpr std::int64_t kLargestTable = std::int64_t{1} << 22U;

struct Elements;

struct Constant {
    std::shared_ptr<const Elements> elements;
    View view;
};

/// What a constant is made from.
struct Origin {
    std::vector<TensorId> weights; ///< in the order of the operands
    std::uint64_t storedElements = 0;
    std::uint16_t floatBits = 0; ///< of its narrowest weight of real numbers; 0 if it has none
    bool quantized = false;
    bool stepUnknown = false; ///< it is quantized, and the bounds of its numbers do not say how finely
    bool blocked = false;
    bool unreadable = false;

    void add(const Origin& other);
};

struct Elements {
    enum class Kind : std::uint8_t {
        Stored,
        Table,
        Function,    ///< of each element of its operands; `Function::Other` copies
        Dequantized, ///< of codes, zero points and scales
    };

    Kind kind = Kind::Table;
    Tensor tensor; ///< of `Stored`. Its own shape and strides are not used
    Function function = Function::Other;
    bool whole = false; ///< whether the function's results are cut to whole numbers
    std::vector<Constant> operands;
    std::size_t size = 1;  ///< of the expression that it is
    std::uint64_t key = 0; ///< equal only if the numbers are
    Origin origin;
    mutable Numbers table; ///< also the results of a function, once a view that strides cannot follow needs them
    mutable std::once_flag tabulated;
};

[[nodiscard]] Constant scalarConstant(Approximate number);
[[nodiscard]] Constant tableConstant(Extents shape, Numbers numbers, Origin origin = {});
/// The real numbers that a stored value or tensor stands for, in the shape that its author gave it.
[[nodiscard]] Constant storedConstant(const Model& model, ValueId value);
[[nodiscard]] Constant tensorConstant(const Model& model, TensorId tensor);
/// The operands of these two are broadcast to the first's shape.
[[nodiscard]] Constant dequantize(const Constant& codes, const Constant& zeroPoints, const Constant& scales);
[[nodiscard]] Constant apply(Function function, std::vector<Constant> operands, bool whole = false);

[[nodiscard]] Constant viewed(const Constant& constant, const View& outer);
/// One number for each equal run along `axis` of a tensor that has `shape`, spread over that tensor.
[[nodiscard]] Constant spreadAlong(const Constant& numbers, std::size_t axis, const Extents& shape);

[[nodiscard]] std::uint64_t keyOf(const Constant& constant);
[[nodiscard]] std::uint64_t keyOf(const View& view);
/// The views that it takes of what is stored or tabulated.
[[nodiscard]] std::vector<Constant> leavesOf(const Constant& constant);
/// The positions of constants of one size, without those that only repeat others in all of them.
[[nodiscard]] View distinctPositions(std::span<const Constant> constants);

[[nodiscard]] Numbers read(const Constant& constant, std::int64_t first, std::int64_t count);
/// Throws `Undecided` if they are too many, or cannot be read.
[[nodiscard]] Numbers readAll(const Constant& constant);
/// The number that it is, if it only repeats one element.
[[nodiscard]] std::optional<Approximate> scalarOf(const Constant& constant);
/// Visits the numbers of two constants of one size in small blocks, in no particular order.
void readTogether(const std::array<Constant, 2>& constants, const Progress& progress,
                  const std::function<void(std::span<const Approximate>, std::span<const Approximate>)>& visit);
/// Of two views of stored tensors, which have one size and one type.
[[nodiscard]] bool haveEqualBytes(const std::array<Constant, 2>& constants, const Progress& progress);

/// The view that a tensor takes of its bytes. `ElementReader` must find its strides valid.
[[nodiscard]] View viewOf(const Tensor& tensor);
/// The elements of a view of a stored tensor, in row-major order but not in its shape.
[[nodiscard]] Tensor tensorOf(const Constant& constant);
/// As float64, which is worked out as it is read.
[[nodiscard]] Tensor realTensorOf(const Constant& constant);

} // namespace netlens::terms
