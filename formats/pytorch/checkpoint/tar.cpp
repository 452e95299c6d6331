#include "formats/pytorch/checkpoint/tar.h"

#include "core/base/limits.h"

namespace netlens::pytorch {
namespace {

class TarReader {
public:
    explicit TarReader(const Progress& progress) : m_progress(progress) {}

    pickle::Stream read(const Archive& archive) && {
        m_rest = archive.require("storages");
        readStorages();
        m_rest = archive.require("tensors");
        for (std::int64_t left = takeCount(); left > 0; --left) readTensor();
        m_rest = archive.require("pickle");
        pickle::Pickle content = take();
        return {std::move(content), {.described = std::move(m_described)}, std::move(m_globals)};
    }

private:
    pickle::Pickle take() { return pickle::takePickle(m_rest, m_progress, m_globals); }
    std::int64_t takeCount() { return take().root().integer().value_or(0); }

    std::int64_t takeSize() {
        const auto size = m_rest.number<std::int64_t>(0);
        if (size < 0) throwDamagedTar();
        m_rest = m_rest.from(sizeof size);
        return size;
    }

    [[noreturn]] static void throwDamagedTar() {
        throw Error(Text::tr("The file is damaged: its table of tensors cannot be read."));
    }

    void addStorage(pickle::Value key, DType dtype, const Bytes& bytes) {
        const auto count = static_cast<std::int64_t>(bytes.size() / ((dtype.bits + 7U) / 8));
        m_described[pickle::storageKey(key)] = {.dtype = dtype, .shape = {count}, .data = bytes};
    }

    [[nodiscard]] const Tensor& storage(pickle::Value key) const {
        const auto found = m_described.find(pickle::storageKey(key));
        if (found == m_described.end()) throwDamagedTar();
        return found->second;
    }

    void readStorages() {
        for (std::int64_t left = takeCount(); left > 0; --left) {
            const pickle::Pickle header = take(); // key, device, type
            const DType dtype = pickle::dtypeOfClass(header.root()[2].text());
            addStorage(header.root()[0], dtype, pickle::takeCountedStorage(m_rest, dtype));
        }
        const pickle::Pickle views = take();
        for (const pickle::Value view : views.root().items()) { // key, storage, offset, count
            const Tensor& whole = storage(view[1]);
            addStorage(view[0], whole.dtype,
                       pickle::elementRange(whole.data, whole.dtype, view[2].integer().value_or(0),
                                            view[3].integer().value_or(0)));
        }
    }

    void readTensor() {
        const pickle::Pickle header = take(); // key, storage, type
        Tensor tensor = storage(header.root()[1]);
        const auto rank = m_rest.number<std::uint32_t>(0);
        if (rank > limits::kRank) throwDamagedTar();
        m_rest = m_rest.from(sizeof(std::int64_t)); // the rank is padded to this size
        for (std::vector<std::int64_t>* sizes : {&tensor.shape, &tensor.strides}) {
            sizes->resize(rank);
            for (std::int64_t& size : *sizes) size = takeSize();
        }
        tensor.offset = takeSize();
        m_described[pickle::storageKey(header.root()[0])] = std::move(tensor);
    }

    const Progress& m_progress;
    Bytes m_rest;
    std::map<std::string, Tensor, std::less<>> m_described;
    std::set<pickle::Global> m_globals;
};

} // namespace

pickle::Stream readTarCheckpoint(const Archive& archive, const Progress& progress) {
    return TarReader(progress).read(archive);
}

} // namespace netlens::pytorch
