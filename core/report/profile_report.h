#pragma once

#include "core/analysis/runs/profile.h"
#include "core/report/json_writer.h"

namespace netlens {

/// "0.25 ms"
[[nodiscard]] std::string formatProfileNumber(double number, const std::string& unit);

/// Printable sentences: how many of the profile's names matched the model's, and how many runs it averages.
[[nodiscard]] std::vector<std::string> describeMatch(const ProfileMatch& match);

/// The costliest nodes and modules, in printable lines.
[[nodiscard]] std::string summarizeProfile(const ProfileMatch& match, const Model& model);

/// The member "profile" that docs/json.md describes.
void writeProfile(JsonWriter& json, const ProfileMatch& match, const Model& model);

} // namespace netlens
