#include "formats/pytorch/torchscript/inventory.h"

namespace netlens::torchscript {
namespace {

std::string joinedPath(std::string_view path, std::string_view name) {
    return std::string(path).append(path.empty() || name.empty() ? "" : ".").append(name);
}

/// Python reaches a packed weight as `conv.weight()`.
std::string_view withoutPackedParams(std::string_view path) {
    constexpr std::string_view kHolder = "_packed_params";
    while (path == kHolder || path.ends_with("._packed_params"))
        path.remove_suffix(std::min(path.size(), kHolder.size() + 1));
    return path;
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

void Inventory::addObject(Object& object, Object* owner, const std::string& path) {
    if (std::exchange(object.stored, true)) return;
    const Budget::Level level(m_heap.budget());
    m_heap.budget().spend(path.size() / 8);
    object.path = m_builder.intern(object.packed ? withoutPackedParams(path) : path);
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
    const Class::Field* declared = object.type != nullptr ? lookUp(object.type->fields, field.name) : nullptr;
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
    const Budget::Level level(m_heap.budget());
    m_heap.budget().spend(path.size() / 8);
    if (term.object() != nullptr) return addObject(*term.object(), location.owner, path);
    if (const auto* weight = term.as<Weight>(); weight != nullptr && !m_owners.contains(weight->id))
        return nameTensor(weight->id, location.owner, path);
    if (term.is<Mutable>() && location.owner != nullptr) m_locations.try_emplace(term.as<Mutable>()->cell, location);

    const Term content = m_heap.contentOf(term);
    const Sequence* sequence = content.sequence();
    if (sequence == nullptr || !m_seen.insert(sequence).second) return;
    const bool isDict = sequence->kind == Sequence::Kind::Dict;
    for (std::size_t index = 0; index < sequence->items.size(); ++index) {
        const Term& item = sequence->items[index];
        if (!item.is<Weight>() && !item.is<Mutable>() && item.object() == nullptr && item.sequence() == nullptr)
            continue;
        const Term key = isDict && index % 2 == 1 ? sequence->items[index - 1] : static_cast<std::int64_t>(index);
        const auto* number = key.as<std::int64_t>();
        addItems(item, location,
                 joinedPath(path, number != nullptr ? std::to_string(*number) : std::string(key.text())));
    }
}

void Inventory::nameTensor(TensorId id, Object* owner, const std::string& path) {
    m_heap.budget().spend(10 + path.size() / 8);
    m_owners.emplace(id, owner);
    Tensor& tensor = m_builder.tensor(id);
    tensor.name = m_builder.intern(joinedPath(m_prefix, path));
    // Freezing turns all parameters into constants.
    const bool frozen = owner == nullptr && !m_hasParameters && !tensor.shape.empty();
    if (frozen || (owner != nullptr && owner->packed)) tensor.role = Tensor::Role::Parameter;
    m_hasParameters |= owner != nullptr && tensor.role == Tensor::Role::Parameter;
}

} // namespace netlens::torchscript
