#pragma once

#include "core/analysis/tensor/survey.h"
#include "core/report/json_writer.h"

namespace netlens {

class CostTable;
struct ProfileMatch;

/// What `netlens info` tells, in either form.
struct Report {
    const Model& model;
    /// From `surveyTensors`; empty if the weights were not read.
    std::vector<TensorFindings> findings;
    /// Null to leave the cost figures out.
    CostTable* costs = nullptr;
    /// May be null.
    const ProfileMatch* profile = nullptr;

    /// The model's own, and one for each reason why tensors could not be read.
    [[nodiscard]] std::vector<std::string> warnings() const;
};

/// The document that docs/json.md describes.
void writeJson(const Report& report, const TextSink& sink);

/// Printable lines for people.
[[nodiscard]] std::string summarize(const Report& report);

} // namespace netlens
