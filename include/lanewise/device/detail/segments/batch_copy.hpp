#pragma once

// Many copies as one walk. A batch gives the number of pieces in each copy, and reads and writes one piece.

#include <lanewise/device/detail/segments/config.hpp>
#include <lanewise/device/detail/segments/walk.hpp>
#include <lanewise/lane/search.hpp>

namespace lanewise::detail {

template <class Sources, class Destinations, class Sizes>
struct copy_list {
  std::size_t count;
  Sources sources;
  Destinations destinations;
  Sizes sizes;

  LANEWISE_DEVICE auto source(std::size_t copy) const { return detail::item_at(sources, copy); }
  LANEWISE_DEVICE auto destination(std::size_t copy) const { return detail::item_at(destinations, copy); }

  /// A negative size copies nothing.
  LANEWISE_DEVICE std::size_t size(std::size_t copy) const {
    const auto given = detail::item_at(sizes, copy);
    return given > 0 ? static_cast<std::size_t>(given) : 0;
  }
};

/// A piece is an item.
template <class Sources, class Destinations, class Sizes>
struct item_batch : copy_list<Sources, Destinations, Sizes> {
  using piece = value_t<value_t<Sources>>;

  LANEWISE_DEVICE segment operator[](std::size_t copy) const { return {0, this->size(copy)}; }
  LANEWISE_DEVICE piece read(std::size_t copy, std::size_t rank) const {
    return detail::item_at(this->source(copy), rank);
  }
  LANEWISE_DEVICE void write(std::size_t copy, std::size_t rank, const piece& value) const {
    detail::write(detail::advanced(this->destination(copy), rank), 0, value);
  }
};

/// A piece is what a copy has of one widest access to its destination.
template <class Sources, class Destinations, class Sizes>
struct byte_batch : copy_list<Sources, Destinations, Sizes> {
  static constexpr unsigned piece_words = widest_access / sizeof(std::uint32_t);
  using piece = words<piece_words>;

  LANEWISE_DEVICE segment operator[](std::size_t copy) const {
    const std::size_t size = this->size(copy);
    return {0, size > 0 ? (skew(copy) + size + widest_access - 1) / widest_access : 0};
  }

  LANEWISE_DEVICE piece read(std::size_t copy, std::size_t rank) const {
    const auto* const source = reinterpret_cast<const unsigned char*>(this->source(copy));
    const std::size_t size = this->size(copy);
    const std::size_t first = (rank * widest_access) - skew(copy);
    const auto misalignment = static_cast<unsigned>((reinterpret_cast<std::uintptr_t>(source) + first) % widest_access);
    if (misalignment == 0 && lies_in(size, first, widest_access))
      return backend::load_wide<piece_words>(source + first);

    piece bits{};
    const unsigned shift = misalignment % 4;
    if (lies_in(size, first - shift, widest_access + 4)) {
      std::uint32_t around[piece_words + 1];
      LANEWISE_UNROLL
      for (unsigned i = 0; i <= piece_words; ++i)
        around[i] = backend::load_wide<1>(source + (first - shift) + (4 * i)).at[0];
      LANEWISE_UNROLL
      for (unsigned i = 0; i < piece_words; ++i)
        bits.at[i] = static_cast<std::uint32_t>(((std::uint64_t{around[i + 1]} << 32U) | around[i]) >> (8 * shift));
      return bits;
    }
    LANEWISE_UNROLL
    for (unsigned i = 0; i < widest_access; ++i) {
      if (first + i < size) bits.at[i / 4] |= std::uint32_t{source[first + i]} << (8 * (i % 4));
    }
    return bits;
  }

  LANEWISE_DEVICE void write(std::size_t copy, std::size_t rank, const piece& bits) const {
    auto* const destination = reinterpret_cast<unsigned char*>(this->destination(copy));
    const std::size_t size = this->size(copy);
    const std::size_t first = (rank * widest_access) - skew(copy);
    if (lies_in(size, first, widest_access)) {
      backend::store_wide(destination + first, bits);
      return;
    }
    LANEWISE_UNROLL
    for (unsigned i = 0; i < widest_access; ++i) {
      if (first + i < size) destination[first + i] = static_cast<unsigned char>(bits.at[i / 4] >> (8 * (i % 4)));
    }
  }

 private:
  LANEWISE_DEVICE std::size_t skew(std::size_t copy) const {
    return reinterpret_cast<std::uintptr_t>(this->destination(copy)) % widest_access;
  }

  /// An offset before the start has wrapped round, and so lies past any size.
  LANEWISE_DEVICE static bool lies_in(std::size_t size, std::size_t first, std::size_t bytes) {
    return first < size && size - first >= bytes;
  }
};

template <unsigned Wave, tuning Tuning, class Batch>
struct batch_copy_kernel : tile_kernel<Wave, Tuning> {
  static constexpr const char* name = "batch copy";
  static constexpr unsigned threads = Tuning.threads;

  Batch batch;
  const std::uint64_t* ends;

  LANEWISE_DEVICE void operator()() const {
    __shared__ unsigned step_ends[threads];
    const block<Wave, threads> block;
    const walk_shares shares = walk_shares::of<Tuning>(ends[this->size - 1], this->size);
    const std::size_t share = this->first_tile + backend::block_x();
    if (!shares.has(share)) return;
    const auto end_of = [&](std::size_t copy) { return ends[copy]; };
    segment_point at = load_balanced_search(block.wave(), this->size, end_of, shares.start(share));
    const segment_point end = load_balanced_search(block.wave(), this->size, end_of, shares.start(share + 1));

    while (at.item < end.item) {
      const unsigned window = at_most(end.segment - at.segment, threads);
      unsigned size = at_most(end.item - at.item, this->tile_items);
      unsigned finished = 0;
      if (window > 0 && ends[at.segment] - at.item <= size) {
        block.sync();  // The last step's ends are read before these take their place.
        if (block.rank() < window)
          step_ends[block.rank()] = at_most(ends[at.segment + block.rank()] - at.item, size + 1);
        block.sync();  // The ends are written before they are searched.
        if (window == threads) size = at_most(step_ends[threads - 1], size);
        finished = ends_up_to(step_ends, window, size);
      }
      copy_pieces(at, step_ends, finished, size);
      at = {at.segment + finished, at.item + size};
    }
  }

 private:
  LANEWISE_DEVICE static unsigned ends_up_to(const unsigned* step_ends, unsigned count, unsigned position) {
    return first_failing(0U, count, [&](unsigned copy) { return step_ends[copy] <= position; });
  }

  /// All of a thread's loads start before its first store, which they could not pass.
  LANEWISE_DEVICE void copy_pieces(segment_point at, const unsigned* step_ends, unsigned finished,
                                   unsigned size) const {
    const std::size_t passed = at.item - (at.segment > 0 ? ends[at.segment - 1] : 0);
    const auto position = [](unsigned i) { return (i * threads) + backend::thread_x(); };
    unsigned copies[Tuning.items] = {};
    const auto rank = [&](unsigned i) {
      return copies[i] > 0 ? position(i) - step_ends[copies[i] - 1] : passed + position(i);
    };
    item_array<typename Batch::piece, Tuning.items> pieces;
    LANEWISE_UNROLL
    for (unsigned i = 0; i < Tuning.items; ++i) {
      copies[i] = ends_up_to(step_ends, finished, position(i));
      pieces[i] = position(i) < size ? batch.read(at.segment + copies[i], rank(i)) : blank<typename Batch::piece>();
    }
    LANEWISE_UNROLL
    for (unsigned i = 0; i < Tuning.items; ++i) {
      if (position(i) < size) batch.write(at.segment + copies[i], rank(i), pieces[i]);
    }
  }
};

/// `size` counts the copies.
template <class Batch>
struct batch_copy_job {
  Batch batch;
  std::size_t size = batch.count;

  call_arrays arrays() const {
    call_arrays all;
    all.input(batch.sources, size, column::none);
    all.input(batch.destinations, size, column::none);
    all.input(batch.sizes, size, column::none);
    return all;
  }

  template <class Config, target Gpu>
  static consteval tuning plan() {
    return tuning_for<Config, tables::batch_copy>(Gpu, sizeof(typename Batch::piece));
  }

  template <unsigned Wave, tuning Tuning>
  hipError_t run(scratch_layout& scratch, const launcher& launch) const {
    if (tile_count(size, for_offsets(Tuning).tile_items()) > most_tiles) return hipErrorInvalidValue;
    const length_scan<Wave, for_offsets(Tuning)> lengths(size, scratch);
    if (scratch.only_measures() || size == 0) return hipSuccess;
    hipError_t error = clear<Wave>(scratch.zeroed(), launch);
    if (error == hipSuccess) error = lengths.run(batch, nullptr, launch);
    return error != hipSuccess
               ? error
               : launch.tiles(batch_copy_kernel<Wave, Tuning, Batch>{{size}, batch, lengths.ends}, Tuning.blocks);
  }
};

template <class Config, template <class, class, class> class Batch, class Sources, class Destinations, class Sizes>
hipError_t dispatch_batch(Sources sources, Destinations destinations, Sizes sizes, std::size_t copies,
                          const call_options& call) {
  using batch = Batch<Sources, Destinations, Sizes>;
  if constexpr (item<typename batch::piece>) {
    return detail::dispatch<Config>(batch_copy_job<batch>{{{copies, sources, destinations, sizes}}}, call);
  } else {
    return refuse_items<typename batch::piece>();
  }
}

}  // namespace lanewise::detail
