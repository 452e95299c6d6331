#include "app/formats.h"
#include "core/analysis/tensor/element_reader.h"
#include "core/base/error.h"
#include "formats/etdump/dump.h"
#include "tests/support/bytes.h"
#include "tests/support/files.h"
#include "tests/support/queries.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

namespace netlens::etdump {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Writes dumps for a program whose instructions are a delegate, erf, a delegate, cumsum, argmax and a delegate.
class EtDump : public testing::Test {
protected:
    void time(const char* name, int instruction, std::uint64_t milliseconds, const char* delegateName = nullptr) {
        const auto timing =
            fb::CreateTimingDirect(m_builder, name, 0, instruction, -1, delegateName, 7, 7 + milliseconds * 1'000'000);
        m_events.push_back(fb::CreateEvent(m_builder, timing));
    }
    /// Logs floats that count up from `first`.
    void log(int instruction, const std::vector<std::int64_t>& shape, float first, bool isOutput = false) {
        constexpr std::int8_t kFloat = 6;
        const std::vector<std::int64_t> strides{shape.back(), 1};
        const auto tensor = fb::CreateTensorDirect(m_builder, kFloat, &shape, &strides, std::ssize(buffer));
        const auto value = fb::CreateValue(m_builder, tensor, 0, isOutput ? fb::CreateFlag(m_builder, true) : 0);
        m_events.push_back(fb::CreateEvent(m_builder, 0, fb::CreateLogging(m_builder, 0, instruction, value)));
        std::vector<float> numbers(shape.front() * shape.back());
        std::iota(numbers.begin(), numbers.end(), first);
        buffer += test::rawBytes(numbers);
    }
    void endRun() {
        m_runs.push_back(fb::CreateRunDirect(m_builder, "Execute", &m_events));
        m_events.clear();
    }
    std::string finish() {
        endRun();
        m_builder.FinishSizePrefixed(fb::CreateRootDirect(m_builder, 0, &m_runs), "ED00");
        return {reinterpret_cast<const char*>(m_builder.GetBufferPointer()), m_builder.GetSize()};
    }
    ProfileMatch match(const std::string& content) {
        return matchLikeliestGraph(*readTimes(Dump(Bytes::owning(content))), *model, progress);
    }
    Recording read(const std::string& path) { return readRecording(path, *model, allFormats(), progress); }
    [[nodiscard]] double firstNumber(const Recording& recording, const char* value) const {
        const TensorId tensor = recording.tensorOf(*model, test::valueNamed(*model, value));
        return tensor == kNone ? NAN : ElementReader(recording.arrays->tensors[tensor]).numbers(0, 1).front();
    }

    std::shared_ptr<const Model> model = test::loadData("executorch/et060_xnnpack_partial.pte");
    std::string buffer;
    test::TemporaryFolder folder;
    Progress progress;

private:
    flatbuffers::FlatBufferBuilder m_builder;
    std::vector<flatbuffers::Offset<fb::Event>> m_events;
    std::vector<flatbuffers::Offset<fb::Run>> m_runs;
};

TEST_F(EtDump, TimesGoToTheirInstructionsOnce) {
    time("Method::init", 0, 500);
    for (const std::uint64_t call : {2, 4}) {
        endRun();
        time(nullptr, 0, 5, "Fully Connected #1");
        time("DELEGATE_CALL", 0, 6);
        time("native_call_erf.out", 1, 1);
        time("OPERATOR_CALL", 1, call);
        time("Method::execute", 0, 20);
    }
    const ProfileMatch found = match(finish());
    EXPECT_EQ(found.runs, 2U);
    EXPECT_EQ(found.nodes[nodeOfInstruction(*model, found.graph, 0)], 6);
    EXPECT_EQ(found.nodes[model->values[test::valueNamed(*model, "%2")].producer], 3);
    EXPECT_EQ(totalsOfScopes(found, *model).back(), 9);
    EXPECT_EQ(found.unmatched.at(0).name, "DELEGATE_CALL #0: Fully Connected #1");
}

TEST_F(EtDump, AnotherProgramsTimesAreNotPlaced) {
    time("DELEGATE_CALL", 0, 6);
    time("native_call_relu.out", 1, 1);
    EXPECT_EQ(match(finish()).matched, 0U);
}

TEST_F(EtDump, LoggedTensorsGoToResultsAndToADelegatesArguments) {
    log(0, {2, 8}, 100);
    log(0, {2, 12}, 200);
    log(1, {2, 12}, 300);
    log(0, {2, 3}, 400, true);
    endRun();
    log(1, {2, 12}, 999);
    const std::string dump = folder.write("run.etdp", finish());
    EXPECT_THAT([&] { read(dump); }, ThrowsMessage<Error>(HasSubstr("as run.bin")));

    folder.write("debug_output.bin", buffer);
    const Recording recording = read(dump);
    EXPECT_EQ(recording.matched, 4U);
    EXPECT_EQ(firstNumber(recording, "input_0"), 100);
    EXPECT_EQ(firstNumber(recording, "%1"), 200);
    EXPECT_EQ(firstNumber(recording, "%2"), 300);
    EXPECT_EQ(firstNumber(recording, "output_0"), 400);

    // One buffer cannot be that of two dumps.
    folder.write("other.etdp", test::readFile(dump));
    EXPECT_THAT([&] { read(dump); }, ThrowsMessage<Error>(HasSubstr("as run.bin")));
    folder.write("run.bin", buffer.substr(0, 70));
    EXPECT_THAT([&] { read(dump); }, ThrowsMessage<Error>(HasSubstr("too short")));
    folder.write("run.bin", buffer);
    model = test::loadData("executorch/et141_channels_last.pte");
    EXPECT_THAT([&] { read(dump); }, ThrowsMessage<Error>(HasSubstr("another program")));
}

TEST_F(EtDump, ADamagedDumpIsRefusedOrRead) {
    time("OPERATOR_CALL", 1, 2);
    log(1, {2, 12}, 0);
    const std::string dump = finish();
    folder.write("run.bin", buffer);
    std::size_t refused = 0;
    for (std::size_t at = 0; at < dump.size(); ++at) {
        std::string damaged = dump;
        damaged[at] = static_cast<char>(~damaged[at]);
        try {
            EXPECT_LE(match(damaged).matched, 1U);
            EXPECT_EQ(read(folder.write("run.etdp", damaged)).matched, 1U);
        } catch (const Error&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 0U);
}

} // namespace
} // namespace netlens::etdump
