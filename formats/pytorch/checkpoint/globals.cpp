#include "formats/pytorch/checkpoint/globals.h"

#include "core/base/words.h"

namespace netlens::pytorch {
namespace {

constexpr std::string_view kPlainGlobals =
    "collections.OrderedDict collections.defaultdict collections.Counter collections.deque _codecs.encode "
    "copyreg._reconstructor copyreg.__newobj__ builtins.object builtins.set builtins.frozenset builtins.list "
    "builtins.dict builtins.tuple builtins.bytes builtins.bytearray builtins.complex builtins.slice builtins.range "
    "builtins.int builtins.long builtins.float builtins.bool builtins.str builtins.unicode "
    "torch._utils._rebuild_* torch._tensor._rebuild_from_type* torch.serialization._get_layout "
    "torch.storage.UntypedStorage torch.storage.TypedStorage torch.jit._pickle.* torch.autograd.variable.Variable "
    "torch.nn.parameter.* torch.nn.modules.* torch.nn.functional.* torch.nn.init.* torch._C._nn.* torch.nn.utils.* "
    "torch.nn.backends.* torch.nn.quantized.* torch.ao.nn.* torch.optim.* __torch__.* "
    "numpy.core.multiarray._reconstruct numpy._core.multiarray._reconstruct numpy.core.multiarray.scalar "
    "numpy._core.multiarray.scalar numpy.core.numeric._frombuffer numpy._core.numeric._frombuffer numpy.dtypes.* "
    "numpy.random._pickle.*";

/// The top-level names of torch and numpy are types and arithmetic, except these, which may run code or touch files.
constexpr std::string_view kActiveTopLevel = "_* *load* *save* *file* *txt *regex compile memmap DataSource test";

/// Whether the global only builds data. A name with a dot never counts, since it can reach whatever its module
/// imported.
bool isPlain(const pickle::Global& global) {
    if (global.name.find('.') != std::string::npos) return false;
    if (global.module == "torch" || global.module == "numpy" || global.module == "torch.cuda") {
        return !matchesAnyWord(kActiveTopLevel, global.name);
    }
    return matchesAnyWord(kPlainGlobals, global.module + "." + global.name);
}

} // namespace

void addGlobalsSection(const std::set<pickle::Global>& globals, ModelBuilder& builder) {
    const Str plain = builder.intern(Text::tr("standard"));
    const Str marked = builder.intern(Text::tr("⚠ other code, which torch.load would import"));
    Attributes listed;
    for (const bool wanted : {false, true}) {
        for (const pickle::Global& global : globals) {
            if (isPlain(global) != wanted) continue;
            listed.push_back({builder.intern(global.module + "." + global.name), wanted ? plain : marked});
        }
    }
    builder.addSection(Text::tr("Python globals"), std::move(listed));
}

} // namespace netlens::pytorch
