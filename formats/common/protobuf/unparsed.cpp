#include "formats/common/protobuf/unparsed.h"

#include "core/base/byte_order_mark.h"
#include "core/base/hash.h"

namespace netlens::protobuf {

void noteWholeText(const Bytes& file, std::string_view name, ModelBuilder& builder) {
    builder.addUnparsedSearch([file, label = builder.intern(name)] {
        std::string text = file.readAll();
        std::erase(text, '\r');
        return Attributes{{label, Omitted{hashBytes(withoutByteOrderMark(text))}}};
    });
}

void parseFile(BinaryReader& reader, bool isText, Message& message, ModelBuilder& builder) {
    const std::string name = Text::tr("unknown fields");
    if (isText) {
        if (!parseText(reader.bytes(), message, reader.progress())) noteWholeText(reader.bytes(), name, builder);
        return;
    }
    reader.parse(message);
    builder.addUnparsedSearch([file = reader.bytes(), type = message.GetDescriptor(), label = builder.intern(name)] {
        Progress unwatched;
        const std::uint64_t hash = BinaryReader(file, unwatched).hashUnknownFields(*type);
        return hash == 0 ? Attributes() : Attributes{{label, Omitted{hash}}};
    });
}

} // namespace netlens::protobuf
