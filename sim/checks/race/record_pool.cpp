#include "checks/race/record_pool.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <new>
#include <utility>

namespace lanewise::sim::detail::race {
namespace {

constexpr std::size_t small_slab_bytes = std::size_t{64} << 10U;
constexpr std::size_t large_slab_bytes = std::size_t{1} << 20U;
constexpr std::size_t small_slabs = 16;

/// A program that waits after each launch would otherwise fault these in again each time.
constexpr std::size_t slabs_kept = small_slabs + 16;

/// One call maps a slab in less time than a fault on each page takes. Before Linux 5.14 it does nothing.
void populate([[maybe_unused]] void* slab, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_POPULATE_WRITE
  madvise(slab, bytes, MADV_POPULATE_WRITE);
#endif
}

}  // namespace

access_record* record_pool::take(std::size_t layers) {
  // Pages grow a layer at a time, so a larger piece that one has left behind may have no other use.
  for (std::size_t size = layers; size <= most_layers; ++size) {
    std::vector<access_record*>& pieces = spare_.at(size - 1);
    if (pieces.empty()) continue;
    access_record* const piece = pieces.back();
    pieces.pop_back();
    if (size > layers) give_back(piece + layers * layer_records, size - layers);
    return piece;
  }
  if (layers_left_ < layers) use_next_slab();
  layers_left_ -= layers;
  return std::exchange(next_, next_ + layers * layer_records);
}

void record_pool::use_next_slab() {
  const bool is_small = slabs_in_use_ < small_slabs;
  const std::size_t bytes = is_small ? small_slab_bytes : large_slab_bytes;
  if (slabs_in_use_ == slabs_.size()) {
    void* const slab = is_small ? std::malloc(bytes) : std::aligned_alloc(layer_bytes, bytes);
    if (slab == nullptr) throw std::bad_alloc();
    slabs_.emplace_back(static_cast<access_record*>(slab));
    if (!is_small) populate(slab, bytes);
  }
  if (layers_left_ != 0) give_back(next_, layers_left_);
  next_ = slabs_[slabs_in_use_++].get();
  layers_left_ = bytes / layer_bytes;
}

void record_pool::clear() {
  slabs_.resize(std::min(slabs_.size(), slabs_kept));
  slabs_in_use_ = layers_left_ = compressible_bytes = 0;
  for (std::vector<access_record*>& pieces : spare_) pieces.clear();
}

}  // namespace lanewise::sim::detail::race
