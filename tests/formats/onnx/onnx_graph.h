#pragma once

#include "tests/support/files.h"
#include "tests/support/inference.h"

#include <fmt/format.h>

#include <cctype>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace netlens::test {

/// Writes an ONNX model in protobuf's text format. A size is a number, a name, or empty if it is unknown.
class OnnxGraph {
public:
    enum class Element : std::uint8_t { Float = 1, UInt8 = 2, Int8 = 3, UInt16 = 4, Int32 = 6, Int64 = 7 };

    OnnxGraph& typed(std::string_view field, std::string_view name, const std::vector<std::string>& sizes,
                     Element element = Element::Float) {
        m_text += fmt::format("{} {{ name: '{}' type {{ tensor_type {{ elem_type: {} shape {{", field, name,
                              static_cast<int>(element));
        for (const std::string& size : sizes) {
            m_text += size.empty()                 ? std::string(" dim {}")
                      : std::isdigit(size[0]) != 0 ? fmt::format(" dim {{ dim_value: {} }}", size)
                                                   : fmt::format(" dim {{ dim_param: '{}' }}", size);
        }
        m_text += " } } } } ";
        return *this;
    }
    OnnxGraph& input(std::string_view name, const std::vector<std::string>& sizes, Element element = Element::Float) {
        return typed("input", name, sizes, element);
    }
    /// `sizes` and `numbers` are separated by commas.
    OnnxGraph& constant(std::string_view name, std::string_view sizes, std::string_view numbers,
                        Element element = Element::Float) {
        const std::string_view field = element == Element::Float   ? "float"
                                       : element == Element::Int64 ? "int64"
                                                                   : "int32";
        return raw(fmt::format("initializer {{ name: '{}' dims: [{}] data_type: {} {}_data: [{}] }} ", name, sizes,
                               static_cast<int>(element), field, numbers));
    }
    OnnxGraph& node(std::string_view op, std::string_view inputs, std::string_view output, std::string_view rest = {}) {
        m_text += fmt::format("node {{ op_type: '{}' input: [{}] output: '{}' {} }} ", op, inputs, output, rest);
        return *this;
    }
    OnnxGraph& raw(std::string_view text) {
        m_text += text;
        return *this;
    }
    OnnxGraph& then(const OnnxGraph& rest) { return raw(rest.m_text); }
    [[nodiscard]] std::shared_ptr<const Model> load() const {
        return loadBytes("ir_version: 10 opset_import { version: 23 } graph { " + m_text + " }");
    }
    [[nodiscard]] std::shared_ptr<const Model> infer(const std::vector<std::string>& inputs = {}) const {
        return inferred(*load(), inputs);
    }

private:
    std::string m_text;
};

} // namespace netlens::test
