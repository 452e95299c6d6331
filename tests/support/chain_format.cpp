#include "tests/support/chain_format.h"

#include "tests/support/single_format.h"

#include <map>
#include <sstream>
#include <thread>

namespace netlens::test {
namespace {

class ChainFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& /*source*/) const override { return Match::Certain; }

    void read(const Source& source, LoadContext& /*context*/, ModelBuilder& builder) const override {
        while (chainReadsWait) std::this_thread::sleep_for(std::chrono::milliseconds(1));
        std::istringstream words{std::string(source.head())};
        std::map<std::string, TensorId> tensors;
        GraphId graph = kNone;
        ValueId last = kNone;
        for (std::string word; words >> word;) {
            if (word == "chain") {
                graph = builder.addGraph(word);
                last = builder.addValue("x");
                builder.graph(graph).inputs = {last};
                continue;
            }
            const Str weight = builder.intern(word + ".weight");
            if (!tensors.contains(word)) tensors[word] = builder.addTensor({.name = weight});
            Node node{.name = builder.intern(word), .op = builder.addOperator(nullptr, "step")};
            if (word.find('.') != std::string::npos) node.scope = builder.scopeAt(word.substr(0, word.find('.')), '.');
            node.inputs = {{"input", {last}}, {"weight", {builder.addWeight(weight, tensors[word])}}};
            last = builder.addValue(word + ".out");
            node.outputs = {{"output", {last}}};
            builder.addNode(graph, std::move(node));
        }
    }
};

} // namespace

const FormatRegistry& chainFormats() {
    return registryWithOnly<ChainFormat>();
}

} // namespace netlens::test
