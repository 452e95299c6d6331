#pragma once

#include "formats/pytorch/torchscript/trace/recorder.h"

#include <unordered_map>
#include <unordered_set>

namespace netlens::torchscript {

/// The attribute in which a quantized module keeps its weights, at times by way of a module of the same name.
constexpr std::string_view kPackedParamsName = "_packed_params";

/// Walks what a file stores, giving objects and tensors the dotted paths by which Python reaches them.
class Inventory {
public:
    explicit Inventory(Recorder& recorder) : m_heap(recorder.heap()), m_builder(recorder.builder()) {}

    /// `prefix` goes before the names of the tensors.
    void add(Object& root, const Terms& constants, std::string_view prefix);

    /// In the order of the module tree.
    [[nodiscard]] const std::vector<Object*>& objects() const { return m_objects; }
    /// The object that holds a tensor; null for a constant.
    [[nodiscard]] Object* ownerOf(TensorId tensor) const;
    /// The path of the attribute that `cell` is, or whose list or dict it is a part of; empty for any other cell.
    [[nodiscard]] std::string pathOf(CellId cell) const;

    /// The type that its class declares for that attribute; empty if none does.
    [[nodiscard]] std::string_view declaredTypeOf(CellId cell) const;

private:
    struct Location {
        Object* owner = nullptr;
        std::string_view field;
    };
    /// Where a tensor's elements are, and how they are read.
    using View = std::tuple<std::uintptr_t, std::uint64_t, std::int64_t, std::string_view, std::vector<std::int64_t>,
                            std::vector<std::int64_t>>;
    struct Pending {
        Term term;
        Location location;
    };

    [[nodiscard]] View viewOf(TensorId id) const;
    void addObject(Object& object, Object* owner, const std::string& path);
    void addField(Object& object, const Object::Field& field);
    void addItems(const Term& term, const Location& location, const std::string& path);
    void addPending();
    void replaceDuplicateWeights(CellId list);
    void nameTensor(TensorId tensor, Object* owner, const std::string& path);

    Heap& m_heap;
    ModelBuilder& m_builder;
    std::string_view m_prefix;
    std::vector<Object*> m_objects;
    std::deque<Pending> m_pending; ///< containers come last, so that a weight that is an attribute is named after that
    std::unordered_map<TensorId, Object*> m_owners;
    std::unordered_map<CellId, Location> m_locations;
    std::map<View, TensorId> m_named;
    std::unordered_set<std::shared_ptr<const Sequence>> m_seen;
    bool m_hasParameters = false;
};

} // namespace netlens::torchscript
