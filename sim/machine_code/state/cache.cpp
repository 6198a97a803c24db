#include "machine_code/state/cache.hpp"

#include <algorithm>
#include <cstring>

namespace lanewise::sim::machine_code {
namespace {

/// Calls `visit(line, offset in the line, offset in the access, bytes)` for the one or two lines of an access.
template <class Visit>
void for_each_line(u64 address, unsigned size, Visit visit) {
  const auto offset = static_cast<unsigned>(address % line_bytes);
  const unsigned first = std::min(size, line_bytes - offset);
  visit(address / line_bytes, offset, 0U, first);
  if (first < size) visit(address / line_bytes + 1, 0U, first, size - first);
}

const std::byte* read_line(const cache_path& path, u64 line, bypass skipped) {
  if (skipped != bypass::none) {
    path.near->evict(line);
  } else if (const std::byte* const hit = path.near->find(line)) {
    return hit;
  }
  const auto* bytes = reinterpret_cast<const std::byte*>(line * line_bytes);
  if (skipped == bypass::both) {
    path.far->evict(line);
    return bytes;
  }
  const std::byte* const hit = path.far->find(line);
  bytes = hit ? hit : path.far->fill(line, bytes);
  return skipped == bypass::none ? path.near->fill(line, bytes) : bytes;
}

}  // namespace

// A line may reach past the end of an allocation, into its red zone.
[[gnu::no_sanitize_address]] std::byte* cache::fill(u64 line, const std::byte* bytes) {
  entry& place = entries_[line % entries_.size()];
  place.line = line;
  place.epoch = epoch_;
  std::memcpy(place.bytes.data(), bytes, line_bytes);
  return place.bytes.data();
}

void cache::evict(u64 line) {
  if (find(line)) entries_[line % entries_.size()].epoch = 0;
}

const std::byte* cache_path::load(u64 address, unsigned size, bypass skipped, std::byte* buffer) const {
  if (address % line_bytes + size <= line_bytes)
    return read_line(*this, address / line_bytes, skipped) + address % line_bytes;
  for_each_line(address, size, [&](u64 line, unsigned offset, unsigned done, unsigned count) {
    std::memcpy(buffer + done, read_line(*this, line, skipped) + offset, count);
  });
  return buffer;
}

void cache_path::write_through(u64 address, unsigned size) const {
  for_each_line(address, size, [&](u64 line, unsigned offset, unsigned done, unsigned count) {
    for (cache* const level : {near, far}) {
      if (std::byte* const copy = level->find(line))
        std::memcpy(copy + offset, reinterpret_cast<const void*>(address + done), count);
    }
  });
}

void cache_path::evict(u64 address) const {
  near->evict(address / line_bytes);
  far->evict(address / line_bytes);
}

}  // namespace lanewise::sim::machine_code
