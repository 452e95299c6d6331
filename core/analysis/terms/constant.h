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

/// The most elements of a constant that are ever evaluated at once.
constexpr std::int64_t kLargestTable = std::int64_t{1} << 22U;

struct Elements;

struct Constant {
    std::shared_ptr<const Elements> elements;
    View view;
};

/// What a constant is made from.
struct Provenance {
    std::vector<TensorId> weights; ///< in the order of the operands
    std::uint64_t storedElements = 0;
    std::uint16_t floatBits = 0; ///< of its narrowest weight of real numbers; 0 if it has none
    bool quantized = false;
    bool stepUnknown = false; ///< it is quantized, and the bounds of its numbers do not say how finely
    bool blocked = false;
    bool unreadable = false;

    void add(const Provenance& other);
};

/// The numbers that a constant is a view of: a stored tensor, a table in memory, or an expression of other constants.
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
    bool integral = false; ///< whether the function's results are rounded towards zero
    std::vector<Constant> operands;
    std::size_t size = 1;  ///< how many nodes its expression has
    std::uint64_t key = 0; ///< equal only if the numbers are
    Provenance origin;
    /// Of `Table`. An expression caches its results here once it is read through a view that strides cannot describe.
    mutable Numbers table;
    mutable std::once_flag tabulated;
};

[[nodiscard]] Constant scalarConstant(Approximate number);
[[nodiscard]] Constant tableConstant(Extents shape, Numbers numbers, Provenance origin = {});
/// The real numbers that a stored value or tensor stands for, in the shape that its author gave it.
[[nodiscard]] Constant storedConstant(const Model& model, ValueId value);
[[nodiscard]] Constant tensorConstant(const Model& model, TensorId tensor);
/// The operands of these two are broadcast to the first's shape.
[[nodiscard]] Constant dequantize(const Constant& codes, const Constant& zeroPoints, const Constant& scales);
[[nodiscard]] Constant apply(Function function, std::vector<Constant> operands, bool integral = false);

[[nodiscard]] Constant viewed(const Constant& constant, const View& outer);
/// Broadcasts a list of numbers along `axis` of `shape`. If the axis is longer than the list, each number is repeated.
[[nodiscard]] Constant spreadAlong(const Constant& numbers, std::size_t axis, const Extents& shape);

[[nodiscard]] std::uint64_t keyOf(const Constant& constant);
[[nodiscard]] std::uint64_t keyOf(const View& view);
/// The leaves of the constant's expression, each viewed so that its elements line up with the constant's. An expression
/// for which strides cannot describe that counts as a leaf.
[[nodiscard]] std::vector<Constant> leavesOf(const Constant& constant);
/// For constants of one size: a view of their positions without the axes along which all of them are broadcast.
[[nodiscard]] View distinctPositions(std::span<const Constant> constants);

[[nodiscard]] Numbers read(const Constant& constant, std::int64_t first, std::int64_t count);
/// Throws `Undecided` if they are too many, or cannot be read.
[[nodiscard]] Numbers readAll(const Constant& constant);
/// The constant's value, if it is one number broadcast to its shape.
[[nodiscard]] std::optional<Approximate> scalarOf(const Constant& constant);
/// Visits the numbers of two constants of one size in small blocks, in no particular order.
void readTogether(const std::array<Constant, 2>& constants, const Progress& progress,
                  const std::function<void(std::span<const Approximate>, std::span<const Approximate>)>& visit);
/// Both must be views of stored tensors, with the same type and number of elements.
[[nodiscard]] bool haveEqualBytes(const std::array<Constant, 2>& constants, const Progress& progress);

/// The view that a tensor takes of its bytes. `ElementReader` must find its strides valid.
[[nodiscard]] View viewOf(const Tensor& tensor);
/// The elements of a view of a stored tensor, in row-major order but not in its shape.
[[nodiscard]] Tensor tensorOf(const Constant& constant);
/// The constant as a float64 tensor, which is evaluated as it is read.
[[nodiscard]] Tensor realTensorOf(const Constant& constant);

} // namespace netlens::terms
