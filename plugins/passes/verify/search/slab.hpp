// An array that grows without being copied, so that its peak is its size.
#pragma once

#include <cstddef>
#include <new>
#include <span>
#include <sys/mman.h>
#include <utility>

namespace archec::verify {

/// For plain items, which start as all zeroes.
template <class Item>
class Slab {
public:
  Slab() = default;
  Slab(const Slab&) = delete;
  Slab& operator=(const Slab&) = delete;
  ~Slab() { clear(); }

  std::size_t size() const { return size_; }
  std::size_t bytes() const { return size_ * sizeof(Item); }
  Item* data() const { return items_; }
  Item& operator[](std::size_t position) const { return items_[position]; }

  /// Gives the first of them. Throws std::bad_alloc.
  Item* append(std::size_t count) {
    if ((size_ + count) * sizeof(Item) > mapped_) [[unlikely]]
      grow((size_ + count) * sizeof(Item));
    return items_ + std::exchange(size_, size_ + count);
  }
  void push_back(const Item& item) { *append(1) = item; }

  void clear() {
    if (items_ != nullptr) munmap(items_, mapped_);
    items_ = nullptr;
    size_ = mapped_ = 0;
  }

private:
  void grow(std::size_t bytes) {
    constexpr std::size_t least = 1U << 16U;
    constexpr std::size_t huge_page = 1U << 21U;
    const std::size_t wanted = (std::max(bytes, 2 * mapped_) + least - 1) / least * least;
    void* place = items_ != nullptr ? mremap(items_, mapped_, wanted, MREMAP_MAYMOVE)
                                    : mmap(nullptr, wanted, PROT_READ | PROT_WRITE,
                                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (place == MAP_FAILED) throw std::bad_alloc();
    // A search reads all over its tables, and with small pages would mostly wait for addresses to be translated.
    if (wanted >= 2 * huge_page) madvise(place, wanted, MADV_HUGEPAGE);
    items_ = static_cast<Item*>(place);
    mapped_ = wanted;
  }

  Item* items_ = nullptr;
  std::size_t size_ = 0;
  std::size_t mapped_ = 0;
};

} // namespace archec::verify
