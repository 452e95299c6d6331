#include "tests/formats/pytorch/script_support.h"
#include "tests/support/queries.h"

#include <gmock/gmock.h>

#include <random>

namespace netlens::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A module whose `forward` has these lines, which are not indented yet.
std::string forwardSource(std::string_view body, std::string_view parameters = "x: Tensor, n: int") {
    std::string source =
        fmt::format("class M(Module):\n  def forward(self: __torch__.M,\n    {}) -> Any:\n    ", parameters);
    for (const char c : body) source += c == '\n' ? std::string("\n    ") : std::string(1, c);
    return source + "\n";
}

std::string listingOfBody(std::string_view body) {
    const auto model = loadBytes(scriptArchive(forwardSource(body)));
    EXPECT_THAT(model->warnings, IsEmpty());
    return mainListing(*model);
}

TEST(ScriptLanguage, ChoosesOverloadsAndNamesArguments) {
    EXPECT_EQ(listingOfBody(R"(a = torch.add(x, x, alpha=2)
b = torch.add(a, -1e-05)
c = torch.to(b, 15, False, False, None)
return torch.view(c, [torch.add(n, 1), -1]))"),
              R"(a = add.Tensor(self=x, other=x, alpha=2)
b = add.Scalar(self=a, other=-1e-05)
c = to.dtype(self=b, dtype=bfloat16, non_blocking=False, copy=False)
add = add.int(a=n, b=1)
view = view(self=c, size=add, size=["add", -1])
-> view
)");
}

TEST(ScriptLanguage, TellsIntegersFromEnumsAndTensors) {
    const std::string source = forwardSource(R"(a = torch.ne(n, 2)
b = torch.ne(colour, __torch__.Colour.RED)
c = torch.ne(torch.values(sizes)[0], 2)
key, size, = torch.items(sizes)[0]
return (a, b, c, torch.ne(size, 2)))",
                                             "n: int, colour: __torch__.Colour, sizes: Dict[str, int]");
    const auto model = loadBytes(scriptArchive(source + "class Colour(Enum):\n  RED = 1\n"));
    std::vector<std::string> overloads;
    for (const Node* node : nodesWithOp(*model, "aten::ne")) overloads.emplace_back(model->operatorOf(*node).overload);
    EXPECT_THAT(overloads, ElementsAre("int", "enum", "int", "int"));
}

TEST(ScriptLanguage, UnwrapsANumberOnlyUntilItsTensorIsChanged) {
    for (const char* target : {"t", "torch.detach(t)"}) {
        const std::string listing = listingOfBody(fmt::format(R"(t = ops.prim.NumToTensor(n)
before = int(t)
_0 = torch.add_({}, x)
after = int(t)
return (before, after))",
                                                              target));
        EXPECT_THAT(listing, testing::EndsWith("after = Int.Tensor(a=t)\n-> n, after\n"));
    }
}

TEST(ScriptLanguage, ReadsLiterals) {
    const auto model = loadBytes(scriptArchive(forwardSource(
        R"(return ops.my.op("a\"\303\244\n", -inf, 10., 1.5-2.j, -9223372036854775808, torch.device("cuda:1"), {"k": (1,)}))")));
    const Node& node = firstNodeWithOp(*model, "my::op");
    EXPECT_EQ(*node.attributes[0].value.as<Str>(), "a\"ä\n");
    EXPECT_EQ(*node.attributes[1].value.as<double>(), -INFINITY);
    EXPECT_EQ(*node.attributes[2].value.as<double>(), 10.0);
    EXPECT_EQ(attributeText(*model, node.attributes, "3"), "1.5-2.j");
    EXPECT_EQ(*node.attributes[4].value.as<std::int64_t>(), INT64_MIN);
    EXPECT_EQ(attributeText(*model, node.attributes, "5"), "cuda:1");
    EXPECT_EQ(node.attributes[6].value.as<Attributes>()->at(0).name, "k");
    EXPECT_THAT(model->warnings, ElementsAre(HasSubstr("my::op")));
}

TEST(ScriptLanguage, ResolvesConstantsAndContainersWithoutNodes) {
    EXPECT_EQ(listingOfBody(R"(items = annotate(List[Tensor], [])
alias = items
_0 = torch.append(alias, x)
table = {"k": torch.floordiv(-7, 2)}
if torch.__and__(torch.__isnot__(x, None), torch.__contains__(table, "k")):
  _1 = torch.append(items, torch.neg(x))
else:
  _2 = torch.append(items, torch.abs(x))
left, right, = torch.chunk(torch.cat(items, table["k"]), torch.len(items))
left, right = right, left
return (left, right))"),
              R"(neg = neg(self=x)
cat = cat(tensors=x+neg, dim=-4)
left, right = chunk(self=cat, chunks=2)
-> right, left
)");
}

TEST(ScriptLanguage, ABranchThatRaisesIsOneBookkeepingNode) {
    const auto model = loadBytes(scriptArchive(forwardSource(R"(_0 = uninitialized(Tensor)
if torch.eq(torch.dim(x), 4):
  y = torch.relu(x)
else:
  ops.prim.RaiseException(torch.format("got {}", n), "builtins.ValueError")
  y = _0
return y)")));
    EXPECT_EQ(mainListing(*model), R"(dim = dim(self=x)
eq = eq.int(a=dim, b=4)
RaiseException(unless=eq, msg=got {})
y = relu(self=x)
-> y
)");
    for (const Node& node : model->nodes)
        EXPECT_EQ(model->operatorOf(node).info.category == Category::Bookkeeping, node.name != "y") << node.name;
}

TEST(ScriptLanguage, ALoopCarriesTheListThatItFills) {
    const auto model = loadBytes(scriptArchive(forwardSource(R"(outs = annotate(List[Tensor], [])
h = x
unused = 0
for i in range(n):
  h0 = torch.tanh(h)
  _0 = torch.append(outs, h0)
  h, unused = h0, torch.add(unused, 1)
return torch.stack(outs))")));
    EXPECT_EQ(mainListing(*model), R"(x.2, result = Loop(max_trip_count=n, initial=x+[])
  h0 = tanh(self=x.1)
  append = append.t(self=carried, el=h0)
  -> h0, append
stack = stack(tensors=result)
-> stack
)");
    EXPECT_EQ(model->values[valueNamed(*model, "x.1")].boundTo, valueNamed(*model, "x"));
}

TEST(ScriptLanguage, AnAttributeThatAnyMethodAssignsIsNoConstant) {
    const std::string source = forwardSource("return torch.mul(torch.add(x, self.calls), self.gain)") +
                               "  def count(self: __torch__.M) -> None:\n    self.calls = torch.add(self.calls, 1)\n";
    const auto model = loadBytes(scriptArchive(source, "Vcalls\nI0\nVgain\nI3\n"));
    EXPECT_EQ(mainListing(*model), R"(GetAttr = GetAttr(name=calls, saved=0)
add = add.Scalar(self=x, other=GetAttr)
mul = mul.Scalar(self=add, other=3)
-> mul
)");
    EXPECT_THAT(graphListing(*model, model->roots.at(1)), HasSubstr("SetAttr(value=add, name=calls)"));
}

TEST(ScriptLanguage, FollowsClassesForksAndContexts) {
    const std::string source = forwardSource(R"(box = __torch__.Box.__new__(__torch__.Box)
_0 = (box).__init__(x, )
def __forked_function():
  return (box).scaled()
future = fork(__forked_function)
with box:
  y = torch.wait(future)
return y)") + R"(class Box:
  def __init__(self: __torch__.Box, t: Tensor) -> None:
    self.t = t
  def scaled(self: __torch__.Box, by: float=1.5) -> Tensor:
    _1 = torch.mul(self.t, by)
    return _1
)";
    const auto model = loadBytes(scriptArchive(source));
    EXPECT_THAT(model->warnings, IsEmpty());
    ASSERT_EQ(model->nodes.size(), 1);
    EXPECT_THAT(mainListing(*model), HasSubstr("mul.Scalar(self=x, other=1.5)"));
    EXPECT_EQ(attributeText(*model, model->nodes[0].properties, "Code"), "_1 = torch.mul(self.t, by)");
    EXPECT_EQ(attributeText(*model, model->nodes[0].properties, "Source"), "__torch__.py:16");
}

TEST(ScriptLanguage, AWriteIntoAViewComesBeforeLaterReads) {
    const auto model = loadBytes(
        scriptArchive(forwardSource("_0 = torch.fill_(torch.select(torch.slice(x), 1, 0), 0)\nreturn torch.relu(x)")));
    const Node& relu = firstNodeWithOp(*model, "aten::relu");
    ASSERT_EQ(relu.controlInputs.size(), 1);
    EXPECT_EQ(model->operatorOf(model->nodes[relu.controlInputs[0]]).name, "aten::fill_");
}

TEST(ScriptLanguage, WhatCannotBeFollowedCostsOneNodeAndAWarning) {
    for (const char* line : {"y = x @ (n", "y = ^python(x)", "y = __torch__.gone(x)", "y = (self).forward(x, n)"}) {
        const auto model = loadBytes(scriptArchive(forwardSource(line + std::string("\nreturn torch.relu(y)"))));
        ASSERT_EQ(model->nodes.size(), 2) << line;
        EXPECT_EQ(model->warnings.size(), 1) << line;
        EXPECT_THAT(model->values[valueNamed(*model, "x")].consumers, ElementsAre(0)) << line;
        EXPECT_EQ(model->values[model->nodes[1].inputs[0].values[0]].producer, 0) << line;
    }
}

TEST(ScriptLanguage, LineEndsAndAByteOrderMarkChangeNothing) {
    const std::string clean = forwardSource("if torch.gt(n, 0):\n  x = torch.neg(x)\nelse:\n  pass\nreturn x");
    std::string saved = "\xEF\xBB\xBF";
    for (const char c : clean) saved += c == '\n' ? std::string(" \r\n\r\n") : std::string(1, c);
    EXPECT_EQ(mainListing(*loadBytes(scriptArchive(saved))), mainListing(*loadBytes(scriptArchive(clean))));
}

TEST(ScriptLanguage, RefusesCodeThatMultipliesOrNestsWithoutEnd) {
    std::string calls = forwardSource("return __torch__.f0(x)");
    std::string chain = calls;
    for (int level = 0; level < 2000; ++level) {
        const std::string next = fmt::format("__torch__.f{}", level + 1);
        if (level < 60) calls += fmt::format("def f{0}(x):\n  return {1}({1}(x))\n", level, next);
        chain += fmt::format("def f{}(x):\n  return {}(x)\n", level, next);
    }
    EXPECT_THAT(refusalOf(scriptArchive(calls + "def f60(x):\n  return x\n")), HasSubstr("steps"));
    EXPECT_THAT(refusalOf(scriptArchive(chain)), HasSubstr("levels deep"));
}

/// Writes a random program on three integers and works out its result at the same time.
class RandomProgram {
public:
    using State = std::array<std::int64_t, 3>;
    using Run = std::function<void(State&)>;

    explicit RandomProgram(unsigned seed) : m_random(seed) {}

    Run block(const std::string& indent, std::string& text) {
        std::vector<Run> parts;
        for (auto count = 1 + m_random() % 3; count > 0; --count) parts.push_back(statement(indent, text));
        return [parts](State& state) {
            for (const Run& part : parts) part(state);
        };
    }

private:
    Run statement(const std::string& indent, std::string& text) {
        const std::size_t a = m_random() % 3;
        const std::size_t b = m_random() % 3;
        const auto number = static_cast<std::int64_t>(m_random() % 4);
        switch (m_random() % (indent.size() < 6 ? 6 : 3)) {
        case 0: text += fmt::format("{}v{} = {}\n", indent, a, number); return [=](State& state) { state[a] = number; };
        case 1:
            text += fmt::format("{0}v{1}, v{2} = v{2}, v{1}\n", indent, a, b);
            return [=](State& state) { std::swap(state[a], state[b]); };
        case 2:
            text += fmt::format("{}v{} = torch.add(v{}, {})\n", indent, a, b, number);
            return [=](State& state) { state[a] = state[b] + number; };
        case 3:
            text += fmt::format("{}for _ in range({}):\n", indent, number);
            return [number, body = block(indent + "  ", text)](State& state) {
                for (std::int64_t round = 0; round < number; ++round) body(state);
            };
        default:
            text += fmt::format("{}if torch.lt(v{}, v{}):\n", indent, a, b);
            const Run then = block(indent + "  ", text);
            text += indent + "else:\n";
            return [a, b, then, otherwise = block(indent + "  ", text)](State& state) {
                (state[a] < state[b] ? then : otherwise)(state);
            };
        }
    }

    std::mt19937 m_random;
};

/// Runs the graph of a `RandomProgram`.
class IntegerMachine {
public:
    using Numbers = std::vector<std::int64_t>;

    explicit IntegerMachine(const Model& model) : m_model(model) {}

    Numbers run(GraphId id, const Numbers& inputs) {
        const Graph& graph = m_model.graphs[id];
        write(graph.inputs, inputs);
        for (const NodeId node : graph.nodes)
            write(m_model.nodes[node].outputs.at(0).values, resultsOf(m_model.nodes[node]));
        return read(graph.outputs);
    }

private:
    Numbers resultsOf(const Node& node) {
        const Str op = m_model.operatorOf(node).name;
        if (op == "prim::If") return run(node.subgraphs.at(argument(node, "condition").at(0) != 0 ? 0 : 1), {});
        if (op == "aten::add") return {argument(node, "a").at(0) + argument(node, "b").at(0)};
        if (op == "aten::lt") return {argument(node, "a").at(0) < argument(node, "b").at(0) ? 1 : 0};
        Numbers carried = argument(node, "initial");
        for (std::int64_t round = 0; round < argument(node, "max_trip_count").at(0); ++round) {
            carried.insert(carried.begin(), round);
            carried = run(node.subgraphs.at(0), carried);
        }
        return carried;
    }

    Numbers argument(const Node& node, std::string_view name) {
        for (const Port& port : node.inputs)
            if (port.name == name) return read(port.values);
        return {std::stoll(attributeText(m_model, node.attributes, name))};
    }

    Numbers read(std::span<const ValueId> values) {
        Numbers numbers;
        for (const ValueId value : values) {
            const auto& facts = m_model.values[value].facts;
            const std::optional<Datum> constant = facts ? facts->literal : std::nullopt;
            numbers.push_back(constant ? std::get<std::int64_t>(*constant) : m_numbers.at(value));
        }
        return numbers;
    }

    void write(std::span<const ValueId> values, const Numbers& numbers) {
        for (std::size_t index = 0; index < values.size(); ++index) m_numbers[values[index]] = numbers.at(index);
    }

    const Model& m_model;
    std::map<ValueId, std::int64_t> m_numbers;
};

TEST(ScriptLanguage, TheGraphOfARandomProgramComputesWhatItDoes) {
    for (unsigned seed = 0; seed < 300; ++seed) {
        std::string body = "first = v0\n";
        const RandomProgram::Run program = RandomProgram(seed).block("", body);
        const auto model =
            loadBytes(scriptArchive(forwardSource(body + "return (first, v1, v2)", "v0: int, v1: int, v2: int")));
        for (const RandomProgram::State start : {RandomProgram::State{0, 1, 2}, {5, -3, 1}, {2, 9, -4}}) {
            RandomProgram::State state = start;
            program(state);
            ASSERT_THAT(IntegerMachine(*model).run(model->roots[0], {start.begin(), start.end()}),
                        ElementsAre(start[0], state[1], state[2]))
                << body << mainListing(*model);
        }
    }
}

} // namespace
} // namespace netlens::test
