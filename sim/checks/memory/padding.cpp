// A hook does not know the type that is read. So a read passes if some struct that the code handles, laid over the
// memory, has all its data written and explains every byte that is not.

#include "checks/memory/padding.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <map>
#include <ranges>

#include "checks/memory/layouts.hpp"

namespace lanewise::sim::detail {
namespace {

struct partial_read {
  const written_bytes& memory;
  std::size_t begin;
  std::size_t end;

  bool is_written(std::size_t byte) const { return memory.all(byte, 1); }
  auto bytes() const { return std::views::iota(begin, end); }
  bool has_written_byte() const {
    return std::ranges::any_of(bytes(), [this](std::size_t byte) { return is_written(byte); });
  }
};

/// Whether an array of `layout` that starts at `start` explains the read.
bool explains_at(const struct_layout& layout, std::size_t start, const partial_read& read, bool may_be_padding) {
  const std::size_t size = layout.bytes.size();
  const std::size_t end = start + (read.end - start + size - 1) / size * size;
  if (end > read.memory.size()) return false;
  const auto role = [&](std::size_t byte) { return layout.bytes[(byte - start) % size]; };
  const auto unwritten = [&](std::size_t byte) { return !read.is_written(byte); };
  if (std::ranges::all_of(read.bytes(), [&](std::size_t byte) { return role(byte) == byte_role::bit_field; }))
    return true;
  if (!may_be_padding) return false;
  const auto is_missing_data = [&](std::size_t byte) { return role(byte) == byte_role::data && unwritten(byte); };
  if (std::ranges::any_of(read.bytes(), is_missing_data)) return false;
  const auto is_missing_variant = [&](std::size_t byte) { return role(byte) == byte_role::variant && unwritten(byte); };
  const bool copies_whole_structs = start == read.begin && end == read.end;
  if (!copies_whole_structs && std::ranges::any_of(read.bytes(), is_missing_variant)) return false;
  return std::ranges::none_of(std::views::iota(start, end), is_missing_data);
}

bool explains(const struct_layout& layout, const partial_read& read, bool has_written_byte) {
  const bool may_be_padding = has_written_byte || layout.is_template_argument;
  const std::size_t farthest = std::min(read.begin, layout.bytes.size() - 1);
  for (std::size_t back = read.begin % layout.alignment; back <= farthest; back += layout.alignment)
    if (explains_at(layout, read.begin - back, read, may_be_padding)) return true;
  return false;
}

/// With no types to go by: padding follows data, and is shorter than the alignment of what comes next.
bool looks_like_padding(const partial_read& read) {
  if (!read.is_written(read.begin)) return false;
  std::size_t gap = 0;
  for (std::size_t byte = read.begin; byte <= read.end; ++byte) {
    if (byte < read.end && !read.is_written(byte)) {
      if (++gap == alignof(std::max_align_t)) return false;
    } else if (byte % std::bit_ceil(gap + 1) != 0) {
      return false;
    } else {
      gap = 0;
    }
  }
  return true;
}

bool is_declared_padding(const access_event& access, const partial_read& read) {
  return std::ranges::all_of(read.bytes(), [&](std::size_t byte) {
    if (read.is_written(byte)) return true;
    return declared_role(access.place.base + byte, access.place).value_or(byte_role::data) <= byte_role::bit_field;
  });
}

}  // namespace

bool reads_only_padding(const access_event& read, const written_bytes& written) {
  static auto& known = *new std::map<call_chain, std::optional<std::vector<struct_layout>>>;
  const std::size_t offset = read.address - read.place.base;
  const partial_read partial{written, offset, offset + read.size};
  if (read.place.region == region::static_shared && is_declared_padding(read, partial)) return true;

  const auto [entry, added] = known.try_emplace(chain_of(read.site));
  if (added) entry->second = layouts_at(read.site);
  if (!entry->second) return looks_like_padding(partial);
  const bool has_written_byte = partial.has_written_byte();
  return std::ranges::any_of(*entry->second, [&](const struct_layout& layout) {
    // Host code has many types that are never in device memory, and that could explain a gap by chance.
    return (read.lane || !layout.is_host_only) && explains(layout, partial, has_written_byte);
  });
}

}  // namespace lanewise::sim::detail
