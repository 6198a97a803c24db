#include "properties/device/overlap.hpp"

#include <algorithm>
#include <array>
#include <iterator>

namespace lanewise::properties {
namespace {

std::ptrdiff_t signed_size(std::size_t bytes) { return static_cast<std::ptrdiff_t>(bytes); }

/// Whether `first` is a compacted output, or an array in segments, that is too short for its items, since `second`
/// begins `distance` bytes on. That is no overlap that the host could see, and it stops the kernel.
bool overruns(const column& first, const column& second, std::ptrdiff_t distance) {
  const bool trails = second.use == role::input && first.item_bytes <= second.item_bytes;
  const bool is_unsized = first.in_segments || (first.use == role::compacted_output && !trails);
  return is_unsized && distance > 0 && distance < signed_size(first.extent());
}

/// From the start of `other` to that of `moved`.
std::ptrdiff_t draw_distance(trial& current, const column& moved, const column& other) {
  const std::ptrdiff_t step = signed_size(moved.alignment);
  const std::ptrdiff_t item = signed_size(moved.item_bytes);
  const std::ptrdiff_t before = -signed_size(moved.extent());
  const std::ptrdiff_t after = (signed_size(other.extent()) + step - 1) / step * step;
  const std::ptrdiff_t anywhere =
      before + (signed_size(current.number("place", static_cast<std::size_t>((after - before) / step))) * step);
  const std::array distances{std::ptrdiff_t{0}, before, after, item, -item, before + item, after - item, anywhere};
  const std::ptrdiff_t distance = distances.at(current.number("overlap", distances.size() - 1));
  if (overruns(moved, other, -distance)) return before;
  return overruns(other, moved, distance) ? after : distance;
}

column& draw_from(trial& current, const char* name, const std::vector<column*>& columns) {
  return *columns.at(current.number(name, columns.size() - 1));
}

}  // namespace

bool draw_overlap(trial& current, const prepared_call& prepared) {
  std::vector<column*> written;
  std::ranges::copy_if(prepared.columns(), std::back_inserter(written), &column::is_written);
  column& moved = draw_from(current, "moved", written);
  std::vector<column*> others = prepared.columns();
  std::erase(others, &moved);
  column& other = draw_from(current, "other", others);
  const std::ptrdiff_t distance = draw_distance(current, moved, other);

  // Room for the moved column on either side of the other, which stays well aligned.
  constexpr std::size_t alignment = 256;
  const std::size_t margin = (((moved.extent() + moved.item_bytes) / alignment) + 2) * alignment;
  moved.memory = other.memory =
      std::make_shared<arena>(arena{{other.extent() + (2 * margin), 0, detail::device_buffer::edges::guarded}});
  other.offset = margin;
  moved.offset = static_cast<std::size_t>(signed_size(margin) + distance);
  return std::max(moved.offset, other.offset) < std::min(moved.offset + moved.extent(), other.offset + other.extent());
}

}  // namespace lanewise::properties
