#pragma once

// A kernel that gives each segment to one block puts the long ones on this list instead. Later kernels then give each
// *share* of a long segment to a block. The order of the list varies from run to run, and must not show in a result.

#include <lanewise/device/detail/launcher.hpp>
#include <lanewise/device/detail/scratch_layout.hpp>
#include <lanewise/device/detail/segments/list.hpp>
#include <lanewise/device/detail/tile_kernel.hpp>
#include <lanewise/lane/atomic.hpp>
#include <lanewise/warp/search.hpp>

namespace lanewise::detail {

struct long_segment {
  segment items;
  std::size_t index;  ///< Among all the call's segments.
  unsigned first_share;
};

/// One block's part of a long segment.
struct segment_share {
  long_segment whole;
  unsigned entry;  ///< The segment's place in the list.
  unsigned rank;   ///< The share's place in the segment.
  segment items;   ///< Empty if there is no such share.
};

class long_segments {
 public:
  /// For segments of an array of `size` items, which are long if they have more than `longest_short`.
  long_segments(std::size_t size, std::size_t segments, std::size_t longest_short, std::size_t share_items,
                scratch_layout& scratch)
      : size_(size),
        longest_short_(longest_short),
        share_items_(share_items),
        room_(static_cast<unsigned>(std::min(segments, size / (longest_short + 1)))),
        totals_(scratch.take_zeroed<std::uint64_t>(room_ > 0 ? 1 : 0)),
        entries_(scratch.take_zeroed<long_segment>(room_)) {}

  /// A list that has the whole array, and needs no memory.
  long_segments(std::size_t size, std::size_t share_items)
      : size_(size), longest_short_(0), share_items_(share_items), room_(1), totals_(nullptr), entries_(nullptr) {}

  unsigned most_entries() const { return room_; }
  std::size_t most_shares() const { return room_ > 0 ? (size_ / share_items_) + room_ : 0; }
  LANEWISE_HOST_DEVICE std::size_t share_items() const { return share_items_; }
  LANEWISE_DEVICE bool is_long(const segment& items) const { return items.size > longest_short_; }
  LANEWISE_DEVICE unsigned shares_of(const segment& items) const {
    return static_cast<unsigned>((items.size + share_items_ - 1) / share_items_);
  }

  /// One thread calls it for each long segment. One word counts both entries and shares, so they rise together.
  LANEWISE_DEVICE void add(const segment& items, std::size_t index) const {
    const std::uint64_t mine = (std::uint64_t{1} << 32U) + shares_of(items);
    const std::uint64_t before = room_ > 0 && items.size <= size_
                                     ? atomic_add<memory_order::relaxed, memory_scope::device>(totals_, mine)
                                     : ~std::uint64_t{0};
    const auto first_share = static_cast<unsigned>(before);
    if (before >> 32U >= room_ || first_share + shares_of(items) > (size_ / share_items_) + room_) {
      backend::trap("the segments hold more items than the array");
    } else {
      entries_[before >> 32U] = {items, index, first_share};
    }
  }

  LANEWISE_DEVICE unsigned entries() const { return totals_ != nullptr ? static_cast<unsigned>(*totals_ >> 32U) : 1; }
  LANEWISE_DEVICE long_segment operator[](unsigned entry) const {
    return totals_ != nullptr ? entries_[entry] : long_segment{{0, size_}, 0, 0};
  }

  /// Every member of the wave must call it.
  template <warp_group Warp>
  LANEWISE_DEVICE segment_share share(Warp wave, unsigned index) const {
    if (index >= (totals_ != nullptr ? static_cast<unsigned>(*totals_) : shares_of({0, size_}))) return {};
    const auto entry = static_cast<unsigned>(partition_point(
        wave, entries() - 1, [&](std::size_t other) { return entries_[other + 1].first_share <= index; }));
    const long_segment whole = (*this)[entry];
    const std::size_t first = (index - whole.first_share) * share_items_;
    return {whole,
            entry,
            index - whole.first_share,
            {whole.items.begin + first, at_most(whole.items.size - first, share_items_)}};
  }

 private:
  std::size_t size_;
  std::size_t longest_short_;
  std::size_t share_items_;
  unsigned room_;
  std::uint64_t* totals_;
  long_segment* entries_;
};

}  // namespace lanewise::detail
