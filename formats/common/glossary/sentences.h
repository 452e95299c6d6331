#pragma once

#include "core/base/words.h"
#include "core/model/attribute.h"

#include <span>

// The help texts of all formats, each written and translated once.
namespace netlens::glossary {

struct Sentence {
    std::string_view names; ///< for `matchesAnyWord`
    Label text;
};

/// The first of `sentences` that has this name, translated; empty if there is none.
[[nodiscard]] inline std::string sentenceNamed(std::span<const Sentence> sentences, std::string_view name,
                                               Spelling spelling) {
    for (const Sentence& sentence : sentences) {
        if (matchesAnyWord(sentence.names, name, spelling)) return sentence.text.translated();
    }
    return {};
}

// These give nothing for a name that they do not know.

/// What an operator of this name computes. Where formats differ on a name, it means what it does in ONNX.
[[nodiscard]] std::string describeOperation(std::string_view name);
/// What a port of this name is.
[[nodiscard]] std::string describeOperand(std::string_view name);
/// What an attribute of this name is. Many are ports in other formats or versions.
[[nodiscard]] std::string describeSetting(std::string_view name);

} // namespace netlens::glossary
