#pragma once

#include "core/io/format.h"

namespace netlens::pytorch {

/// A `torch.export` archive of any layout, or a program's bare JSON.
class ExportFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override;
    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override;
};

/// What `torch.save` writes or wrote (zip, stream, tar), and a plain pickle of tensors.
class CheckpointFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override;
    [[nodiscard]] FileRole roleOf(const Source& source) const override;
    [[nodiscard]] std::optional<std::string> entryOfFolder(LoadContext& context) const override;
    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override;
};

/// A `torch.package` archive.
class PackageFormat : public Format {
public:
    [[nodiscard]] Match match(const Source& source) const override;
    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override;
};

} // namespace netlens::pytorch
