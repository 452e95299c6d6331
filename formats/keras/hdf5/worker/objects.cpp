#include "formats/keras/hdf5/worker/objects.h"

#include "core/base/limits.h"
#include "core/system/this_process.h"

#include <array>
#include <unordered_set>

namespace netlens::keras {
namespace {

constexpr std::chrono::milliseconds kAllowanceForElements{60'000};

/// An object, a type or a list of properties that is open in the library. Negative if that failed.
class Handle {
public:
    explicit Handle(hid_t id) : m_id(id) {}
    ~Handle() {
        if (m_id >= 0) H5Idec_ref(m_id);
    }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;

    operator hid_t() const { return m_id; }

private:
    hid_t m_id;
};

std::string dtypeOf(hid_t type) {
    const std::string bits = std::to_string(H5Tget_size(type) * 8);
    switch (H5Tget_class(type)) {
    case H5T_INTEGER: return (H5Tget_sign(type) == H5T_SGN_NONE ? "uint" : "int") + bits;
    case H5T_FLOAT: return bits == "16" && H5Tget_ebias(type) == 127 ? "bfloat16" : "float" + bits;
    case H5T_ENUM: return bits == "8" && H5Tget_nmembers(type) == 2 ? "bool" : "int" + bits;
    case H5T_STRING: return "string";
    case H5T_OPAQUE: return "bits" + bits;
    default: return "compound";
    }
}

/// A virtual dataset is made of links to others. Even asking for its shape makes the library look for their files.
bool isVirtual(hid_t dataset) {
    return H5Pget_layout(Handle(H5Dget_create_plist(dataset))) == H5D_VIRTUAL;
}

Packet::Storage storageOf(hid_t dataset) {
    if (H5Dget_offset(dataset) != HADDR_UNDEF) return Packet::Contiguous;
    const Handle properties(H5Dget_create_plist(dataset));
    if (isVirtual(dataset) || H5Pget_external_count(properties) != 0) return Packet::Elsewhere;
    return H5Pall_filters_avail(properties) > 0 ? Packet::Scattered : Packet::Filtered;
}

/// Appends an attribute's strings to `texts`. Returns false if the attribute is damaged.
bool readStrings(hid_t attribute, hid_t type, std::vector<std::string>& texts) {
    const hssize_t count = H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute)));
    const std::size_t width = H5Tget_size(type);
    if (count <= 0 || width == 0) return count == 0;
    if (static_cast<std::uint64_t>(count) > H5Aget_storage_size(attribute) / width) return false;
    if (H5Tis_variable_str(type) > 0) {
        std::vector<char*> strings(count);
        if (H5Aread(attribute, type, strings.data()) < 0) return false;
        for (char* each : strings) {
            texts.emplace_back(each != nullptr ? each : "");
            H5free_memory(each);
        }
        return true;
    }
    std::string padded(count * width, '\0');
    if (H5Aread(attribute, type, padded.data()) < 0) return false;
    for (std::size_t at = 0; at < padded.size(); at += width) texts.emplace_back(padded.substr(at, width).c_str());
    return true;
}

class Lister {
public:
    explicit Lister(PacketStream& parent) : m_parent(parent) {}

    bool addGroup(hid_t group, const std::string& path, int depth) {
        m_parent.put({Packet::Kind::Group, {}, {path}});
        std::vector<std::pair<std::string, H5L_info_t>> links;
        const auto collect = [](hid_t, const char* name, const H5L_info_t* link, void* list) -> herr_t {
            static_cast<decltype(links)*>(list)->emplace_back(name, *link);
            return 0;
        };
        if (depth > limits::kNesting || !addAttributes(group)) return false;
        if (H5Literate(group, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, collect, &links) < 0) return false;
        for (const auto& [name, link] : links) {
            allowProcessorTime(kAllowanceForAnObject);
            const std::string inner = path.empty() ? name : std::string(path).append("/").append(name);
            // A name with a slash would be taken for a path, and lead through other links.
            if (link.type != H5L_TYPE_HARD || name.find('/') != std::string::npos) {
                m_parent.put({Packet::Kind::Link, {}, {inner}});
                continue;
            }
            const Handle object(H5Oopen_by_addr(group, link.u.address));
            if (object < 0 || (H5Iget_type(object) == H5I_DATASET && !addDataset(object, inner))) return false;
            const bool isNewGroup = H5Iget_type(object) == H5I_GROUP && m_groups.insert(link.u.address).second;
            if (isNewGroup && !addGroup(object, inner, depth + 1)) return false;
        }
        return true;
    }

private:
    bool addDataset(hid_t dataset, const std::string& path) {
        const Handle type(H5Dget_type(dataset));
        const Packet::Storage storage = storageOf(dataset);
        if (storage == Packet::Elsewhere && isVirtual(dataset)) {
            m_parent.put({Packet::Kind::Link, {}, {path}});
            return true;
        }
        Packet packet{
            Packet::Kind::Dataset,
            {storage, storage == Packet::Contiguous ? H5Dget_offset(dataset) : 0, H5Tget_order(type) == H5T_ORDER_BE},
            {path, dtypeOf(type)}};
        std::array<hsize_t, H5S_MAX_RANK> sizes{};
        const Handle space(H5Dget_space(dataset));
        const int rank = H5Sget_simple_extent_ndims(space);
        if (rank < 0 || rank > H5S_MAX_RANK || H5Sget_simple_extent_dims(space, sizes.data(), nullptr) < 0)
            return false;
        packet.numbers.insert(packet.numbers.end(), sizes.begin(), sizes.begin() + rank);
        m_parent.put(packet);
        return addAttributes(dataset);
    }

    bool addAttributes(hid_t object) {
        const auto add = [](hid_t owner, const char* name, const H5A_info_t*, void* parent) -> herr_t {
            const Handle attribute(H5Aopen(owner, name, H5P_DEFAULT));
            const Handle type(H5Aget_type(attribute));
            Packet packet{Packet::Kind::Attribute, {}, {name}};
            if (type < 0 || (H5Tget_class(type) == H5T_STRING && !readStrings(attribute, type, packet.texts)))
                return -1;
            static_cast<PacketStream*>(parent)->put(packet);
            return 0;
        };
        return H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, add, &m_parent) >= 0;
    }

    PacketStream& m_parent;
    std::unordered_set<haddr_t> m_groups;
};

} // namespace

bool sendObjects(hid_t file, PacketStream& parent) {
    const Handle root(H5Gopen2(file, "/", H5P_DEFAULT));
    return root >= 0 && Lister(parent).addGroup(root, {}, 0);
}

bool sendElements(hid_t file, const std::string& path, PacketStream& parent) {
    allowProcessorTime(kAllowanceForElements);
    const Handle dataset(H5Dopen2(file, path.c_str(), H5P_DEFAULT));
    if (dataset < 0 || storageOf(dataset) == Packet::Elsewhere) return false;
    const Handle type(H5Dget_type(dataset));
    const hssize_t count = H5Sget_simple_extent_npoints(Handle(H5Dget_space(dataset)));
    if (count < 0 ||
        static_cast<std::uint64_t>(count) >= limits::kStructureBytes / std::max<std::size_t>(H5Tget_size(type), 1))
        return false;
    Packet packet{Packet::Kind::Content};
    std::string& elements = packet.texts.emplace_back(count * H5Tget_size(type), '\0');
    if (H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, elements.data()) < 0) return false;
    parent.put(packet);
    return true;
}

} // namespace netlens::keras
