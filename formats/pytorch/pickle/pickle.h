#pragma once

#include "core/base/progress.h"
#include "formats/pytorch/pickle/value.h"

#include <set>
#include <tuple>

namespace netlens::pickle {

class Heap;

/// Something that Python would import to load a pickle. Python 2's module names are given as Python 3 has them.
struct Global {
    std::string module;
    std::string name;

    bool operator==(const Global&) const = default;
    bool operator<(const Global& other) const { return std::tie(module, name) < std::tie(other.module, other.name); }
};

/// The source text that files before PyTorch 1.6 keep for each class of module.
struct ClassSource {
    std::string_view className;
    std::string_view source;
};

/// One pickle of protocol 0 to 5, as inert data. Nothing that it names is called, and long bytes are not read.
///
/// Calls that only make a plain container give that container: see `Kind`. So do TorchScript's `restore_type_tag` and
/// `build_*list`.
class Pickle {
public:
    /// Reads the pickle at the start of `bytes`. Throws `Error` if it is truncated or damaged.
    Pickle(const Bytes& bytes, const Progress& progress);
    Pickle(Pickle&&) noexcept;
    Pickle& operator=(Pickle&&) noexcept;
    ~Pickle();

    [[nodiscard]] Value root() const { return m_root; }
    /// How many bytes it took.
    [[nodiscard]] std::uint64_t size() const { return m_size; }
    [[nodiscard]] const std::set<Global>& globals() const { return m_globals; }
    [[nodiscard]] const std::vector<ClassSource>& classSources() const { return m_classSources; }
    /// Every Persistent value.
    [[nodiscard]] const std::vector<Value>& references() const { return m_references; }

private:
    class Unpickler;

    std::unique_ptr<Heap> m_heap;
    Value m_root;
    std::uint64_t m_size = 0;
    std::set<Global> m_globals;
    std::vector<ClassSource> m_classSources;
    std::vector<Value> m_references;
};

} // namespace netlens::pickle
