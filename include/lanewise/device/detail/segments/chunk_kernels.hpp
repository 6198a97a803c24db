#pragma once

// Reduce and scan for few segments. The grid has a block for each segment, and then the spare blocks. No block waits
// for another.

#include <lanewise/block/scan.hpp>
#include <lanewise/device/detail/segments/chunks.hpp>
#include <lanewise/device/detail/segments/reduce_range.hpp>

namespace lanewise::detail {

/// `size` counts the segments' own blocks.
template <unsigned Wave, tuning Tuning, class Job>
struct chunk_kernel : tile_kernel<Wave, Tuning> {
  using T = typename Job::accumulator;
  using block_type = block<Wave, Tuning.threads>;

  Job job;
  chunk_list list;
  T* totals;  ///< One for each chunk.

  LANEWISE_DEVICE optional_item<segment_chunk> own_chunk() const {
    const auto index = static_cast<unsigned>(this->first_tile + backend::block_x());
    return index < this->size ? list.of_segment(job.segments, index)
                              : list.of_spare_block(block_type{}.wave(), index - static_cast<unsigned>(this->size));
  }

  LANEWISE_DEVICE T total_of_chunks(const cut_segment& whole, unsigned chunks,
                                    reduce_scratch<block_type, T>& scratch) const {
    auto op = job.op;
    // The tiles begin with the segment's first chunk, so that its place in the list cannot change how floats round.
    return reduce_range<std::min(Tuning.items, 4U), T>(block_type{}, totals + whole.first_share, 0, chunks, op,
                                                       scratch);
  }
};

/// For a scan, only the spare blocks run, and only find their totals.
template <unsigned Wave, tuning Tuning, class Job>
struct reduce_chunks_kernel : chunk_kernel<Wave, Tuning, Job> {
  static constexpr const char* name = "reduce chunks";

  using T = typename Job::accumulator;
  using block_type = block<Wave, Tuning.threads>;

  LANEWISE_DEVICE void operator()() const {
    // Otherwise ptxas widens a load of this over `done_before`, which compute-sanitizer takes for a race.
    alignas(widest_access) alignas(T) __shared__ reduce_scratch<block_type, T> scratch;
    const optional_item<segment_chunk> own = this->own_chunk();
    if (own.present && (!Job::scans || own.value.rank + 1 < own.value.whole->chunks)) reduce(own.value, scratch);
  }

 private:
  LANEWISE_DEVICE void reduce(const segment_chunk& chunk, reduce_scratch<block_type, T>& scratch) const {
    const Job& job = this->job;
    const bool leads = block_type{}.rank() == 0;
    auto op = job.op;
    T total = blank<T>();
    if (chunk.items.size > 0)
      total = reduce_range<Tuning.items, T>(block_type{}, job.input, chunk.items.begin, chunk.items.size, op, scratch);
    if (chunk.whole != nullptr && leads) this->totals[chunk.whole->first_share + chunk.rank] = total;

    if constexpr (!Job::scans) {
      if (chunk.whole != nullptr) {
        if (!is_last_to_finish(*chunk.whole)) return;
        total = this->total_of_chunks(*chunk.whole, chunk.whole->chunks, scratch);
      }
      if (!leads) return;
      const T initial = static_cast<T>(start_from<T>(job.initial));
      detail::write(job.output, chunk.index, chunk.items.size > 0 ? detail::combine(op, initial, total) : initial);
    }
  }

  LANEWISE_DEVICE static bool is_last_to_finish(cut_segment& whole) {
    __shared__ unsigned done_before;
    const block_type block;
    if (block.rank() == 0) done_before = atomic_add<memory_order::acq_rel, memory_scope::device>(&whole.chunks_done, 1);
    block.sync();  // The count, and the totals that it acquired, reach the other threads.
    return done_before + 1 == whole.chunks;
  }
};

template <unsigned Wave, tuning Tuning, class Job>
struct scan_chunks_kernel : chunk_kernel<Wave, Tuning, Job> {
  static constexpr const char* name = "scan chunks";
  static constexpr scan_kind kind =
      std::same_as<decltype(Job::initial), no_prefix> ? scan_kind::inclusive : scan_kind::exclusive;

  using T = typename Job::accumulator;
  using block_type = block<Wave, Tuning.threads>;
  using vectors = warp_vectors<Tuning.items, Job::item_bytes>;

  struct scratch_type {
    reduce_scratch<block_type, T> earlier;
    scan_scratch<block_type, T> scan;
  };

  LANEWISE_DEVICE void operator()() const {
    __shared__ scratch_type scratch;
    if (const optional_item<segment_chunk> own = this->own_chunk(); own.present) scan(own.value, scratch);
  }

 private:
  LANEWISE_DEVICE void scan(const segment_chunk& chunk, scratch_type& scratch) const {
    const Job& job = this->job;
    const block_type block;
    auto op = job.op;
    optional_item<T> carry = as_prefix<T>(start_from<T>(job.initial));
    if (chunk.rank > 0)
      carry = {detail::combine(op, carry, this->total_of_chunks(*chunk.whole, chunk.rank, scratch.earlier)), true};

    for_each_tile_of<Tuning.tile_items()>(chunk.items.begin, chunk.items.size, [&](std::size_t offset, auto extent) {
      const auto loaded =
          lanewise::load_vectorized<Tuning.items, vectors>(block, detail::advanced(job.input, offset), extent);
      if (offset > chunk.items.begin) block.sync();  // The last tile's totals are read before these take their place.
      const auto scanned = scan_block<kind>(block, lanewise::transform(block, loaded, convert<T>{}, extent), op,
                                            scratch.scan, carry, extent);
      lanewise::store_vectorized(block, detail::advanced(job.output, offset), scanned.items, extent);
      carry = {detail::combine(op, carry, scanned.total), true};
    });
  }
};

}  // namespace lanewise::detail
