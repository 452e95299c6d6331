#include "formats/pytorch/mobile/lite_archive.h"

#include "core/base/words.h"
#include "formats/pytorch/mobile/method.h"
#include "formats/pytorch/torchscript/files/pickled.h"
#include "formats/pytorch/torchscript/files/script_archive.h"
#include "formats/pytorch/torchscript/syntax/parser.h"

namespace netlens::mobile {
namespace {

Opcode opcodeNamed(std::string_view name) {
    // In the order of their numbers.
    std::string_view names =
        "OP OPN LOAD MOVE STOREN STORE DROP DROPR LOADC JF JMP LOOP RET WAIT CALL GUARD TYPECHECK FAIL_GUARD "
        "PROFILE_OP TAIL_CALL INTERFACE_CALL GET_ATTR SET_ATTR LIST_UNPACK TUPLE_CONSTRUCT NAMED_TUPLE_CONSTRUCT "
        "LIST_CONSTRUCT DICT_CONSTRUCT CREATE_OBJECT ISINSTANCE TUPLE_SLICE TUPLE_INDEX RAISE_EXCEPTION DICT_INDEX "
        "UNCHECKED_CAST __IS__ UN_INITIALIZED __ISNOT__ FORMAT DEVICE DTYPE DIM __NOT__ TO_LIST NUM_TO_TENSOR IS_CUDA "
        "FORK WARN";
    for (std::int8_t number = 0; !names.empty(); ++number)
        if (takeUntil(names, ' ') == name) return static_cast<Opcode>(number);
    return Opcode::Unknown;
}

/// Reads the nested tuples of bytecode.pkl, in which whatever is absent reads as empty.
class BytecodeTuples {
public:
    explicit BytecodeTuples(torchscript::Program& program) : m_builder(program.builder()), m_heap(program.heap()) {}

    /// `function` is the tuple (name, code, schema).
    Bytecode read(const torchscript::Term& function) {
        const torchscript::Terms parts = padded(function);
        Bytecode code{.qualifiedName = parts[0].text(), .constants = member(parts[1], "constants")};
        for (const torchscript::Term& each : member(parts[1], "instructions")) {
            const torchscript::Terms fields = padded(each);
            code.instructions.push_back({opcodeNamed(fields[0].text()), static_cast<std::int32_t>(number(fields[1])),
                                         static_cast<std::uint16_t>(number(fields[2]))});
        }
        for (const torchscript::Term& each : member(parts[1], "operators")) {
            const torchscript::Terms fields = padded(each);
            code.operators.push_back({fields[0].text(), fields[1].text(), number(fields[2])});
        }
        for (const torchscript::Term& each : member(parts[1], "types")) code.types.push_back(each.text());
        for (const torchscript::Term& each : member(parts[2], "arguments"))
            code.parameters.push_back(makeParameter(named(each, "name").text(), named(each, "type").text(),
                                                    named(each, "default_value"), m_builder));
        for (const torchscript::Term& each : member(parts[2], "returns"))
            code.resultType = torchscript::parseType(named(each, "type").text(), m_builder);
        return code;
    }

private:
    static std::int64_t number(const torchscript::Term& term) {
        return term.is<std::int64_t>() ? *term.as<std::int64_t>() : -1;
    }

    /// Exactly three items: the tuple's first ones, and `Unset` for those that it lacks.
    torchscript::Terms padded(const torchscript::Term& tuple) {
        torchscript::Terms items = m_heap.itemsOf(tuple);
        items.resize(3);
        return items;
    }

    /// Looks `key` up in a tuple of (key, value) pairs.
    torchscript::Term named(const torchscript::Term& pairs, std::string_view key) {
        for (const torchscript::Term& pair : m_heap.itemsOf(pairs))
            if (const torchscript::Terms sides = padded(pair); sides[0].text() == key) return sides[1];
        return {};
    }

    torchscript::Terms member(const torchscript::Term& pairs, std::string_view key) {
        return m_heap.itemsOf(named(pairs, key));
    }

    ModelBuilder& m_builder;
    torchscript::Heap& m_heap;
};

} // namespace

void readLiteArchive(const Archive& archive, Progress& progress, ModelBuilder& builder) {
    builder.setFormat("torchscript", Text::tr("TorchScript module for the lite interpreter"));
    torchscript::Program program(builder, progress);
    // From version 5 on, the bytecode shares the source's constants.
    const pickle::Storages storages =
        pickle::storagesIn(archive, archive.under("bytecode/").empty() ? "constants/" : "bytecode/");
    for (const auto& function : program.heap().itemsOf(readPickled(archive.require("bytecode.pkl"), storages, program)))
        if (function.sequence() != nullptr) addMethod(BytecodeTuples(program).read(function), program);

    torchscript::Object& root =
        requireModule(readPickled(archive.require("data.pkl"), pickle::storagesIn(archive, "data/"), program));
    program.addGraphs(root, {.inlined = true, .formatVersion = torchscript::formatVersionOf(archive)});
    torchscript::describeArchive(archive, {{Label::of("Class"), builder.intern(root.className)}}, progress, builder);
    const auto wasRead = [](std::string_view name) {
        return matchesAnyWord("bytecode.pkl bytecode/* data.pkl data/* constants.pkl constants/*", name);
    };
    torchscript::addUnreadEntries(archive, wasRead, builder);
}

} // namespace netlens::mobile
