#pragma once

// The first item that passes a test. The blocks move through the input together, and a wave stops once it, or one
// before it, has found such an item.
//
// A test has two steps, so that the first needs no loop for each item. An item is a candidate if any predicate of
// `for_each_predicate(visit)` holds for it, and it passes if `confirms(index)` too.

#include <lanewise/block/reduce.hpp>
#include <lanewise/device/detail/argument_concepts.hpp>
#include <lanewise/device/detail/clear.hpp>
#include <lanewise/device/detail/dispatch.hpp>
#include <lanewise/device/detail/find/config.hpp>
#include <lanewise/device/detail/tile_access.hpp>
#include <lanewise/lane/atomic.hpp>

namespace lanewise::detail {

/// The place of the lowest bit that is set.
LANEWISE_DEVICE unsigned lowest_bit(std::uint32_t bits) { return count_lanes(~bits & (bits - 1)); }

template <unsigned Wave, tuning Tuning, class Job>
struct find_kernel : tile_kernel<Wave, Tuning> {
  static constexpr const char* name = "find";

  using block_type = block<Wave, Tuning.threads>;
  using vectors = warp_vectors<Tuning.items, sizeof(value_t<decltype(Job::input)>)>;

  Job job;
  unsigned blocks;
  /// How many items lie from the first find to the end, which is 0 while there is none. Null if one tile holds them
  /// all.
  std::uint64_t* left;
  bool in_one_round;  ///< Then no block can spare another any work, and each has its own word of `left`.

  LANEWISE_DEVICE void operator()() const {
    __shared__ reduce_scratch<block_type, unsigned> scratch;
    const block_type block;
    const auto wave = block.wave();
    const std::size_t index = this->first_tile + backend::block_x();
    for (std::size_t offset = index * this->tile_items;; offset += std::size_t{blocks} * this->tile_items) {
      const std::uint64_t known = in_one_round ? 0 : atomic_load<memory_order::relaxed, memory_scope::device>(left);
      const unsigned mine = first_in_tile(offset);
      if (in_one_round) {
        const unsigned found = lanewise::reduce(block, mine, minimum<unsigned>{}, scratch);
        if (block.rank() == 0) report(index, found < this->tile_items ? this->size - offset - found : 0);
        return;
      }
      if (any(wave, mine < this->tile_items)) {
        const unsigned found = lanewise::reduce(wave, mine, minimum<unsigned>{});
        if (wave.rank() == 0)
          atomic_max<memory_order::relaxed, memory_scope::device>(left, this->size - offset - found);
        return;
      }
      if (any(wave, offset + (std::size_t{blocks} * this->tile_items) >= this->size - known)) return;
    }
  }

 private:
  LANEWISE_DEVICE void report(std::size_t block, std::uint64_t from_find_to_end) const {
    if (left != nullptr) {
      left[block] = from_find_to_end;
    } else {
      job.write(from_find_to_end);
    }
  }

  /// The position of the first of the caller's items that passes, or the tile's size.
  LANEWISE_DEVICE unsigned first_in_tile(std::size_t offset) const {
    using runs = layout<block_type, Tuning.items, vectors>;
    const block_type block;
    auto test = job.test;
    const valid_items extent{at_most(this->size - offset, this->tile_items)};
    const auto items =
        lanewise::load_vectorized<Tuning.items, vectors>(block, detail::advanced(job.input, offset), extent);
    std::uint32_t candidates = 0;
    with_extent<Tuning.tile_items()>(extent.count, [&](auto held) {
      test.for_each_predicate([&](auto&& predicate) {
        LANEWISE_UNROLL
        for (unsigned i = 0; i < Tuning.items; ++i) {
          if (runs::holds_item(block, held, i) && predicate(items[i])) candidates |= 1U << i;
        }
      });
    });
    for (; candidates != 0; candidates &= candidates - 1) {
      const unsigned position = runs::position(block, lowest_bit(candidates));
      if (test.confirms(offset + position)) return position;
    }
    return this->tile_items;
  }
};

/// `left` has `size` words.
template <unsigned Wave, class Job>
struct write_find_kernel : tile_kernel<Wave, tuning{}> {
  static constexpr const char* name = "write find";
  using block_type = typename write_find_kernel::block_type;

  Job job;
  const std::uint64_t* left;

  LANEWISE_DEVICE void operator()() const {
    __shared__ reduce_scratch<block_type, std::uint64_t> scratch;
    const block_type block;
    const maximum<std::uint64_t> larger;
    std::uint64_t most = 0;
    for (unsigned word = block.rank(); word < this->size; word += block_type::threads) most = larger(most, left[word]);
    most = lanewise::reduce(block, most, larger, scratch);
    if (block.rank() == 0) job.write(most);
  }
};

template <class In, class Test, class Out>
struct find_job {
  In input;
  Test test;
  Out output;
  std::size_t missing;  ///< The result if no item passes.
  bool backwards;       ///< Whether the input runs from the last position to the first.
  std::size_t size;

  call_arrays arrays() const { return {}; }

  template <class Config, target Gpu>
  static consteval tuning plan() {
    return tuning_for<Config, tables::find>(Gpu, sizeof(value_t<In>));
  }

  template <unsigned Wave, tuning Tuning>
  hipError_t run(scratch_layout& scratch, const launcher& launch) const {
    if (!can_count_to<Out>(missing)) return hipErrorInvalidValue;
    const std::size_t tiles = tile_count(size, Tuning.tile_items());
    const unsigned blocks = std::max(1U, at_most(tiles, Tuning.blocks));
    const bool in_one_round = tiles <= blocks;
    auto* const of_blocks = scratch.take<std::uint64_t>(tiles > 1 ? blocks : 0);
    auto* const left = in_one_round ? of_blocks : scratch.take_zeroed<std::uint64_t>(1);
    if (scratch.only_measures()) return hipSuccess;
    hipError_t error = clear<Wave>(scratch.zeroed(), launch);
    if (error == hipSuccess)
      error = launch.tiles(find_kernel<Wave, Tuning, find_job>{{size}, *this, blocks, left, in_one_round}, blocks);
    if (error != hipSuccess || tiles <= 1) return error;
    return launch(write_find_kernel<Wave, find_job>{{in_one_round ? blocks : 1}, *this, left}, 1);
  }

  LANEWISE_DEVICE void write(std::size_t left) const {
    detail::write(output, 0, left == 0 ? missing : backwards ? left - 1 : size - left);
  }
};

/// `read` lists what the input and the test read.
template <class Config, class In, class Test, class Out>
hipError_t dispatch_find(const find_job<In, Test, Out>& job, call_arrays read, const call_options& call) {
  read.output(job.output, 1, column::none);
  return detail::dispatch<Config>(listed_job<find_job<In, Test, Out>>{job, std::move(read)}, call);
}

}  // namespace lanewise::detail
