#include "formats/pytorch/pickle/pickle.h"

#include "formats/pytorch/pickle/calls.h"
#include "formats/pytorch/pickle/input.h"
#include "formats/pytorch/pickle/literals.h"

#include <bit>

namespace netlens::pickle {
namespace {

/// The opcodes, under the names of Python's pickletools.
enum class Op : std::uint8_t {
    // clang-format off
    Mark = '(', Stop = '.', Pop = '0', PopMark = '1', Dup = '2', Float = 'F', Int = 'I', BinInt = 'J', BinInt1 = 'K',
    Long = 'L', BinInt2 = 'M', None = 'N', PersId = 'P', BinPersId = 'Q', Reduce = 'R', String = 'S', BinString = 'T',
    ShortBinString = 'U', Unicode = 'V', BinUnicode = 'X', Append = 'a', Build = 'b', Global = 'c', Dict = 'd',
    EmptyDict = '}', Appends = 'e', Get = 'g', BinGet = 'h', Inst = 'i', LongBinGet = 'j', List = 'l', EmptyList = ']',
    Obj = 'o', Put = 'p', BinPut = 'q', LongBinPut = 'r', SetItem = 's', Tuple = 't', EmptyTuple = ')', SetItems = 'u',
    BinFloat = 'G', BinBytes = 'B', ShortBinBytes = 'C',
    Proto = 0x80, NewObj, Ext1, Ext2, Ext4, Tuple1, Tuple2, Tuple3, NewTrue, NewFalse, Long1, Long4, ShortBinUnicode,
    BinUnicode8, BinBytes8, EmptySet, AddItems, FrozenSet, NewObjEx, StackGlobal, Memoize, Frame, ByteArray8,
    NextBuffer, ReadOnlyBuffer,
    // clang-format on
};

constexpr std::uint64_t kLongestString = 1U << 20U;
constexpr std::size_t kLongestGlobal = 4096;

} // namespace

class Pickle::Unpickler {
public:
    Unpickler(const Bytes& bytes, Pickle& result) : m_input(bytes), m_result(result), m_heap(*result.m_heap) {}

    void run(const Progress& progress) {
        for (Op op = m_input.number<Op>(); op != Op::Stop; op = m_input.number<Op>()) {
            progress.checkCancelled();
            m_heap.spend(sizeof(Value));
            if (const std::optional<Value> made = make(op)) {
                m_stack.push_back(*made);
            } else {
                act(op);
            }
        }
        m_result.m_root = pop();
        m_result.m_size = m_input.position();
    }

private:
    /// Carries out an opcode that makes a value, and returns the value to push. Nothing for any other opcode.
    std::optional<Value> make(Op op) {
        switch (op) {
        case Op::None:
        case Op::NextBuffer: return Value();
        case Op::NewTrue:
        case Op::NewFalse: return Heap::boolean(op == Op::NewTrue);
        case Op::Int:
        case Op::Long: return decimalInteger(m_input.line(), m_heap);
        case Op::BinInt: return Heap::integer(m_input.number<std::int32_t>());
        case Op::BinInt1: return Heap::integer(u8());
        case Op::BinInt2: return Heap::integer(m_input.number<std::uint16_t>());
        case Op::Long1: return binaryInteger(m_input.take(u8()), m_heap);
        case Op::Long4: return binaryInteger(m_input.take(u32()), m_heap);
        case Op::Float: return decimalReal(m_input.line());
        case Op::BinFloat: return Heap::real(std::bit_cast<double>(__builtin_bswap64(u64())));

        case Op::String: return m_heap.text(Kind::String, unquoted(m_input.line()));
        case Op::Unicode: return m_heap.text(Kind::String, unescapedUnicode(m_input.line()));
        case Op::ShortBinString:
        case Op::ShortBinUnicode: return string(u8());
        case Op::BinString:
        case Op::BinUnicode: return string(u32());
        case Op::BinUnicode8: return string(u64());
        case Op::ShortBinBytes: return m_heap.blob(m_input.skip(u8()));
        case Op::BinBytes: return m_heap.blob(m_input.skip(u32()));
        case Op::BinBytes8:
        case Op::ByteArray8: return m_heap.blob(m_input.skip(u64()));

        case Op::EmptyTuple: return popTuple(0);
        case Op::Tuple1: return popTuple(1);
        case Op::Tuple2: return popTuple(2);
        case Op::Tuple3: return popTuple(3);
        case Op::Tuple: return popTuple(popMark());
        case Op::EmptyList: return m_heap.container(Kind::List);
        case Op::EmptySet: return m_heap.container(Kind::Set);
        case Op::EmptyDict: return m_heap.container(Kind::Dict);
        case Op::List: return popItemsInto(m_heap.container(Kind::List), popMark());
        case Op::FrozenSet: return popItemsInto(m_heap.container(Kind::Set), popMark());
        case Op::Dict: return popEntriesInto(m_heap.container(Kind::Dict), popMark());

        case Op::Dup: return below(0);
        case Op::Get: return remembered(lineIndex());
        case Op::BinGet: return remembered(u8());
        case Op::LongBinGet: return remembered(u32());

        case Op::Global: return lineGlobal();
        case Op::StackGlobal: return stackGlobal();
        case Op::Ext1: return extension(u8());
        case Op::Ext2: return extension(m_input.number<std::uint16_t>());
        case Op::Ext4: return extension(u32());
        case Op::PersId: return persistent(m_heap.text(Kind::String, m_input.line()));
        case Op::BinPersId: return persistent(pop());
        case Op::NewObjEx:
        case Op::NewObj:
        case Op::Reduce:
        case Op::Obj:
        case Op::Inst: return call(op);
        default: return std::nullopt;
        }
    }

    /// Carries out an opcode that pushes no value.
    void act(Op op) {
        switch (op) {
        case Op::Proto: u8(); return;
        case Op::Frame: u64(); return;
        case Op::ReadOnlyBuffer: return;
        case Op::Mark: m_marks.push_back(m_stack.size()); return;
        case Op::Pop: drop(m_stack.size() > floor() ? 1 : popMark()); return;
        case Op::PopMark: drop(popMark()); return;
        case Op::Put: remember(lineIndex()); return;
        case Op::BinPut: remember(u8()); return;
        case Op::LongBinPut: remember(u32()); return;
        case Op::Memoize: remember(m_memo.size()); return;
        case Op::Append:
        case Op::Appends:
        case Op::AddItems: {
            const std::size_t count = op == Op::Append ? 1 : popMark();
            popItemsInto(below(count), count);
            return;
        }
        case Op::SetItem:
        case Op::SetItems: {
            const std::size_t count = op == Op::SetItem ? 2 : popMark();
            popEntriesInto(below(count), count);
            return;
        }
        case Op::Build: {
            const Value state = pop();
            Heap::change(below(0)).state = state;
            return;
        }
        default: throwDamaged();
        }
    }

    std::uint8_t u8() { return m_input.number<std::uint8_t>(); }
    std::uint32_t u32() { return m_input.number<std::uint32_t>(); }
    std::uint64_t u64() { return m_input.number<std::uint64_t>(); }
    std::uint32_t lineIndex() { return decimalInteger(m_input.line(), m_heap).integer().value_or(-1); }

    Value string(std::uint64_t size) {
        if (size > kLongestString) return m_heap.blob(m_input.skip(size));
        const std::string_view text = m_input.take(size);
        return m_heap.text(Kind::String, text);
    }

    /// The stack's height at the last MARK. No opcode may reach below it.
    [[nodiscard]] std::size_t floor() const { return m_marks.empty() ? 0 : m_marks.back(); }

    [[nodiscard]] std::span<const Value> top(std::size_t count) const {
        if (count > m_stack.size() - floor()) throwDamaged();
        return std::span(m_stack).last(count);
    }
    [[nodiscard]] Value below(std::size_t count) const { return top(count + 1).front(); }
    void drop(std::size_t count) { m_stack.resize(m_stack.size() - count); }

    Value pop() {
        const Value value = below(0);
        drop(1);
        return value;
    }

    /// Returns how many values lie above the mark.
    std::size_t popMark() {
        if (m_marks.empty()) throwDamaged();
        const std::size_t count = m_stack.size() - floor();
        m_marks.pop_back();
        return count;
    }

    Value popTuple(std::size_t count) {
        const Value tuple = m_heap.tuple(top(count));
        drop(count);
        return tuple;
    }

    Value popItemsInto(Value target, std::size_t count) {
        std::vector<Value>& items = Heap::change(target).items;
        const std::span<const Value> added = top(count);
        items.insert(items.end(), added.begin(), added.end());
        drop(count);
        return target;
    }

    Value popEntriesInto(Value target, std::size_t count) {
        if (count % 2 != 0) throwDamaged();
        std::vector<Entry>& entries = Heap::change(target).entries;
        const std::span<const Value> added = top(count);
        for (std::size_t at = 0; at < count; at += 2) entries.push_back({added[at], added[at + 1]});
        drop(count);
        return target;
    }

    void remember(std::size_t index) {
        if (index >= m_memo.size()) {
            m_heap.spend((index + 1 - m_memo.size()) * sizeof(Value));
            m_memo.resize(index + 1);
        }
        m_memo[index] = below(0);
    }

    [[nodiscard]] Value remembered(std::size_t index) const {
        if (index >= m_memo.size()) throwDamaged();
        return m_memo[index];
    }

    Value global(std::string_view module, std::string_view name) {
        if (module.size() + name.size() > kLongestGlobal) throwDamaged();
        if (module == "__builtin__") module = "builtins";
        if (module == "copy_reg") module = "copyreg";
        const Value value = m_heap.text(Kind::Global, fmt::format("{}.{}", module, name));
        m_result.m_globals.insert({std::string(module), std::string(name)});
        return value;
    }

    Value lineGlobal() {
        const std::string module = m_input.line();
        return global(module, m_input.line());
    }

    Value stackGlobal() {
        const Value name = pop();
        const Value module = pop();
        if (name.kind() != Kind::String || module.kind() != Kind::String) throwDamaged();
        return global(module.text(), name.text());
    }

    Value extension(std::uint32_t code) { return global("copyreg", fmt::format("extension_{}", code)); }

    Value call(Op op) {
        if (op == Op::Inst) {
            const Value callee = lineGlobal();
            return resultOfCall(callee, popTuple(popMark()), m_heap);
        }
        const Value keywords = op == Op::NewObjEx ? pop() : Value();
        const Value arguments = op == Op::Obj ? popTuple(popMark() - 1) : pop();
        const Value callee = pop();
        if (keywords.entries().empty()) return resultOfCall(callee, arguments, m_heap);
        std::vector<Value> all(arguments.items().begin(), arguments.items().end());
        all.push_back(keywords);
        return m_heap.container(Kind::Object, callee, m_heap.tuple(all));
    }

    /// Most persistent ids refer to something outside the pickle. Two kinds are resolved here: a call that
    /// torch.package saved, and ("module", class, file, source) for a module's class.
    Value persistent(Value id) {
        if (id[0].text() == "reduce_package") return m_heap.container(Kind::Object, id[2], id[3]);
        // The tar form leaves out the leading "module".
        if (const std::size_t first = id[0].text() == "module" ? 1 : 0; id[first].kind() == Kind::Global) {
            m_result.m_classSources.push_back({id[first].text(), id[first + 2].text()});
            return id[first];
        }
        return m_result.m_references.emplace_back(m_heap.container(Kind::Persistent, {}, id));
    }

    Input m_input;
    Pickle& m_result;
    Heap& m_heap;
    std::vector<Value> m_stack;
    std::vector<std::size_t> m_marks;
    std::vector<Value> m_memo;
};

Pickle::Pickle(const Bytes& bytes, const Progress& progress) : m_heap(std::make_unique<Heap>()) {
    Unpickler(bytes, *this).run(progress);
}

Pickle::Pickle(Pickle&&) noexcept = default;
Pickle& Pickle::operator=(Pickle&&) noexcept = default;
Pickle::~Pickle() = default;

} // namespace netlens::pickle
