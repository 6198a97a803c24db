#pragma once

// A call with few segments gives each to a block, which takes fewer launches than a walk. A segment that is too long
// for one block is cut into *chunks* instead, and a fixed number of spare blocks take those.

#include <lanewise/block/load.hpp>
#include <lanewise/block/reduce.hpp>
#include <lanewise/device/detail/scratch_layout.hpp>
#include <lanewise/device/detail/segments/list.hpp>
#include <lanewise/device/detail/segments/share_count.hpp>
#include <lanewise/device/detail/tile_kernel.hpp>

#include <algorithm>

namespace lanewise::detail {

/// The order of these in their list varies from run to run, and does not show in a result.
struct cut_segment {
  segment items;
  unsigned index;        ///< Among all the call's segments.
  unsigned first_share;  ///< The spare block that takes its first chunk.
  unsigned chunks;
  unsigned chunks_done;
};

/// A chunk, or a segment that was not cut.
struct segment_chunk {
  segment items;
  unsigned index;
  unsigned rank;       ///< Its place in the segment.
  cut_segment* whole;  ///< Null if the segment was not cut.
};

class chunk_list {
 public:
  chunk_list(unsigned spare_blocks, scratch_layout& scratch)
      : summary_(scratch.take<summary>(1)), entries_(scratch.take<cut_segment>(spare_blocks / 2)) {}

  /// Empties the list. A segment will have as many chunks as it has whole multiples of `chunk_items`.
  LANEWISE_DEVICE void begin(std::size_t chunk_items) const { *summary_ = {chunk_items, {}}; }

  LANEWISE_DEVICE static bool is_cut(std::size_t size, std::size_t chunk_items) { return size / 2 >= chunk_items; }

  /// For the threads of one block.
  LANEWISE_DEVICE void add(const segment& items, unsigned index, std::size_t chunk_items) const {
    const auto chunks = static_cast<unsigned>(items.size / chunk_items);
    const share_count before = summary_->listed.add_entry(chunks);
    entries_[before.entries()] = {items, index, before.shares(), chunks, 0};
  }

  /// A segment's own block has nothing to do if the segment was cut.
  template <class Segments>
  LANEWISE_DEVICE optional_item<segment_chunk> of_segment(const Segments& segments, unsigned index) const {
    const std::size_t chunk_items = summary_->chunk_items;
    const segment items = segments[index];
    return {{items, index, 0, nullptr}, !is_cut(items.size, chunk_items)};
  }

  /// Every member of the wave must call it.
  template <warp_group Warp>
  LANEWISE_DEVICE optional_item<segment_chunk> of_spare_block(Warp wave, unsigned spare) const {
    const share_count listed = summary_->listed;
    if (spare >= listed.shares()) return {{}, false};
    cut_segment* const whole = entries_ + listed.entry_with(wave, entries_, spare);
    const unsigned rank = spare - whole->first_share;
    const std::size_t step = whole->items.size / whole->chunks;
    const std::size_t size = rank + 1 < whole->chunks ? step : whole->items.size - (rank * step);
    return {{{whole->items.begin + (rank * step), size}, whole->index, rank, whole}, true};
  }

 private:
  struct summary {
    std::size_t chunk_items;
    share_count listed;
  };

  summary* summary_;
  cut_segment* entries_;
};

/// The tuning of the one block that reads all the offsets.
consteval tuning for_cutting(const tuning& chunks) {
  return {.threads = std::min(4 * chunks.threads, 512U), .items = std::min(chunks.items, 8U)};
}

/// One block measures all the segments, and lists those that are cut. Chunks is the tuning of the blocks that take
/// them.
template <unsigned Wave, tuning Chunks, class Offsets>
struct cut_segments_kernel : tile_kernel<Wave, for_cutting(Chunks)> {
  static constexpr const char* name = "cut segments";
  static constexpr unsigned threads = cut_segments_kernel::block_type::threads;
  static constexpr unsigned count = cut_segments_kernel::tile_items / threads;
  static constexpr std::size_t least_chunk_items = std::size_t{2} * Chunks.tile_items();

  using block_type = block<Wave, threads>;

  struct lengths {
    std::size_t sum;
    std::size_t longest;
  };

  segment_list<Offsets> segments;
  chunk_list list;
  std::size_t room;

  LANEWISE_DEVICE void operator()() const {
    __shared__ reduce_scratch<block_type, lengths> scratch;
    const block_type block;
    const auto join = [](const lengths& a, const lengths& b) {
      return lengths{a.sum + b.sum, a.longest > b.longest ? a.longest : b.longest};
    };
    lengths all{};
    bool overruns = false;
    for_each_segment([&](const segment& items, unsigned /*index*/) {
      all = join(all, {items.size, items.size});
      overruns |= items.size > 0 && (items.begin >= room || items.size > room - items.begin);
    });
    if (overruns) stop_at_stray_segment();
    all = lanewise::reduce(block, all, join, scratch);

    const std::size_t even = (all.sum / Chunks.blocks) + 1;
    const std::size_t chunk_items = even > least_chunk_items ? even : least_chunk_items;
    if (block.rank() == 0) list.begin(chunk_items);
    if (!chunk_list::is_cut(all.longest, chunk_items)) return;
    block.sync();  // The list is empty before anyone adds to it.
    for_each_segment([&](const segment& items, unsigned index) {
      if (chunk_list::is_cut(items.size, chunk_items)) list.add(items, index, chunk_items);
    });
  }

 private:
  /// Places past the last segment come as empty ones.
  template <class Visit>
  LANEWISE_DEVICE void for_each_segment(Visit visit) const {
    const block_type block;
    for (unsigned first = 0; first < this->size; first += this->tile_items) {
      const valid_items extent{at_most(this->size - first, this->tile_items)};
      const auto begins = lanewise::load<count, striped>(block, detail::advanced(segments.begins, first), extent);
      const auto ends = lanewise::load<count, striped>(block, detail::advanced(segments.ends, first), extent);
      LANEWISE_UNROLL
      for (unsigned i = 0; i < count; ++i)
        visit(segment_between(begins[i], ends[i]), first + (i * threads) + block.rank());
    }
  }
};

}  // namespace lanewise::detail
