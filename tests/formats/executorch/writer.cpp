#include "tests/formats/executorch/writer.h"

namespace netlens::executorch {

int Writer::add(pte::Content kind, flatbuffers::Offset<void> content) {
    m_values.push_back(pte::CreateEValue(m_out, kind, content));
    return static_cast<int>(m_values.size()) - 1;
}

void Writer::add(pte::Action kind, flatbuffers::Offset<void> action) {
    m_instructions.push_back(pte::CreateInstruction(m_out, kind, action));
}

flatbuffers::Offset<pte::Blob> Writer::blob(const std::string& bytes) {
    m_out.ForceVectorAlignment(bytes.size(), 1, 16);
    return pte::CreateBlob(m_out,
                           m_out.CreateVector(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()));
}

int Writer::tensor(const TensorSpec& spec) {
    constexpr std::int8_t kFloat32 = 6;
    const auto place =
        spec.offset < 0 ? 0 : pte::CreateAllocation(m_out, 1, spec.offset & UINT32_MAX, spec.offset >> 32);
    const auto extra = spec.name.empty() ? 0 : pte::CreateTensorExtraDirect(m_out, 0, spec.name.c_str());
    return add(pte::Content::Tensor, pte::CreateTensorDirect(m_out, kFloat32, 0, &spec.sizes, nullptr, false, spec.data,
                                                             place, 0, pte::Dynamism::Static, extra)
                                         .Union());
}

int Writer::integer(std::int64_t value) {
    return add(pte::Content::Int, pte::CreateInt(m_out, value).Union());
}

int Writer::boolean(bool value) {
    return add(pte::Content::Bool, pte::CreateBool(m_out, value).Union());
}

int Writer::list(const Slots& tensors) {
    return add(pte::Content::TensorList, pte::CreateTensorListDirect(m_out, &tensors).Union());
}

void Writer::kernel(const std::string& name, const std::string& overload, const Slots& arguments) {
    m_operators.push_back(pte::CreateOperatorDirect(m_out, name.c_str(), overload.c_str()));
    add(pte::Action::Kernel, pte::CreateCallDirect(m_out, m_operators.size() - 1, &arguments).Union());
}

void Writer::delegate(const std::string& backend, const std::string& bytes, const Slots& arguments) {
    m_blobs.push_back(blob(bytes));
    const auto place = pte::CreateBlobReference(m_out, pte::BlobLocation::Inline, m_blobs.size() - 1);
    m_delegates.push_back(pte::CreateDelegateDirect(m_out, backend.c_str(), place));
    add(pte::Action::Delegate, pte::CreateCallDirect(m_out, m_delegates.size() - 1, &arguments).Union());
}

void Writer::move(int from, int to) {
    add(pte::Action::Move, pte::CreateMove(m_out, from, to).Union());
}

void Writer::jumpFalse(int condition, int destination) {
    add(pte::Action::JumpFalse, pte::CreateJumpFalse(m_out, condition, destination).Union());
}

void Writer::unknownInstruction() {
    add(static_cast<pte::Action>(99), pte::CreateNull(m_out).Union());
}

std::uint32_t Writer::inlineConstant(const std::string& bytes) {
    if (m_constants.empty()) m_constants.push_back(blob(""));
    m_constants.push_back(blob(bytes));
    return m_constants.size() - 1;
}

void Writer::constantSegment(std::uint64_t size, std::vector<std::uint64_t> offsets) {
    m_segments = {pte::CreateSegment(m_out, 0, size)};
    m_constantOffsets = std::move(offsets);
}

std::string Writer::finish(const Slots& inputs, const Slots& outputs, std::int64_t arenaSize) {
    const Tables<pte::Chain> chains{pte::CreateChainDirect(m_out, &m_instructions)};
    const std::vector<std::int64_t> arenas{0, arenaSize};
    const Tables<pte::ExecutionPlan> plans{pte::CreateExecutionPlanDirect(
        m_out, "forward", 0, &m_values, &inputs, &outputs, &chains, &m_operators, &m_delegates, &arenas)};
    const auto offsets = pte::CreateSegmentOffsetsDirect(m_out, 0, &m_constantOffsets);
    m_out.Finish(pte::CreateProgramDirect(m_out, 0, &plans, &m_constants, &m_blobs, &m_segments, offsets), "ET12");
    std::string file = contentOf(m_out);
    if (m_segments.empty()) return file;

    constexpr std::uint32_t kHeaderSize = 32;
    const std::uint32_t root = flatbuffers::ReadScalar<std::uint32_t>(m_out.GetBufferPointer()) + kHeaderSize;
    file.insert(8, "eh00" + bytesOf(kHeaderSize) + bytesOf<std::uint64_t>(file.size() + kHeaderSize) +
                       bytesOf(kSegmentBase) + bytesOf<std::uint64_t>(0));
    return file.replace(0, 4, bytesOf(root));
}

std::string contentOf(const flatbuffers::FlatBufferBuilder& builder) {
    return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

} // namespace netlens::executorch
