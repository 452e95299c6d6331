#include "core/io/unparsed.h"

#include "core/base/progress.h"

namespace netlens {

void addUnparsedStructure(std::string_view name, const Bytes& bytes, ModelBuilder& builder) {
    builder.addUnparsedSearch([label = builder.intern(name), bytes] {
        return Attributes{{label, Omitted{hashContent(bytes, Progress())}}};
    });
}

} // namespace netlens
