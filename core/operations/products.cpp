#include "core/base/words.h"
#include "core/operations/results.h"

#include <algorithm>
#include <map>

// Operations that are made of matrix products.
namespace netlens::ops {
namespace {

Sizes matricesOf(const Fact& factor, bool transposed) {
    return transposed ? transposedMatrices(factor.asShape()) : factor.asShape();
}

/// The length of the sums in a product. Either factor tells it, and many files store only the weight's shape.
Int sumLength(const Fact& left, bool transposeLeft, const Fact& right, bool transposeRight) {
    if (right.shape) {
        Int length = sizeAt(*right.shape, right.shape->size() == 1 || transposeRight ? -1 : -2);
        if (length.known()) return length;
    }
    return sizeAt(matricesOf(left, transposeLeft), -1);
}

/// The size of each label of an equation, and the labels of its result. The axes under an ellipsis are labelled -1, -2,
/// ... from the right.
struct Contraction {
    struct Label {
        Int size = 1;
        int uses = 0; ///< how many axes of the operands have it
        std::size_t firstOperand = SIZE_MAX;
        std::size_t lastOperand = 0;
    };
    std::map<int, Label> labels;
    std::vector<int> result;
};

std::vector<int> labelsOf(std::string_view term, int ellipsisRank) {
    std::vector<int> labels;
    for (std::size_t at = 0; at < term.size(); ++at) {
        if (term[at] != '.') {
            labels.push_back(static_cast<unsigned char>(term[at]));
            continue;
        }
        for (int label = -ellipsisRank; label < 0; ++label) labels.push_back(label);
        at += 2;
    }
    return labels;
}

Contraction contractionOf(const Einsum& op) {
    std::string equation(op.equation);
    std::erase(equation, ' ');
    const std::size_t arrow = equation.find("->");
    std::string_view terms = std::string_view(equation).substr(0, arrow);
    Contraction contraction;
    int widestEllipsis = 0;
    for (const Fact& operand : op.operands) {
        const std::size_t place = &operand - op.operands.data();
        const std::string_view term = takeUntil(terms, ',');
        const Sizes& shape = operand.asShape();
        const auto ellipsisRank = static_cast<int>(std::ssize(shape) - std::ssize(labelsOf(term, 0)));
        const std::vector<int> labels = labelsOf(term, ellipsisRank);
        require(labels.size() == shape.size());
        widestEllipsis = std::max(widestEllipsis, ellipsisRank);
        for (std::size_t axis = 0; axis < shape.size(); ++axis) {
            Contraction::Label& label = contraction.labels[labels[axis]];
            label.size = broadcast({label.size}, {shape[axis]}).front();
            ++label.uses;
            label.firstOperand = std::min(label.firstOperand, place);
            label.lastOperand = place;
        }
    }
    if (arrow != std::string::npos) {
        contraction.result = labelsOf(std::string_view(equation).substr(arrow + 2), widestEllipsis);
        return contraction;
    }
    for (const auto& [name, label] : contraction.labels) {
        if (name < 0 || label.uses == 1) contraction.result.push_back(name);
    }
    return contraction;
}

} // namespace

Fact resultOf(const Linear& op) {
    return tensorFact(op.input.dtype, matrixProduct(op.input.asShape(), matricesOf(op.weight, !op.transposeWeight)));
}

Int flopsOf(const Linear& op, const Fact& result) {
    return productFlops(result.asShape(), sumLength(op.input, false, op.weight, !op.transposeWeight));
}

Fact resultOf(const MatrixProduct& op) {
    return tensorFact(op.left.dtype,
                      matrixProduct(matricesOf(op.left, op.transposeLeft), matricesOf(op.right, op.transposeRight)));
}

Int flopsOf(const MatrixProduct& op, const Fact& result) {
    return productFlops(result.asShape(), sumLength(op.left, op.transposeLeft, op.right, op.transposeRight));
}

Fact resultOf(const Einsum& op) {
    const Contraction contraction = contractionOf(op);
    Sizes shape;
    for (const int label : contraction.result) shape.push_back(contraction.labels.at(label).size);
    return tensorFact(op.dtype, std::move(shape));
}

/// The operands are multiplied from left to right, and each label is summed over as soon as nothing later needs it.
Int flopsOf(const Einsum& op, const Fact& /*result*/) {
    if (op.operands.size() < 2) return 0;
    const Contraction contraction = contractionOf(op);
    Int flops = 0;
    for (std::size_t next = 1; next < op.operands.size(); ++next) {
        Sizes kept;
        Sizes summed;
        for (const auto& [name, label] : contraction.labels) {
            if (label.firstOperand > next) continue;
            if (label.lastOperand > next || std::ranges::count(contraction.result, name) > 0) {
                kept.push_back(label.size);
            } else if (label.lastOperand == next && label.firstOperand < next) {
                summed.push_back(label.size);
            }
        }
        if (!summed.empty()) flops = flops + productFlops(kept, product(summed));
    }
    return flops;
}

Fact resultOf(const Attention& op) {
    const Sizes& query = op.query.asShape();
    const Sizes& value = op.value.asShape();
    // Values may have fewer heads than the query, so their count matters only where the query has one head.
    const Sizes batch = sizesBetween(query, 0, -2);
    Sizes valueBatch = sizesBetween(value, 0, -2);
    if (!batch.empty() && !valueBatch.empty() && batch.back().known() && !batch.back().is(1)) valueBatch.back() = 1;
    return tensorFact(op.query.dtype, joined(broadcast(batch, valueBatch), {sizeAt(query, -2), value.back()}));
}

/// Each query is multiplied with every key, and its weights with every value.
Int flopsOf(const Attention& op, const Fact& result) {
    const Sizes& keys = op.key.asShape();
    return productFlops(sizesBetween(result.asShape(), 0, -1),
                        sizeAt(keys, -2) * (sizeAt(keys, -1) + sizeAt(result.asShape(), -1)));
}

Fact resultOf(const Recurrent& op) {
    if (!op.states) throw Undecided();
    Facts results;
    for (const Fact& state : *op.states) results.push_back(tensorFact(state.dtype, state.shape));
    if (op.singleStep) return results.size() == 1 ? results.front() : listFact(std::move(results));
    const Int width = sizeAt(results.at(0).asShape(), -1);
    Sizes shape = withSize(op.input.asShape(), -1, op.directionAxis ? width : width * op.directions);
    if (op.directionAxis) shape = withAxis(std::move(shape), *op.directionAxis, op.directions);
    results.insert(results.begin(), tensorFact(op.input.dtype, std::move(shape)));
    return listFact(std::move(results));
}

/// Each step of each sequence goes once through every matrix.
Int flopsOf(const Recurrent& op, const Fact& /*result*/) {
    Int terms = 0;
    for (const Fact& matrix : op.matrices) terms = terms + product(matrix.asShape());
    if (terms.is(0)) throw Undecided();
    return productFlops(sizesBetween(op.input.asShape(), 0, -1), terms);
}

} // namespace netlens::ops
