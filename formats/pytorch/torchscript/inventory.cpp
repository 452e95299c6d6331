#include "formats/pytorch/torchscript/inventory.h"

#include "formats/pytorch/torchscript/syntax/library.h"

namespace netlens::torchscript {
namespace {

std::string joinedPath(std::string_view path, std::string_view name) {
    return std::string(path).append(path.empty() || name.empty() ? "" : ".").append(name);
}

/// Python reaches a packed weight as `conv.weight()`, whatever holds it: `_packed_params`, or in bytecode a bare slot.
std::string_view pathOfPacked(const std::string& path, const Object* owner) {
    if (owner == nullptr || !owner->isModule || !path.starts_with(owner->path)) return path;
    const std::string_view field =
        std::string_view(path).substr(std::min(path.size(), owner->path.size() + (owner->path.empty() ? 0 : 1)));
    if (field != kPackedParamsName && field.find_first_not_of("0123456789") != std::string_view::npos) return path;
    return splitLastName(owner->path).second == kPackedParamsName ? splitLastName(owner->path).first : owner->path;
}

const Class::Field* declarationOf(const Object& object, std::string_view field) {
    return object.type != nullptr ? lookUp(object.type->fields, field) : nullptr;
}

} // namespace

void Inventory::add(Object& root, const Terms& constants, std::string_view prefix) {
    m_prefix = prefix;
    addObject(root, nullptr, "");
    addPending();
    for (std::size_t index = 0; index < constants.size(); ++index)
        addItems(constants[index], {}, "CONSTANTS.c" + std::to_string(index));
    addPending();
}

Object* Inventory::ownerOf(TensorId tensor) const {
    Object* const* owner = lookUp(m_owners, tensor);
    return owner != nullptr ? *owner : nullptr;
}

std::string Inventory::pathOf(CellId cell) const {
    const Location* location = lookUp(m_locations, cell);
    return location != nullptr ? joinedPath(location->owner->path, location->field) : "";
}

std::string_view Inventory::declaredTypeOf(CellId cell) const {
    const Location* location = lookUp(m_locations, cell);
    const CellId* field = location != nullptr ? lookUp(location->owner->cellsByName, location->field) : nullptr;
    if (field == nullptr || *field != cell) return {};
    const Class::Field* declared = declarationOf(*location->owner, location->field);
    return declared != nullptr ? declared->type : std::string_view();
}

void Inventory::addObject(Object& object, Object* owner, const std::string& path) {
    if (object.stored) return;
    object.stored = true;
    const StepBudget::Level level(m_heap.budget());
    m_heap.budget().spend(path.size() / 8);
    object.path = m_builder.intern(object.packed ? pathOfPacked(path, owner) : path);
    object.owner = owner;
    m_objects.push_back(&object);
    for (const Object::Field& field : object.fields) addField(object, field);
    // Whatever `__setstate__` made no use of is still in the file.
    if (!object.state.is<Unset>()) m_pending.push_back({object.state, {&object, "state"}});
}

void Inventory::addField(Object& object, const Object::Field& field) {
    m_locations.try_emplace(field.cell, Location{&object, field.name});
    const Term term = m_heap.get(field.cell);
    if (term.object() != nullptr) return addObject(*term.object(), &object, joinedPath(object.path, field.name));
    if (term.is<Mutable>() || term.sequence() != nullptr) m_pending.push_back({term, {&object, field.name}});
    if (!term.is<Weight>()) return;

    TensorId tensor = term.as<Weight>()->id;
    if (m_owners.contains(tensor)) { // tied: listed under each of its names
        tensor = m_builder.addTensor(m_builder.tensor(tensor));
        m_heap.set(field.cell, Weight{tensor});
    }
    const Class::Field* declared = declarationOf(object, field.name);
    if (declared != nullptr && declared->isParameter) m_builder.tensor(tensor).role = Tensor::Role::Parameter;
    nameTensor(tensor, &object, joinedPath(object.path, field.name));
}

void Inventory::addPending() {
    for (; !m_pending.empty(); m_pending.pop_front()) {
        const auto& [term, location] = m_pending.front();
        addItems(term, location, joinedPath(location.owner->path, location.field));
    }
}

void Inventory::addItems(const Term& term, const Location& location, const std::string& path) {
    const StepBudget::Level level(m_heap.budget());
    m_heap.budget().spend(path.size() / 8);
    if (term.object() != nullptr) return addObject(*term.object(), location.owner, path);
    if (const auto* weight = term.as<Weight>(); weight != nullptr && !m_owners.contains(weight->id))
        return nameTensor(weight->id, location.owner, path);
    if (term.is<Mutable>() && location.owner != nullptr) {
        if (m_locations.try_emplace(term.as<Mutable>()->cell, location).second)
            replaceDuplicateWeights(term.as<Mutable>()->cell);
    }

    const Term content = m_heap.contentOf(term);
    const Sequence* sequence = content.sequence();
    if (sequence == nullptr || !m_seen.insert(*content.as<std::shared_ptr<const Sequence>>()).second) return;
    const bool isDict = sequence->kind == Sequence::Kind::Dict;
    for (std::size_t index = 0; index < sequence->items.size(); ++index) {
        const Term& item = sequence->items[index];
        if (!item.mayHoldWeight()) continue;
        const Term key = isDict && index % 2 == 1 ? sequence->items[index - 1] : static_cast<std::int64_t>(index);
        const auto* number = key.as<std::int64_t>();
        addItems(item, location,
                 joinedPath(path, number != nullptr ? std::to_string(*number) : std::string(key.text())));
    }
}

Inventory::View Inventory::viewOf(TensorId id) const {
    const Tensor& tensor = m_builder.tensor(id);
    return {reinterpret_cast<std::uintptr_t>(tensor.data.store()),
            tensor.data.offsetInStore(),
            tensor.offset,
            tensor.dtype.name,
            tensor.shape,
            tensor.strides};
}

/// A recurrent module keeps its parameters in a list as well, and some files store the list's items as tensors of their
/// own. This replaces each such item with the named tensor that has the same elements.
void Inventory::replaceDuplicateWeights(CellId list) {
    const Term content = m_heap.get(list);
    if (content.sequence() == nullptr) return;
    Terms items = m_heap.itemsOf(content);
    for (Term& item : items) {
        const auto* weight = item.as<Weight>();
        if (weight == nullptr || m_owners.contains(weight->id)) continue;
        const TensorId* twin = lookUp(m_named, viewOf(weight->id));
        if (twin == nullptr) continue;
        m_builder.tensor(weight->id).role = Tensor::Role::Part;
        item = Weight{*twin};
    }
    m_heap.set(list, makeSequence(content.sequence()->kind, std::move(items)));
}

void Inventory::nameTensor(TensorId id, Object* owner, const std::string& path) {
    m_heap.budget().spend(10 + path.size() / 8);
    m_owners.emplace(id, owner);
    Tensor& tensor = m_builder.tensor(id);
    tensor.name = m_builder.intern(joinedPath(m_prefix, path));
    if (!tensor.data.missing()) m_named.try_emplace(viewOf(id), id);
    // Freezing turns all parameters into constants.
    const bool frozen = owner == nullptr && !m_hasParameters && !tensor.shape.empty();
    if (frozen || (owner != nullptr && owner->packed)) tensor.role = Tensor::Role::Parameter;
    m_hasParameters |= owner != nullptr && tensor.role == Tensor::Role::Parameter;
}

} // namespace netlens::torchscript
