#pragma once

#include <cstdint>
#include <string_view>

// The fields of Caffe's messages, by which its binary form is read. The text form names its own.
namespace netlens::caffe {

struct FieldType {
    enum class Kind : std::uint8_t { Integer, Flag, Real, Text, Reals, Doubles, Message, Choice };

    std::string_view name;
    Kind kind = Kind::Integer;
    /// For a `Message`, its name. For a `Choice`, its words in the order of their numbers, between commas.
    std::string_view content;
    /// Forks give other meanings to the higher numbers, so such a field counts only in a layer of this type.
    std::string_view layerType;
};

/// Settings that matter only for training, or for speed. For `matchesAnyWord`.
constexpr std::string_view kTrainingSettings =
    "*filler param blobs_lr weight_decay propagate_down phase engine stable_prod_grad moving_average_fraction";

/// Null if it is not known.
[[nodiscard]] const FieldType* fieldOf(std::string_view message, std::uint32_t number);

/// Today's name for a layer type of the format of 2014, which spells types in capitals, or of the format before that.
/// Any other name stays as it is.
[[nodiscard]] std::string_view upgradedType(std::string_view name);

} // namespace netlens::caffe
