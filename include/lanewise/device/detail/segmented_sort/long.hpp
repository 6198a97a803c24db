#pragma once

// Long segments: a onesweep sort of all of them at once. A share is a tile, and each segment has its own digit starts
// and its own chains of look-backs.

#include <lanewise/device/detail/segmented_sort/kernel.hpp>
#include <lanewise/grid/tickets.hpp>

#include <algorithm>

namespace lanewise::detail {

/// Each block counts the digits of several tiles in a row.
template <unsigned Wave, tuning Tuning, class Job>
struct long_histogram_kernel : tile_kernel<Wave, tuning{.threads = std::min(Tuning.threads, 8 * Wave)}> {
  static constexpr const char* name = "sort long segments' histogram";
  static constexpr unsigned tiles = 8;
  static constexpr unsigned columns =
      std::max(shared_banks, pass_count(radix_order<typename Job::key_type>{}, Tuning.radix_bits));

  Job job;
  std::uint32_t* starts;  ///< For each entry, pass and digit.

  LANEWISE_DEVICE void operator()() const {
    using block_type = typename long_histogram_kernel::block_type;
    __shared__ histogram_scratch<block_type, Tuning.radix_bits, columns> scratch;
    const block_type block;
    const auto first = static_cast<unsigned>(this->first_tile + backend::block_x()) * tiles;
    for (unsigned done = 0; done < tiles;) {
      const segment_share share = job.longer.share(block.wave(), first + done);
      if (share.items.size == 0) return;
      const std::size_t left = share.whole.items.begin + share.whole.items.size - share.items.begin;
      const segment counted{share.items.begin, at_most(left, (tiles - done) * Tuning.tile_items())};
      std::uint32_t* const own =
          starts + ((std::size_t{share.entry} * pass_count(job.order, Tuning.radix_bits)) << Tuning.radix_bits);
      count_digits<std::min(Tuning.items, 8U)>(
          block, job.buffers.input.keys + counted.begin, static_cast<unsigned>(counted.size), job.order, scratch,
          [&](unsigned pass, unsigned digit, unsigned smaller) {
            atomic_add<memory_order::relaxed, memory_scope::device>(&own[(pass << Tuning.radix_bits) + digit], smaller);
          });
      done += job.longer.shares_of(counted);
    }
  }
};

template <unsigned Wave, tuning Tuning, class Job>
struct long_sweep_kernel : tile_kernel<Wave, Tuning> {
  static constexpr const char* name = "sort long segments";
  static constexpr unsigned radix = 1U << Tuning.radix_bits;

  using block_type = block<Wave, Tuning.threads>;

  struct scratch_type {
    distribute_scratch<Wave, Tuning, typename Job::key_type, typename Job::value_type> distribute;
    ticket_scratch ticket;
  };

  Job job;
  unsigned pass;
  tile_tickets tickets;
  const std::uint32_t* starts;
  std::uint32_t* state_words;

  LANEWISE_DEVICE void operator()() const {
    __shared__ scratch_type scratch;
    const block_type block;
    if (job.longer.entries() == 0) return;
    const unsigned tile = claim_tile(block, tickets, scratch.ticket);
    const segment_share share = job.longer.share(block.wave(), tile);
    if (share.items.size == 0) return;

    const digit_states<radix> states(state_words, pass);
    const std::uint32_t* const own =
        starts + (((std::size_t{share.entry} * pass_count(job.order, Tuning.radix_bits)) + pass) * radix);
    const unsigned first_tile = share.whole.first_share;
    const auto publish = [&](unsigned digit, unsigned count) {
      states.publish(tile, digit, count, tile == first_tile);
    };
    const auto place_of = [&](unsigned digit, unsigned count) {
      const std::size_t start = share.whole.items.begin + own[digit];
      const std::uint32_t earlier = states.template count_before<std::min(Tuning.window, 8U)>(tile, first_tile, digit);
      states.publish(tile, digit, earlier + count, true);
      return start + earlier;
    };
    const auto source = job.buffers.source(pass).from(share.items.begin);
    with_extent<Tuning.tile_items()>(share.items.size, [&](auto extent) {
      const auto keys = lanewise::load<Tuning.items, rank_arrangement<Tuning.rank>>(block, source.keys, extent);
      distribute_tile(keys, source, job.buffers.target(pass), digit_of_pass(job.order, Tuning.radix_bits, pass),
                      scratch.distribute, extent, publish, place_of);
    });
  }
};

/// The tables of the long segments, all zero at first, and the launches that use them.
template <unsigned Wave, tuning Tuning>
class long_segment_sort {
  static constexpr std::size_t radix = std::size_t{1} << Tuning.radix_bits;

 public:
  long_segment_sort(const long_segments& list, unsigned passes, scratch_layout& scratch)
      : tiles_(list.most_shares()),
        passes_(tiles_ > 0 ? passes : 0),
        starts_(scratch.take_zeroed<std::uint32_t>(radix * passes * list.most_entries())),
        states_(scratch.take_zeroed<std::uint32_t>(radix * tiles_)),
        counters_(scratch.take_zeroed<unsigned>(passes_)) {}

  template <class Job>
  hipError_t run(const Job& job, const launcher& launch) const {
    const long_histogram_kernel<Wave, Tuning, Job> histogram{{0}, job, starts_};
    hipError_t error = launch.tiles(histogram, tile_count(tiles_, histogram.tiles));
    for (unsigned pass = 0; error == hipSuccess && pass < passes_; ++pass) {
      const long_sweep_kernel<Wave, Tuning, Job> sweep{
          {0}, job, pass, {counters_ + pass, static_cast<unsigned>(tiles_)}, starts_, states_};
      error = launch.tiles(sweep, tiles_, Tuning.tiles_per_launch());
    }
    return error;
  }

 private:
  std::size_t tiles_;
  unsigned passes_;
  std::uint32_t* starts_;
  std::uint32_t* states_;
  unsigned* counters_;  ///< Each pass's tickets.
};

}  // namespace lanewise::detail
