#pragma once

#include "formats/common/protobuf/binary_writer.h"
#include "formats/onnx/parts/stored_body.h"

#include <set>

namespace netlens::onnx {

using protobuf::BinaryWriter;

/// Copies nodes, weights and functions byte for byte. It rewrites only what would not hold in the new file: references
/// to external data and, for nodes taken out of a function, references to the call's attributes and omitted operands.
class Copier {
public:
    /// With a `dataName`, the content of external tensors goes to `data()`, for a file of that name. Without one, it is
    /// embedded in the copy.
    Copier(BinaryReader& file, const StoredFunctions& functions, const Origins& origins, std::string dataName)
        : m_file(file), m_functions(functions), m_origins(origins), m_dataName(std::move(dataName)) {}

    [[nodiscard]] BinaryWriter node(Range stored, const StoredBody& body);
    /// Renames the weight to `name`, by which the part reads it.
    [[nodiscard]] BinaryWriter weight(const StoredBody::Weight& stored, std::string_view name);
    /// The functions that the copied nodes call, directly or not, in the file's order.
    [[nodiscard]] std::vector<BinaryWriter> calledFunctions();

    [[nodiscard]] const BinaryWriter& data() const { return m_data; }

private:
    using Type = google::protobuf::Descriptor;

    /// `body` is null inside a function that is copied whole. `name` replaces that of the message, unless it is empty.
    BinaryWriter copy(Range stored, const Type& type, const StoredBody* body, std::string_view name = {});
    BinaryWriter copyTensor(Range stored, std::string_view name);
    void copyAttribute(Range stored, const StoredBody* body, BinaryWriter& node);
    void addContent(const Bytes& content, BinaryWriter& tensor);

    BinaryReader& m_file;
    const StoredFunctions& m_functions;
    const Origins& m_origins;
    std::string m_dataName;
    BinaryWriter m_data;
    std::vector<Range> m_called;
    std::set<std::uint64_t> m_calledOffsets;
    int m_depth = 0;
};

} // namespace netlens::onnx
