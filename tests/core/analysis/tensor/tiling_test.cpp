#include "core/analysis/tensor/element_reader.h"
#include "core/analysis/tensor/npy.h"
#include "core/analysis/tensor/tiling.h"
#include "tests/support/comparing.h"
#include "tests/support/files.h"
#include "tests/support/tensors.h"

#include <gmock/gmock.h>

#include <atomic>
#include <cstring>

namespace netlens::test {
namespace {

/// Bytes in memory that count how they are read.
class CountedStore : public ByteStore {
public:
    CountedStore(std::string content, bool compressed) : m_content(std::move(content)), m_compressed(compressed) {}

    void read(std::uint64_t offset, std::span<char> out) const override {
        std::memcpy(out.data(), &m_content[offset], out.size());
        ++reads;
        bytes += out.size();
        const std::uint64_t lastEnd = m_end.exchange(offset + out.size());
        if (offset < lastEnd) ++backwardReads;
    }
    [[nodiscard]] std::uint64_t decodingCost(std::uint64_t end) const override { return m_compressed ? end : 0; }

    mutable std::atomic<std::uint64_t> reads = 0;
    mutable std::atomic<std::uint64_t> bytes = 0;
    mutable std::atomic<std::uint64_t> backwardReads = 0; ///< those that start before the end of the last read

private:
    std::string m_content;
    bool m_compressed;
    mutable std::atomic<std::uint64_t> m_end = 0;
};

constexpr std::int64_t kTiledRows = 4099;
constexpr std::int64_t kTiledColumns = 4201;

/// The same matrix of bytes, by rows or by columns.
const std::string& bytesOfMatrix(bool transposed) {
    static const std::array<std::string, 2> both = [] {
        std::array<std::string, 2> made;
        for (std::string& each : made) each.resize(kTiledRows * kTiledColumns);
        char* byRows = made[0].data();
        char* byColumns = made[1].data();
        for (std::int64_t row = 0; row < kTiledRows; ++row) {
            for (std::int64_t column = 0; column < kTiledColumns; ++column)
                byRows[row * kTiledColumns + column] = byColumns[column * kTiledRows + row] =
                    static_cast<char>((row * 7 + column * 3) % 101);
        }
        return made;
    }();
    return both[transposed ? 1 : 0];
}

struct CountedMatrix {
    CountedMatrix(bool transposed, bool compressed)
        : store(std::make_shared<CountedStore>(bytesOfMatrix(transposed), compressed)),
          tensor{.name = "w", .dtype = dtypeNamed("int8"), .shape = {kTiledRows, 1, kTiledColumns}} {
        tensor.data = {store, tensor.elementCount()};
        if (transposed) tensor.strides = {1, 5, kTiledRows};
    }

    std::shared_ptr<CountedStore> store;
    Tensor tensor;
};

TEST(Tiling, ReadsTensorsOfOtherStridesInLongPiecesAndCompressedOnesFromFrontToBack) {
    for (const auto& [first, second] : {std::pair(false, false), std::pair(false, true), std::pair(true, true)}) {
        const std::array matrices{CountedMatrix(false, first), CountedMatrix(true, second)};
        const Tiling tiling(std::array{matrices[0].tensor, matrices[1].tensor}, Tiling::Order::Any);
        std::uint64_t count = 0;
        for (std::uint64_t index = 0; index < tiling.count(); ++index) {
            std::array<std::string, 2> tiles;
            for (std::size_t side = 0; side < tiles.size(); ++side) {
                const ElementReader reader(tiling.tileOf(matrices[side].tensor, index));
                tiles[side].resize(reader.count());
                reader.read(0, tiles[side]);
            }
            ASSERT_TRUE(tiles[0] == tiles[1]);
            count += tiles[0].size();
        }
        EXPECT_EQ(count, kTiledRows * kTiledColumns);
        EXPECT_EQ(tiling.count() == 1, first && second);
        for (const CountedMatrix& matrix : matrices) {
            EXPECT_LE(matrix.store->bytes, 2 * count);
            EXPECT_LE(matrix.store->reads, count / 1500);
            if (matrix.tensor.data.decodingCost(1) > 0) {
                EXPECT_EQ(matrix.store->backwardReads, 0);
            }
        }
    }
}

TEST(Tiling, SavesATransposedTensorInRowMajorOrder) {
    for (const bool compressed : {false, true}) {
        const CountedMatrix matrix(true, compressed);
        const TemporaryFolder folder;
        const std::string path = folder.write("w.npy", "");
        Progress progress;
        writeNpy(matrix.tensor, path, progress);
        EXPECT_TRUE(readFile(path).ends_with(bytesOfMatrix(false)));
        EXPECT_LE(matrix.store->bytes, (compressed ? 1 : 2) * matrix.tensor.elementCount());
    }
}

TEST(Tiling, LetsAComparisonFindOneElementInTheLastTile) {
    const CountedMatrix transposed(true, false);
    Tensor changed = CountedMatrix(false, false).tensor;
    std::string bytes = bytesOfMatrix(false);
    bytes.back() = static_cast<char>(bytes.back() + 3);
    changed.data = Bytes::owning(std::move(bytes));
    const compare::Comparison comparison = compared(modelOf({transposed.tensor}), modelOf({changed}));
    const compare::WeightFigures figures = comparison.differences.at(0).figures.value_or(compare::WeightFigures());
    EXPECT_EQ(figures.differing, 1);
    EXPECT_EQ(figures.largest, 3);
}

} // namespace
} // namespace netlens::test
