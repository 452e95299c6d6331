#pragma once

#include "core/io/format.h"

namespace netlens::safetensors {

/// One safetensors file, or the JSON index of the shards beside it.
class SafetensorsFormat : public Format {
public:
    [[nodiscard]] std::string name() const override { return "safetensors"; }
    [[nodiscard]] std::vector<std::string> extensions() const override { return {"safetensors", "json"}; }
    [[nodiscard]] Match match(const Source& source) const override;
    [[nodiscard]] FileRole roleOf(const Source& source) const override;
    void read(const Source& source, LoadContext& context, ModelBuilder& builder) const override;
};

} // namespace netlens::safetensors
