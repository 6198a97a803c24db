#pragma once

#include <lanewise/device/detail/segments/batch_copy.hpp>

#include <utility>

namespace lanewise::detail {

/// The items within segments, and no others.
template <class Offsets, class In, class Out>
struct segment_batch {
  using piece = value_t<In>;

  segment_list<Offsets> segments;
  In input;
  Out output;

  LANEWISE_DEVICE piece read(std::size_t copy, std::size_t rank) const {
    return detail::item_at(input, segments.begin(copy) + rank);
  }
  LANEWISE_DEVICE void write(std::size_t copy, std::size_t rank, const piece& value) const {
    detail::write(detail::advanced(output, segments.begin(copy) + rank), 0, value);
  }
};

/// Copies a column's items within segments. The first copy also sums the segments' lengths.
template <unsigned Wave, tuning Tuning, class Offsets>
class segment_copier {
 public:
  segment_copier(const segment_list<Offsets>& segments, std::size_t size, scratch_layout& scratch,
                 const launcher& launch)
      : segments_(segments),
        size_(size),
        lengths_(segments.count, scratch),
        zeroed_(scratch.zeroed()),
        launch_(launch) {}

  template <class From, class To>
  hipError_t operator()(From from, To to) {
    if (!std::exchange(has_lengths_, true)) {
      hipError_t error = clear<Wave>(zeroed_, launch_);
      if (error == hipSuccess) error = lengths_.run(segments_, nullptr, launch_);
      if (error != hipSuccess) return error;
    }
    const batch_copy_kernel<Wave, Tuning, segment_batch<Offsets, From, To>> kernel{
        {segments_.count}, {segments_, from, to}, lengths_.ends};
    return launch_.tiles(kernel, at_most(tile_count(size_ + segments_.count, kernel.tile_items), Tuning.blocks));
  }

 private:
  segment_list<Offsets> segments_;
  std::size_t size_;
  length_scan<Wave, Tuning> lengths_;
  std::span<std::byte> zeroed_;
  launcher launch_;
  bool has_lengths_ = false;
};

}  // namespace lanewise::detail
