#pragma once

#include "formats/tflite/file.h"

namespace netlens::tflite {

/// The name of a builtin operator, or a custom one's own.
[[nodiscard]] std::string operatorName(const fb::OperatorCode& code);

/// By the number of a tensor's type.
[[nodiscard]] DType dtypeNumbered(std::uint8_t type, ModelBuilder& builder);

struct Options {
    Attributes attributes;
    bool hasUnknown = false; ///< whether the file has options that our tables do not list
};

/// An operator's builtin and custom options. Throws `Error`.
[[nodiscard]] Options optionsOf(const fb::Operator& op, const File& file, ModelBuilder& builder);

/// Whether it is a builtin operator, or a custom one of TensorFlow, the runtime, MediaPipe or a known compiler.
[[nodiscard]] bool isDefined(const fb::OperatorCode& code);

} // namespace netlens::tflite
