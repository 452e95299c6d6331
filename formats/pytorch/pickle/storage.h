#pragma once

#include "core/io/archive.h"
#include "core/model/tensor.h"
#include "formats/pytorch/pickle/pickle.h"

#include <map>

namespace netlens::pickle {

/// Where the bytes of a pickle's tensors are.
struct Storages {
    /// A whole storage by its key; missing if there is none.
    std::function<Bytes(const std::string& key)> find;
    bool bigEndian = false;
    /// Whole tensors by their keys, for the tar form, in which a persistent id names a tensor and not a storage.
    std::map<std::string, Tensor, std::less<>> described;
};

/// The entries of a PyTorch zip below `folder` ("data/"). `archive` must outlive the result.
[[nodiscard]] Storages storagesIn(const Archive& archive, std::string folder);

/// What the "byteorder" entry of a PyTorch zip says.
[[nodiscard]] bool isBigEndian(const Archive& archive);

/// The element type of "torch.FloatStorage", "torch.cuda.HalfTensor" and their kin; bytes for an untyped storage.
/// Has no name for any other class.
[[nodiscard]] DType dtypeOfClass(std::string_view className);

/// A storage's key, which may be an integer, as text.
[[nodiscard]] std::string storageKey(Value key);

/// `count` elements from `offset` on, or as many of them as are there.
[[nodiscard]] Bytes elementRange(const Bytes& storage, DType dtype, std::uint64_t offset, std::uint64_t count);

/// The bytes of a storage that is written as an element count and the elements, at the start of `rest`, which moves
/// past it. Throws `Error` if it is cut short.
[[nodiscard]] Bytes takeCountedStorage(Bytes& rest, DType dtype);

/// The pickle at the start of `rest`, which moves past it. Its globals are added to `globals`.
[[nodiscard]] Pickle takePickle(Bytes& rest, const Progress& progress, std::set<Global>& globals);

/// A pickle with its storages.
struct Stream {
    Pickle content;
    Storages storages;
    /// The globals of all its pickles: `torch.load` also runs the pickles before and after the content.
    std::set<Global> globals;
    Bytes rest; ///< what follows it in the file
};

[[nodiscard]] bool startsLikeStream(std::string_view head);
/// What `torch.save` wrote before version 1.6: pickles, then storages. Throws `Error` if it is truncated or damaged.
[[nodiscard]] Stream readStream(Bytes bytes, const Progress& progress);

} // namespace netlens::pickle
