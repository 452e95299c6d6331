#include "formats/om/compiled.h"

#include "core/io/optional_part.h"
#include "formats/common/protobuf/binary_reader.h"
#include "parts.pb.h"

namespace netlens::om {

std::unordered_map<std::int64_t, Compiled::Kernel> readKernels(const Bytes& tasks, Progress& progress,
                                                               ModelBuilder& builder) {
    const protobuf::Parsed<pb::TaskList> list;
    if (!readOptionalPart(Text::tr("Task list"), builder,
                          [&] { protobuf::BinaryReader(tasks, progress).parse(*list); }))
        return {};
    std::unordered_map<std::int64_t, Compiled::Kernel> kernels;
    for (const pb::TaskList::Task& task : list->task()) {
        if (!task.has_kernel()) continue;
        const pb::TaskList::Kernel& kernel = task.kernel();
        // An operator's own kernel comes after the one that clears its memory.
        kernels[kernel.context().op_index()] = {
            builder.intern(kernel.kernel_name().empty() ? kernel.stub_func() : kernel.kernel_name()),
            kernel.block_dim()};
    }
    return kernels;
}

} // namespace netlens::om
