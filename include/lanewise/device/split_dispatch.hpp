#pragma once

#include <lanewise/device/split_kernel.hpp>
#include <lanewise/device/tuning_tables.hpp>

namespace lanewise::detail {

template <class Count>
concept count_output = item_output<Count, std::size_t>;

template <class Flags>
concept flag_input = item_input<Flags> && converts_to<value_t<Flags>, bool>;

template <class Predicate, class In>
concept predicate_for = call_converts_to<bool, Predicate, value_t<In>>;

template <class Equal, class In>
concept relation_for = item_relation<Equal, value_t<In>>;

template <class Config, class Job>
constexpr tuning split_tuning(target gpu) {
  if constexpr (std::same_as<Config, default_config>) {
    const std::size_t item_bytes = sizeof(typename Job::key_type) + Job::values_type::item_bytes;
    return look_up(split_table, gpu, item_bytes);
  } else {
    return Config::detail_select;
  }
}

template <unsigned Wave, tuning Tuning, class Job>
hipError_t run_tuned_split(void* scratch, std::size_t& scratch_bytes, const Job& job, std::size_t size,
                           const launch_options& options) {
  using states_type = tile_states<counters<Job::parts>>;
  // With no items, one empty tile writes the counts.
  const std::size_t tiles = std::max<std::size_t>(1, tile_count(size, Tuning.tile_items()));
  return with_look_back<Wave, states_type>(
      scratch, scratch_bytes, tiles, options, [&](tile_tickets tickets, states_type states) {
        const split_kernel<Wave, Tuning, Job> kernel{{size}, job, tickets, states, job.may_overwrite_input(size)};
        return launch_tiles(kernel, tiles, Tuning.size_limit / Tuning.tile_items(), options);
      });
}

template <class Config, class In, class Rule, class Values, class Counts, class... Outputs>
hipError_t run_split(void* scratch, std::size_t& scratch_bytes, std::size_t size, const launch_options& options,
                     In input, Rule rule, Values values, Counts counts, Outputs... outputs) {
  using job_type = split_job<In, Rule, Values, Counts, Outputs...>;
  return on_target_of(options.stream, [&]<target Gpu>() {
    constexpr tuning tuned = fitted<split_kernel, job_type, Gpu, split_tuning<Config, job_type>(Gpu)>();
    return run_tuned_split<describe(Gpu).wave_size, tuned>(
        scratch, scratch_bytes, job_type{input, rule, values, counts, {outputs...}}, size, options);
  });
}

}  // namespace lanewise::detail
