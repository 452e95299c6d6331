#pragma once

#include "formats/pytorch/torchscript/program.h"

namespace netlens::mobile {

/// The lite interpreter's instructions, with the numbers that PyTorch gives them.
enum class Opcode : std::int8_t {
    Unknown = -1,
    Op = 0,
    OpN = 1,
    Load = 2,
    Move = 3,
    StoreN = 4,
    Store = 5,
    Drop = 6,
    DropRegister = 7,
    LoadConstant = 8,
    JumpIfFalse = 9,
    Jump = 10,
    Loop = 11,
    Return = 12,
    InterfaceCall = 20,
    GetAttribute = 21,
    SetAttribute = 22,
    ListUnpack = 23,
    MakeTuple = 24,
    MakeNamedTuple = 25,
    MakeList = 26,
    MakeDict = 27,
    MakeObject = 28,
    IsInstance = 29,
    TupleSlice = 30,
    TupleIndex = 31,
    Raise = 32,
    DictIndex = 33,
    UncheckedCast = 34,
    Is = 35,
    Uninitialized = 36,
    IsNot = 37,
    Format = 38,
    Device = 39,
    Dtype = 40,
    Dim = 41,
    Not = 42,
    ToList = 43,
    NumberToTensor = 44,
    IsCuda = 45,
    Warn = 47,
};

/// One function for the lite interpreter, from either kind of file. Its text must last as long as the model's.
struct Bytecode {
    struct Instruction {
        Opcode op = Opcode::Unknown;
        // The two operands, under PyTorch's names. `x` is mostly an index or a jump, and `n` a count.
        std::int32_t x = 0;
        std::uint16_t n = 0;
    };
    struct Operator {
        std::string_view name;
        std::string_view overload;
        std::int64_t argumentCount = -1; ///< negative if the call passes all arguments of the schema
    };

    std::string_view qualifiedName; ///< "__torch__.Net.forward"
    std::vector<Instruction> instructions;
    std::vector<Operator> operators;
    torchscript::Terms constants;
    std::vector<std::string_view> types;
    std::vector<torchscript::Parameter> parameters; ///< with `self`; old files have none
    std::string_view resultType;
    std::vector<std::int64_t> debugHandles; ///< one for each instruction, or none
};

/// Turns the stack code back into the statements of `function`, which already has its parameters. If an instruction
/// cannot be followed, it and all that follow become one opaque statement.
void decompile(const Bytecode& code, torchscript::Function& function, torchscript::Program& program);

} // namespace netlens::mobile
