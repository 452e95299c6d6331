#include "app/formats.h"
#include "formats/etdump/dump.h"
#include "tests/support/files.h"

#include <gtest/gtest.h>

namespace netlens::etdump {
namespace {

/// Writes one block of events for a program whose instruction 0 is a delegate, and whose instruction 1 is erf.
class EtDumpRepeats : public testing::Test {
protected:
    /// Logs a float32 matrix of two rows.
    void logTensor(int instruction, std::int64_t columns, bool isOutput = false) {
        constexpr std::int8_t kFloat = 6;
        const std::vector<std::int64_t> shape{2, columns};
        const std::vector<std::int64_t> strides{columns, 1};
        const auto tensor = fb::CreateTensorDirect(m_builder, kFloat, &shape, &strides, 0);
        logValue(instruction, fb::CreateValue(m_builder, tensor, 0, isOutput ? fb::CreateFlag(m_builder, true) : 0));
    }
    /// The runtime logs it under instruction 0, and not as an output.
    void logOutputThatIsNoTensor() { logValue(0, fb::CreateValue(m_builder)); }
    void logInstructions() {
        logTensor(0, 8);
        logTensor(0, 12);
        logTensor(1, 12);
    }

    Recording read() {
        const std::vector runs{fb::CreateRunDirect(m_builder, "Execute", &m_events)};
        m_builder.FinishSizePrefixed(fb::CreateRootDirect(m_builder, 0, &runs), "ED00");
        m_folder.write("run.bin", std::string(sizeof(float) * 2 * 12, '\0'));
        const std::string dump = m_folder.write(
            "run.etdp", {reinterpret_cast<const char*>(m_builder.GetBufferPointer()), m_builder.GetSize()});
        return readRecording(dump, *m_model, allFormats(), m_progress);
    }

private:
    void logValue(int instruction, flatbuffers::Offset<fb::Value> value) {
        m_events.push_back(fb::CreateEvent(m_builder, 0, fb::CreateLogging(m_builder, 0, instruction, value)));
    }

    std::shared_ptr<const Model> m_model = test::loadData("executorch/et060_xnnpack_partial.pte");
    test::TemporaryFolder m_folder;
    Progress m_progress;
    flatbuffers::FlatBufferBuilder m_builder;
    std::vector<flatbuffers::Offset<fb::Event>> m_events;
};

TEST_F(EtDumpRepeats, OnlyTheFirstRoundOfALoopCounts) {
    for (int round = 0; round < 10; ++round) logInstructions();
    logTensor(0, 3, true);
    const Recording recording = read();
    EXPECT_EQ(recording.names, 4U);
    EXPECT_EQ(recording.matched, 4U);
}

TEST_F(EtDumpRepeats, OnlyTheFirstExecutionInABlockCounts) {
    for (int execution = 0; execution < 10; ++execution) {
        logInstructions();
        logTensor(0, 3, true);
    }
    const Recording recording = read();
    EXPECT_EQ(recording.names, 4U);
    EXPECT_EQ(recording.matched, 4U);
}

TEST_F(EtDumpRepeats, AnOutputThatIsNoTensorDoesNotEndTheOutputs) {
    logInstructions();
    logTensor(0, 3, true);
    logOutputThatIsNoTensor();
    logTensor(0, 3, true);
    EXPECT_EQ(read().names, 5U);
}

} // namespace
} // namespace netlens::etdump
