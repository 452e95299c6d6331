#pragma once

#include "core/base/bytes.h"
#include "core/model/attribute.h"
#include "core/model/dtype.h"

#include <optional>

namespace netlens {

/// real = (stored - zero point) * scale
struct Quantization {
    double scale = 1;
    std::int64_t zeroPoint = 0;
    /// Where set, these replace the two numbers above with one for each index along `axis`, or, with a `groupSize`,
    /// one for each run of that many elements in row-major order.
    TensorId scales = kNone;
    TensorId zeroPoints = kNone;
    std::int32_t axis = 0;
    std::int64_t groupSize = 0;
};

/// The tensors that hold a sparse tensor's content, as PyTorch lays them out.
struct SparseParts {
    enum class Layout : std::uint8_t { Coo, Csr, Csc, Bsr, Bsc };
    Layout layout = Layout::Coo;
    TensorId values = kNone;
    TensorId indices = kNone;    ///< COO: [sparse dimensions, entries]; else the plain indices
    TensorId compressed = kNone; ///< all but COO
};

struct Origin;

/// A stored tensor: a description and where its bytes are. Readers need not check that the bytes suffice; whoever
/// reads elements does.
struct Tensor {
    enum class Role : std::uint8_t {
        Parameter, ///< counts as parameters; also for formats that do not tell weights apart
        Buffer,    ///< state and constants: counts as bytes only
        Part,      ///< belongs to another tensor (its scales, its indices): not listed by itself
        Example,   ///< a sample input or expected output: not a weight
    };

    Str name;
    DType dtype;
    std::vector<std::int64_t> shape;
    std::vector<std::int64_t> strides;        ///< in elements; empty means row-major
    std::int64_t offset = 0;                  ///< of the first element in `data`, in elements
    Bytes data;                               ///< `missing()` if the file does not hold readable elements
    std::optional<std::uint64_t> encodedSize; ///< what it takes in the file, if `data` decodes that as it is read
    bool bigEndian = false;
    Role role = Role::Parameter;
    std::optional<Quantization> quantization;
    std::optional<SparseParts> sparse;
    /// For a tensor with no bytes of its own that stands for others, as a quantizer's subclass does for its codes and
    /// scales. The wrapped tensors are buffers, and wrap no others.
    std::vector<TensorId> wrapped;
    Attributes attributes; ///< what it means besides its elements, such as its strings. These are compared
    Attributes properties; ///< facts about it, which are not
    std::shared_ptr<const Origin> origin; ///< how it relates to another file's weights (origin.h); null for most
    bool isPacked = false;                ///< each element seems to pack several weights, in an unknown way

    /// Both saturate: a shape may claim more than 64 bits hold.
    [[nodiscard]] std::uint64_t elementCount() const;
    [[nodiscard]] std::uint64_t byteCount() const;
    /// What it takes in the file. That is `byteCount`, unless it is decoded as it is read.
    [[nodiscard]] std::uint64_t storedByteCount() const { return encodedSize.value_or(byteCount()); }
    /// The tensors of the role `Part` that hold its scales or its sparse content.
    [[nodiscard]] std::vector<TensorId> parts() const;
};

/// PyTorch's `float4_e2m1fn_x2` has two numbers in each element. Returns such a tensor with one number
/// in each element, as other formats describe it, and any other tensor unchanged.
[[nodiscard]] Tensor unpacked(Tensor tensor);

/// The warning for a tensor that is left out for having more than `limits::kRank` dimensions.
[[nodiscard]] std::string tooManyDimensions(std::string_view tensorName);

} // namespace netlens
