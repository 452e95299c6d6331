#include "tests/support/chain_format.h"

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
                builder.graph(graph).inputs = {last = builder.addValue("x")};
                continue;
            }
            const Str weight = builder.intern(word + ".weight");
            if (!tensors.contains(word)) tensors[word] = builder.addTensor({.name = weight});
            Node node{.name = builder.intern(word), .op = builder.addOperator(nullptr, "step")};
            if (word.find('.') != std::string::npos) node.scope = builder.scopeAt(word.substr(0, word.find('.')), '.');
            node.inputs = {{"input", {last}}, {"weight", {builder.addWeight(weight, tensors[word])}}};
            node.outputs = {{"output", {last = builder.addValue(word + ".out")}}};
            builder.addNode(graph, std::move(node));
        }
    }
};

} // namespace

const FormatRegistry& chainFormats() {
    static const FormatRegistry formats = [] {
        FormatRegistry made;
        made.add(std::make_unique<ChainFormat>());
        return made;
    }();
    return formats;
}

} // namespace netlens::test
