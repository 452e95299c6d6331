#pragma once

#include <memory>
#include <utility>
#include <vector>

namespace netlens {

/// A vector whose copies share their items until one of them is edited.
template <typename T>
class SharedVector {
public:
    [[nodiscard]] std::size_t size() const { return m_items->size(); }
    [[nodiscard]] bool empty() const { return m_items->empty(); }
    [[nodiscard]] const T* data() const { return m_items->data(); }
    [[nodiscard]] const T* begin() const { return data(); }
    [[nodiscard]] const T* end() const { return data() + size(); }
    [[nodiscard]] const T& operator[](std::size_t index) const { return std::as_const(*m_items)[index]; }
    [[nodiscard]] const T& at(std::size_t index) const { return m_items->at(index); }
    [[nodiscard]] const T& front() const { return m_items->front(); }
    [[nodiscard]] const T& back() const { return m_items->back(); }

    /// The items, which are first copied if they are shared. Do not keep the reference past a copy of this vector.
    [[nodiscard]] std::vector<T>& edit() {
        if (m_items.use_count() > 1) m_items = std::make_shared<std::vector<T>>(*m_items);
        return *m_items;
    }

private:
    std::shared_ptr<std::vector<T>> m_items = std::make_shared<std::vector<T>>();
};

} // namespace netlens
