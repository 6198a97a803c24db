#include "engine/heap.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/sanitizer.hpp"
#include "engine/shared_memory.hpp"

namespace lanewise::sim::detail {
namespace {

constexpr std::size_t arena_bytes = std::size_t{heap::size_classes} << heap::range_bits;

/// Every allocation has at least this much red zone on each side.
constexpr std::size_t red_zone = 2048;

/// A chunk of this size gives its pages back when freed. As device memory it starts out as zeros, so that untouched
/// pages cost nothing.
constexpr std::size_t large_chunk = std::size_t{4} << 20U;

constexpr std::size_t quarantine_bytes = std::size_t{16} << 20U;

std::uintptr_t arena = 0;

// Every registered range lies between these.
std::uintptr_t registered_begin = 0;
std::uintptr_t registered_end = 0;

bool reserve_arena() {
  void* const mapped =
      mmap(nullptr, arena_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapped == MAP_FAILED) return false;
  madvise(mapped, arena_bytes, MADV_DONTDUMP);
  __atomic_store_n(&arena, reinterpret_cast<std::uintptr_t>(mapped), __ATOMIC_RELAXED);
  watch_host_accesses(arena, arena_bytes);
  return true;
}

unsigned chunk_bits_for(std::size_t size) {
  return static_cast<unsigned>(std::countr_zero(std::bit_ceil(std::max(2 * size, 4 * red_zone))));
}

std::size_t counted_bytes(const allocation& record) { return record.kind == allocation_kind::pinned ? 0 : record.size; }

}  // namespace

constinit std::uintptr_t lanewise_watched_begin = UINTPTR_MAX;
constinit std::uintptr_t lanewise_watched_end = 0;

void watch_host_accesses(std::uintptr_t begin, std::size_t size) {
  __atomic_store_n(&lanewise_watched_begin, std::min(lanewise_watched_begin, begin), __ATOMIC_RELAXED);
  __atomic_store_n(&lanewise_watched_end, std::max(lanewise_watched_end, begin + size), __ATOMIC_RELAXED);
}

bool heap::contains(std::uintptr_t address) {
  const std::uintptr_t base = __atomic_load_n(&arena, __ATOMIC_RELAXED);
  return base != 0 && address - base < arena_bytes;
}

bool heap::may_be_registered(std::uintptr_t address, std::size_t size) {
  return address < __atomic_load_n(&registered_end, __ATOMIC_RELAXED) &&
         address + size > __atomic_load_n(&registered_begin, __ATOMIC_RELAXED);
}

void heap::bound_registered() const {
  std::uintptr_t begin = UINTPTR_MAX;
  std::uintptr_t end = 0;
  for (const allocation* const range : registered_) {
    begin = std::min(begin, range->base);
    end = std::max(end, range->base + range->size);
  }
  __atomic_store_n(&registered_begin, begin, __ATOMIC_RELAXED);
  __atomic_store_n(&registered_end, end, __ATOMIC_RELAXED);
}

allocation* heap::find_chunk(unsigned chunk_bits) {
  const unsigned index = chunk_bits - smallest_chunk_bits;
  auto& [chunks, quarantine] = classes_.at(index);
  const bool exhausted = chunks.size() == std::size_t{1} << (range_bits - chunk_bits);
  if (quarantine.size() > (exhausted ? 0 : std::clamp<std::size_t>(quarantine_bytes >> chunk_bits, 8, 512))) {
    allocation* const oldest = quarantine.front();
    quarantine.pop_front();
    return oldest;
  }
  if (exhausted) return nullptr;
  const std::uintptr_t chunk = arena + (std::size_t{index} << range_bits) + (chunks.size() << chunk_bits);
  records_.push_back(
      {.slot = static_cast<std::uint32_t>(records_.size()), .base = chunk + (std::size_t{1} << chunk_bits) / 4});
  return chunks.emplace_back(&records_.back());
}

allocation* heap::allocate(std::size_t size, allocation_kind kind, call_site site) {
  if (size > std::size_t{1} << (range_bits - 1) || (arena == 0 && !reserve_arena())) return nullptr;
  const unsigned chunk_bits = chunk_bits_for(size);
  allocation* const record = find_chunk(chunk_bits);
  if (record == nullptr) return nullptr;

  const std::size_t old_size = record->size;
  *record = {.id = ++allocations_made_,
             .slot = record->slot,
             .kind = kind,
             .base = record->base,
             .size = size,
             .allocated_at = site};
  bytes_in_use_ += counted_bytes(*record);
  if (old_size != 0) unpoison(record->base, old_size + red_zone);
  poison(record->base - red_zone, red_zone);
  poison(record->base + size, red_zone);
  auto* const bytes = reinterpret_cast<unsigned char*>(record->base);
  if (kind != allocation_kind::device) {
    for (std::size_t offset = 0; offset < size; ++offset) bytes[offset] = fresh_host_byte(offset);
  } else if (std::size_t{1} << chunk_bits < large_chunk) {
    std::memset(bytes, unwritten_byte, size);
  }
  return record;
}

void heap::free(const allocation& live, call_site site) {
  allocation& record = records_[live.slot];
  record.freed = true;
  record.freed_at = site;
  if (record.registered) {
    std::erase(registered_, &record);
    unregistered_.push_back(&record);
    bound_registered();
  } else if (!record.held_by_graph) {
    release(record);
  }
}

void heap::hold(const allocation& live) {
  allocation& record = records_[live.slot];
  record.held_by_graph = record.stream_ordered = true;
}

void heap::let_go(const allocation& held) {
  allocation& record = records_[held.slot];
  record.held_by_graph = false;
  if (record.freed) release(record);
}

void heap::release(allocation& record) {
  bytes_in_use_ -= counted_bytes(record);
  poison(record.base, record.size);
  const unsigned chunk_bits = chunk_bits_for(record.size);
  if (std::size_t{1} << chunk_bits >= large_chunk)
    madvise(reinterpret_cast<void*>(record.base), record.size, MADV_DONTNEED);
  classes_.at(chunk_bits - smallest_chunk_bits).quarantine.push_back(&record);
}

allocation& heap::register_range(std::uintptr_t base, std::size_t size, call_site site) {
  if (unregistered_.empty())
    unregistered_.push_back(&records_.emplace_back(allocation{.slot = static_cast<std::uint32_t>(records_.size())}));
  allocation& record = *registered_.emplace_back(unregistered_.back());
  unregistered_.pop_back();
  record = {.id = ++allocations_made_,
            .slot = record.slot,
            .kind = allocation_kind::pinned,
            .registered = true,
            .base = base,
            .size = size,
            .allocated_at = site};
  bound_registered();
  watch_host_accesses(base, size);
  return record;
}

std::optional<place> heap::find_registered(std::uintptr_t address, std::size_t size) const {
  for (const allocation* const range : registered_) {
    if (address - range->base < range->size || range->base - address < size)
      return place{.region = region::allocation, .base = range->base, .size = range->size, .allocation = range};
  }
  return std::nullopt;
}

place heap::classify(std::uintptr_t address) const {
  const std::size_t index = (address - arena) >> range_bits;
  const std::size_t chunk = ((address - arena) % (std::size_t{1} << range_bits)) >> (smallest_chunk_bits + index);
  const std::vector<allocation*>& chunks = classes_[index].chunks;
  if (chunk >= chunks.size()) return {.region = region::unallocated};
  return {.region = region::allocation,
          .base = chunks[chunk]->base,
          .size = chunks[chunk]->size,
          .allocation = chunks[chunk]};
}

}  // namespace lanewise::sim::detail
