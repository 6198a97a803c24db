#pragma once

#include <lanewise/device/accumulator.hpp>
#include <lanewise/device/look_back_scratch.hpp>
#include <lanewise/device/tuning_tables.hpp>

namespace lanewise::detail {

/// The arguments of a scan. It is exclusive if it has an initial value, and inclusive if Start is no_prefix.
template <bool Deterministic, item Accumulator, class In, class Out, class Start, class Op>
struct scan_job {
  static constexpr bool deterministic = Deterministic;
  static constexpr scan_kind kind = std::same_as<Start, no_prefix> ? scan_kind::inclusive : scan_kind::exclusive;
  static constexpr std::size_t item_bytes = std::max(sizeof(Accumulator), sizeof(value_t<In>));
  using accumulator = Accumulator;

  In input;
  Out output;
  Start start;
  Op op;
};

/// With the default methods, items are scanned in the arrangement that they are loaded and stored in.
constexpr bool scans_in_vectors(const tuning& tuned) {
  return tuned.load == access_method::warp_vectors && tuned.store == access_method::warp_vectors &&
         tuned.scan == block_scan_algorithm::using_warp_scan;
}

constexpr bool scan_exchanges(const tuning& tuned) {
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
      constexpr look_back_config config{.window = Tuning.window, .deterministic = Job::deterministic};
      return lanewise::look_back<config>(block.wave(), states, tile, total, job.op, job.start);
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

template <class Config, class Job>
constexpr tuning scan_tuning(target gpu) {
  if constexpr (std::same_as<Config, default_config>) {
    if (Job::deterministic) return look_up(deterministic_scan_table, gpu, Job::item_bytes);
    if (Job::kind == scan_kind::exclusive) return look_up(exclusive_scan_table, gpu, Job::item_bytes);
    return look_up(scan_table, gpu, Job::item_bytes);
  } else {
    return Config::detail_scan;
  }
}

template <unsigned Wave, tuning Tuning, class Job>
hipError_t run_tuned_scan(void* scratch, std::size_t& scratch_bytes, const Job& job, std::size_t size,
                          const launch_options& options) {
  using states_type = tile_states<typename Job::accumulator, Tuning.ordering>;
  const std::size_t tiles = tile_count(size, Tuning.tile_items());
  return with_look_back<Wave, states_type>(
      scratch, scratch_bytes, tiles, options, [&](tile_tickets tickets, states_type states) {
        const scan_kernel<Wave, Tuning, Job> kernel{{size}, job, tickets, states};
        return launch_tiles(kernel, tiles, Tuning.size_limit / Tuning.tile_items(), options);
      });
}

template <class Config, bool Deterministic, class Accumulator, class In, class Out, class Start, class Op>
hipError_t run_scan(void* scratch, std::size_t& scratch_bytes, In input, Out output, Start start, std::size_t size,
                    Op op, const launch_options& options) {
  using job_type = scan_job<Deterministic, Accumulator, In, Out, Start, Op>;
  return on_target_of(options.stream, [&]<target Gpu>() {
    constexpr tuning tuned = fitted<scan_kernel, job_type, Gpu, scan_tuning<Config, job_type>(Gpu)>();
    return run_tuned_scan<describe(Gpu).wave_size, tuned>(scratch, scratch_bytes, job_type{input, output, start, op},
                                                          size, options);
  });
}

}  // namespace lanewise::detail
