#include "tests/support/torch_program.h"

#include "core/base/hash.h"
#include "core/model/builder.h"
#include "formats/pytorch/operators/catalog.h"
#include "tests/support/bytes.h"

#include <cmath>
#include <iterator>
#include <map>
#include <random>
#include <sstream>

namespace netlens::test {
namespace {

class ProgramReader {
public:
    explicit ProgramReader(bool withNumbers) : m_withNumbers(withNumbers) {}

    std::shared_ptr<const Model> read(const std::string& text) && {
        std::istringstream lines(text);
        for (std::string line; std::getline(lines, line);) {
            std::istringstream stream(line);
            const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
            if (words.empty()) continue;
            if (words[0] == "return") {
                for (const std::string& name : std::span(words).subspan(1))
                    m_builder.graph(m_graph).outputs.push_back(m_values.at(name));
            } else if (words.at(2) == "input" || words[2] == "ids" || words[2] == "weight") {
                declare(words);
            } else {
                addCall(words);
            }
        }
        return std::move(m_builder).finish();
    }

private:
    static std::vector<std::string> itemsOf(const std::string& text) {
        std::istringstream stream(text.starts_with('[') ? text.substr(1, text.size() - 2) : text);
        std::vector<std::string> items;
        for (std::string item; std::getline(stream, item, ',');) items.push_back(item);
        return items;
    }

    static Bytes numbersFor(const std::string& name, std::uint64_t count) {
        std::mt19937 random(hashBytes(name));
        std::vector<float> numbers(count);
        for (float& number : numbers) number = 0.25F + static_cast<float>(random() % 4096) / 4096;
        return Bytes::owning(rawBytes(numbers));
    }

    void declare(const std::vector<std::string>& words) {
        std::vector<std::int64_t> sizes;
        for (const std::string& size : std::span(words).subspan(3)) sizes.push_back(std::stoll(size));
        const DType dtype = dtypeNamed(words[2] == "ids" ? Str("int64") : Str("float32"));
        ValueId& value = m_values[words[0]];
        if (words[2] == "weight") {
            Tensor tensor{m_builder.intern(words[0]), dtype, sizes};
            if (m_withNumbers) tensor.data = numbersFor(words[0], tensor.elementCount());
            value = m_builder.addWeight(words[0], m_builder.addTensor(std::move(tensor)));
        } else {
            value = m_builder.addValue(words[0], m_builder.addType({dtype, shapeOf(sizes)}));
            m_builder.graph(m_graph).inputs.push_back(value);
        }
    }

    Datum literalOf(const std::string& text) {
        if (text == "True" || text == "False") return text == "True";
        if (text == "-inf") return -HUGE_VAL;
        if (text.find_first_not_of("-0123456789") == std::string::npos)
            return static_cast<std::int64_t>(std::stoll(text));
        if (text != "e" && text.find_first_not_of("-0123456789.e") == std::string::npos) return std::stod(text);
        return m_builder.intern(text);
    }

    void addArgument(Node& node, Str name, const std::string& text) {
        Port port{name};
        DatumList literals;
        for (const std::string& item : text.starts_with('[') ? itemsOf(text) : std::vector{text}) {
            if (m_values.contains(item)) port.values.push_back(m_values[item]);
            literals.push_back(literalOf(item));
        }
        if (port.values.size() < literals.size() || literals.empty())
            node.attributes.emplace_back(name, text.starts_with('[') ? Datum(literals) : literals.front());
        if (!port.values.empty()) node.inputs.push_back(std::move(port));
    }

    void addCall(const std::vector<std::string>& words) {
        const bool hasNamespace = words[2].find("::") != std::string::npos;
        Node node{.name = m_builder.intern(words[0]),
                  .op = m_builder.addOperator(torch::operatorInfo, (hasNamespace ? "" : "aten::") + words[2]),
                  .outputs = {{"output"}}};
        for (const std::string& word : std::span(words).subspan(3)) {
            const std::size_t equals = word.find('=');
            if (word.starts_with('@')) {
                node.scope = m_builder.scopeAt(word.substr(1), '.');
            } else {
                addArgument(node, m_builder.intern(word.substr(0, equals)), word.substr(equals + 1));
            }
        }
        for (const std::string& name : itemsOf(words[0])) {
            m_values[name] = m_builder.addValue(name);
            node.outputs[0].values.push_back(m_values[name]);
        }
        m_builder.addNode(m_graph, std::move(node));
    }

    bool m_withNumbers;
    ModelBuilder m_builder;
    GraphId m_graph = m_builder.addGraph("forward");
    std::map<std::string, ValueId> m_values;
};

} // namespace

std::shared_ptr<const Model> torchProgram(const std::string& text, bool withNumbers) {
    return ProgramReader(withNumbers).read(text);
}

} // namespace netlens::test
