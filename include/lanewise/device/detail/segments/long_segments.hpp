#pragma once

// A kernel that gives each segment to one block puts the long ones on this list instead. Later kernels then give each
// *share* of a long segment to a block. The order of the list varies from run to run, and must not show in a result.

#include <lanewise/device/detail/launcher.hpp>
#include <lanewise/device/detail/scratch_layout.hpp>
#include <lanewise/device/detail/segments/list.hpp>
#include <lanewise/device/detail/segments/share_count.hpp>
#include <lanewise/device/detail/tile_kernel.hpp>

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
        totals_(scratch.take_zeroed<share_count>(room_ > 0 ? 1 : 0)),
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

  /// One thread calls it for each long segment.
  LANEWISE_DEVICE void add(const segment& items, std::size_t index) const {
    const share_count before =
        room_ > 0 && items.size <= size_ ? totals_->add_entry(shares_of(items)) : share_count{UINT64_MAX};
    if (before.entries() >= room_ || before.shares() + shares_of(items) > (size_ / share_items_) + room_) {
      backend::trap("the segments hold more items than the array");
    } else {
      entries_[before.entries()] = {items, index, before.shares()};
    }
  }

  LANEWISE_DEVICE unsigned entries() const { return listed().entries(); }
  LANEWISE_DEVICE long_segment operator[](unsigned entry) const {
    return totals_ != nullptr ? entries_[entry] : long_segment{{0, size_}, 0, 0};
  }

  /// Every member of the wave must call it.
  template <warp_group Warp>
  LANEWISE_DEVICE segment_share share(Warp wave, unsigned index) const {
    const share_count all = listed();
    if (index >= all.shares()) return {};
    const unsigned entry = all.entry_with(wave, entries_, index);
    const long_segment whole = (*this)[entry];
    const std::size_t first = (index - whole.first_share) * share_items_;
    return {whole,
            entry,
            index - whole.first_share,
            {whole.items.begin + first, at_most(whole.items.size - first, share_items_)}};
  }

 private:
  LANEWISE_DEVICE share_count listed() const {
    return totals_ != nullptr ? *totals_ : share_count::of_entry(shares_of({0, size_}));
  }

  std::size_t size_;
  std::size_t longest_short_;
  std::size_t share_items_;
  unsigned room_;
  share_count* totals_;
  long_segment* entries_;
};

}  // namespace lanewise::detail
