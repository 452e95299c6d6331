#pragma once

#include "formats/common/glossary/ports.h"
#include "formats/tensorflow/wiring.h"
#include "tf_saved.pb.h"

namespace netlens::tensorflow {

/// Makes the model's graphs from a GraphDef. Each call of a function gets a copy of its body.
class GraphReader {
public:
    explicit GraphReader(GraphFile& file);

    /// All nodes, as one graph whose outputs are what nothing reads.
    void readWhole(std::string_view name);
    /// The nodes between a signature's inputs and its outputs.
    void readSignature(std::string_view name, const pb::Signature& signature);

    /// Null if the library has none of that name.
    [[nodiscard]] const pb::Function* functionNamed(std::string_view name) const;
    [[nodiscard]] bool hasShownAllFunctions() const { return m_shown.size() == m_functions.size(); }

private:
    [[nodiscard]] std::vector<const pb::Node*> nodesNeededFor(const pb::Signature& signature, const Wiring::Given& fed);
    void addNodes(Wiring& wiring, GraphId graph);
    [[nodiscard]] Node makeNode(Wiring::Entry& entry);
    void addBodies(Node& node, Wiring::Entry& entry, std::span<const std::string_view> functions);
    /// Whether a copy of the body of this function may be added. If not, a warning says why.
    [[nodiscard]] bool mayOpen(std::string_view name);
    [[nodiscard]] GraphId readFunction(const pb::Function& function, std::span<const ValueId> operands, bool isLoop);
    [[nodiscard]] bool isPassedVariable(const pb::Function& function, std::size_t index, ValueId operand) const;

    GraphFile& m_file;
    ModelBuilder& m_builder;
    glossary::PortNamer m_ports;
    std::unordered_map<std::string_view, const pb::Function*> m_functions;
    std::unordered_set<const pb::Function*> m_shown;
    std::vector<const pb::Function*> m_calls; ///< those whose bodies are being read
    NodesByName m_topNodes;                   ///< made for the first signature
};

} // namespace netlens::tensorflow
