#pragma once

#include <lanewise/block/scan.hpp>
#include <lanewise/device/detail/accumulator.hpp>
#include <lanewise/device/detail/tile_access.hpp>
#include <lanewise/device/detail/tile_kernel.hpp>
#include <lanewise/grid/look_back.hpp>
#include <lanewise/grid/tickets.hpp>

namespace lanewise::detail {

/// With the default methods, items are scanned in the arrangement that they are loaded and stored in.
consteval bool scans_in_vectors(const tuning& tuned) {
  return tuned.load == access_method::warp_vectors && tuned.store == access_method::warp_vectors &&
         tuned.scan == block_scan_algorithm::using_warp_scan;
}

consteval bool scan_exchanges(const tuning& tuned) {
  return !scans_in_vectors(tuned) && (tuned.load > access_method::vectorize || tuned.store > access_method::vectorize);
}

template <unsigned Wave, tuning Tuning, class Job>
struct scan_kernel : tile_kernel<Wave, Tuning> {
  static constexpr const char* name = "scan";
  using T = typename Job::accumulator;
  using block_type = block<Wave, Tuning.threads>;
  using vectors = warp_vectors<Tuning.items, Job::item_bytes>;
  using scanned_as = std::conditional_t<scans_in_vectors(Tuning), vectors, blocked>;
  using stored_as = access_arrangement<Tuning.store, vectors>;

  // The scan's last barrier comes after the first exchange and before the second, so they can share memory.
  struct scratch_type {
    ticket_scratch ticket;
    scan_scratch<block_type, T, Tuning.scan> scan;
    std::conditional_t<scan_exchanges(Tuning), exchange_scratch<block_type, T, Tuning.items>, no_scratch> exchange;
  };

  Job job;
  tile_tickets tickets;
  tile_states<T, Tuning.ordering> states;

  LANEWISE_DEVICE void operator()() const {
    __shared__ scratch_type scratch;
    const block_type block;
    this->prefetch(job.input);
    const unsigned tile = claim_tile(block, tickets, scratch.ticket);
    const auto earlier_tiles = [&](const T& total) {
      constexpr look_back_config config{.window = Tuning.window, .grouped = Job::deterministic};
      return lanewise::look_back<config>(block.wave(), states, tile, total, job.op, start_from<T>(job.initial));
    };
    this->with_tile(tile, [&](std::size_t offset, auto extent) {
      auto op = job.op;
      const auto loaded =
          load_by<Tuning.load, Tuning.items, vectors>(block, detail::advanced(job.input, offset), extent);
      const auto items = detail::arranged<scanned_as>(block, lanewise::transform(block, loaded, convert<T>{}, extent),
                                                      scratch.exchange, extent);
      const auto scanned = scan_block<Job::kind>(block, items, op, scratch.scan, earlier_tiles, extent);
      store_by<Tuning.store>(block, detail::advanced(job.output, offset),
                             detail::arranged<stored_as>(block, scanned.items, scratch.exchange, extent), extent);
    });
  }
};

}  // namespace lanewise::detail
