#include "formats/pytorch/torchscript/program.h"

#include "formats/common/modules/module_tree.h"
#include "formats/pytorch/torchscript/graph_writer.h"
#include "formats/pytorch/torchscript/signature.h"
#include "formats/pytorch/torchscript/trace/packed.h"
#include "formats/pytorch/torchscript/trace/prune.h"
#include "formats/pytorch/torchscript/unshown.h"

#include <algorithm>

namespace netlens::torchscript {
namespace {

std::vector<const Function*> methodsToShow(const Object& root) {
    std::vector<const Function*> methods;
    if (root.type == nullptr) return methods;
    for (const auto& [name, method] : root.type->methods)
        if (name != "__getstate__" && name != "__setstate__") methods.push_back(&method);
    std::ranges::sort(methods, {},
                      [](const Function* each) { return std::pair(each->name != "forward", each->position); });
    return methods;
}

/// Appends the values in a method's result to `outputs`, and names those in a dict after their keys. A part that holds
/// only constants is one output.
void collectOutputs(const Term& result, Recorder& recorder, Terms& outputs) {
    const Sequence* sequence = result.sequence();
    if (sequence == nullptr || isLiteral(result)) {
        if (!result.isNone()) outputs.push_back(result);
        return;
    }
    const bool isDict = sequence->kind == Sequence::Kind::Dict;
    for (std::size_t index = 0; index < sequence->items.size(); ++index) {
        const Term& item = sequence->items[index];
        if (isDict && index % 2 == 0 && isLiteral(item)) continue;
        if (isDict && index % 2 == 1 && item.is<Proxy>() && recorder.producerOf(item) != nullptr &&
            sequence->items[index - 1].is<TextConstant>())
            recorder.facts(item.as<Proxy>()->id).name = sequence->items[index - 1].text();
        collectOutputs(item, recorder, outputs);
    }
}

} // namespace

Program::Program(ModelBuilder& builder, Progress& progress)
    : m_builder(builder), m_progress(progress), m_library(builder), m_heap(progress), m_recorder(m_heap, builder),
      m_interpreter(m_library, m_recorder), m_inventory(m_recorder) {}

Object& Program::addObject(std::string_view className) {
    return m_heap.addObject(m_builder.intern(className), m_library.findClass(className));
}

void Program::restore(Object& object, const Term& state) {
    if (isNativeClass(object.className)) return unpackState(object, state, m_recorder);
    const Function* setState = object.type != nullptr ? lookUp(object.type->methods, "__setstate__") : nullptr;
    const Term content = m_heap.contentOf(state);
    if (const Sequence* dict = content.sequence();
        setState == nullptr && dict != nullptr && dict->kind == Sequence::Kind::Dict) {
        for (std::size_t at = 0; at + 1 < dict->items.size(); at += 2)
            m_heap.setField(object, dict->items[at].text(), dict->items[at + 1]);
        return;
    }
    object.state = state;
    if (setState == nullptr) return;
    Block unused;
    m_recorder.recordInto(unused, [&] { m_interpreter.call(*setState, {{{}, &object}, {{}, state}}); });
    // What it computed is known only at run time, and is then read like any other state.
    for (const auto& [name, cell] : object.fields)
        if (m_heap.contentOf(m_heap.get(cell)).is<Proxy>()) m_state.insert(cell);
}

Term Program::snapshot(const Term& term) {
    Term result;
    Block unused;
    m_recorder.recordInto(unused, [&] { result = m_recorder.snapshot(term); });
    return result;
}

void Program::addGraphs(Object& root, const Options& options) {
    StackTraces stackTraces(m_library, m_builder, m_progress);
    m_inventory.add(root, constants(), options.prefix);
    m_recorder.formatVersion() = options.formatVersion;
    hashAttributes(m_inventory, m_recorder);
    Scopes scopes(m_recorder, m_interpreter, m_inventory, options.inlined);
    const std::vector<const Function*> methods = methodsToShow(root);
    if (root.type == nullptr && !root.className.empty()) m_builder.warn(undefinedName(root.className));
    if (methods.empty() && options.treeIfNoMethods) addModuleTree(scopes);

    // Following one method may show that what another took for a constant is state.
    std::vector<MethodDraft> drafts;
    std::size_t knownState = 0;
    do {
        knownState = m_state.size();
        drafts.clear();
        for (const Function* method : methods) {
            m_progress.report(drafts.size(), methods.size());
            drafts.push_back(draftMethod(root, *method));
        }
    } while (m_state.size() != knownState);
    for (std::size_t index = 0; index < drafts.size(); ++index) {
        MethodDraft& draft = drafts[index];
        markLive(draft, m_recorder);
        const GraphId id = writeGraph(draft, m_recorder, scopes, stackTraces);
        describeSignature(*methods[index], draft, id, m_library, m_builder);
        Graph& graph = m_builder.graph(id);
        if (index == 0 && m_heap.getField(root, "training") == Term(true))
            graph.attributes.push_back({"training", true});
        const auto examples = options.exampleInputs.find(draft.name);
        if (examples != options.exampleInputs.end() && examples->second.size() == graph.inputs.size())
            graph.exampleInputs = examples->second;
        if (!options.prefix.empty()) graph.name = m_builder.intern(fmt::format("{}.{}", options.prefix, draft.name));
    }
    hashUnshownCode(m_library, m_interpreter, m_recorder);
}

MethodDraft Program::draftMethod(Object& root, const Function& method) {
    MethodDraft draft{.name = method.name};
    Arguments arguments{{{}, &root}};
    for (std::size_t index = 1; index < method.parameters.size(); ++index) {
        const ProxyId input = draft.inputs.emplace_back(m_recorder.addProxy(method.parameters[index].type));
        m_recorder.facts(input).name = method.parameters[index].name;
        arguments.push_back({{}, m_recorder.termOf(input)});
    }
    Heap::Transaction whole(m_heap);
    m_recorder.recordInto(draft.block, [&] {
        for (std::size_t index = 1; index < method.parameters.size(); ++index)
            draft.defaults.push_back(
                m_recorder.snapshot(m_interpreter.evaluateConstant(method.parameters[index].defaultValue)));
        const std::map<CellId, std::string> stateLists = readState();
        Heap::Transaction body(m_heap);
        draft.result = m_recorder.snapshot(m_interpreter.call(method, arguments));
        collectOutputs(draft.result, m_recorder, draft.outputs);
        const Changes changes = body.rollBack();
        for (const auto& [cell, term] : changes) {
            const std::string* listPath = lookUp(stateLists, cell);
            const Str path = m_builder.intern(listPath != nullptr ? *listPath : m_inventory.pathOf(cell));
            if (path.empty()) continue;
            if (listPath == nullptr) m_state.insert(cell);
            m_recorder.addStep("prim::SetAttr",
                               {{"name", makeString(path)}, {"value", m_recorder.snapshot(term, changes)}},
                               Step::Effect::Checks);
        }
    });
    whole.rollBack();
    return draft;
}

/// Replaces the saved content of each attribute in `m_state` with the result of a `prim::GetAttr` step. Tensors and
/// objects stay, since they are never folded. Returns the attribute's path for each of those results that is a list or
/// dict.
std::map<CellId, std::string> Program::readState() {
    std::map<CellId, std::string> lists;
    for (const CellId cell : m_state) {
        const Term saved = m_heap.get(cell);
        m_heap.budget().spend(1);
        if (saved.is<Weight>() || saved.object() != nullptr) continue;
        const Str path = m_builder.intern(m_inventory.pathOf(cell));
        Arguments operands{{"name", makeString(path)}};
        if (!m_heap.contentOf(saved).is<Proxy>()) operands.push_back({"saved", saved});
        std::string_view type = m_inventory.declaredTypeOf(cell);
        if (type.empty() && !saved.isNone()) type = m_recorder.typeOf(saved);
        const Term read = m_recorder.addResult(m_recorder.addStep("prim::GetAttr", std::move(operands)), type);
        const bool isListContent = saved.sequence() != nullptr && saved.sequence()->kind != Sequence::Kind::Tuple;
        m_heap.set(cell, isListContent ? m_heap.contentOf(read) : read);
        if (read.is<Mutable>()) lists[read.as<Mutable>()->cell] = path;
    }
    return lists;
}

void Program::addModuleTree(Scopes& scopes) {
    modules::ModuleTree tree(m_builder);
    for (const Object* object : m_inventory.objects()) {
        if (object->packed) continue;
        modules::Module& module = tree.at(object->path);
        module.className = m_builder.intern(object->className);
        module.attributes = scopes.settingsOf(*object);
    }
    for (TensorId id = 0; id < m_builder.model().tensors.size(); ++id)
        if (m_builder.tensor(id).role != Tensor::Role::Part) tree.addTensor(id);
    std::move(tree).finish();
}

void Program::addCode() {
    m_builder.addSection(Text::tr("Source code"), m_library.listing(), true);
}

} // namespace netlens::torchscript
