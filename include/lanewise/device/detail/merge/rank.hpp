#pragma once

// Selection by comparison. Two pivots from a sorted sample split the keys in three, and only the part that holds the
// wanted rank is sorted. That is nearly always the small middle part, but any input gives the right result.

#include <lanewise/device/detail/merge/sort.hpp>
#include <lanewise/device/detail/sampling.hpp>
#include <lanewise/device/detail/split/job.hpp>

#include <algorithm>
#include <cmath>

namespace lanewise::detail {

enum class ordered_part : bool { only_the_rank, up_to_the_rank };

/// Whether a key comes before the pivot or, if `or_ties`, not after it.
template <item Key, class Compare>
struct before_pivot {
  const Key* pivot;
  bool or_ties;
  Compare compare;

  LANEWISE_DEVICE bool operator()(const Key& key) {
    return or_ties ? !compare(*pivot, key) : static_cast<bool>(compare(key, *pivot));
  }
};

/// Chooses what to sort, given where the first two parts end.
template <unsigned Wave, item Key, class Compare>
struct choose_part_kernel : tile_kernel<Wave, tuning{.threads = 1}> {
  static constexpr const char* name = "choose part";

  const Key* low;
  const Key* high;
  const std::size_t* part_ends;
  Compare compare;
  std::size_t rank;
  ordered_part ordered;
  segment* chosen;

  LANEWISE_DEVICE void operator()() const {
    const unsigned part = rank < part_ends[0] ? 0 : rank < part_ends[1] ? 1 : 2;
    auto is_before = compare;
    const bool all_tie = part == 1 && !is_before(*low, *high);
    const std::size_t begin = ordered == ordered_part::up_to_the_rank || part == 0 ? 0 : part_ends[part - 1];
    const std::size_t end = part == 2 ? this->size : part_ends[all_tie ? 0 : part];
    *chosen = {begin, end > begin ? end - begin : 0};
  }
};

struct rank_plan {
  merge_sort_plan sort;
  tuning split;

  constexpr unsigned tile_items() const { return std::min(sort.tile_items(), split.tile_items()); }
};

/// The first `written` keys go to the output.
template <class In, class Out, class Compare>
struct rank_job {
  using key = value_t<In>;
  using split_type = split_job<const key*, by_predicates<before_pivot<key, Compare>>, no_values, std::size_t*, key*,
                               reverse_iterator<key*>>;

  In input;
  Out output;
  std::size_t rank;
  ordered_part ordered;
  std::size_t written;
  Compare compare;
  std::size_t size;

  call_arrays arrays() const {
    call_arrays all;
    all.input(input, size);
    all.output(output, written);
    return all;
  }

  template <class Config, target Gpu>
  static consteval rank_plan plan() {
    return {plan_merge_sort<Config, Gpu, key, no_value, Compare>(), split_type::template plan<Config, Gpu>()};
  }

  template <unsigned Wave, rank_plan Plan>
  hipError_t run(scratch_layout& scratch, const launcher& launch) const {
    if (size == 0) return hipSuccess;
    key* const spare = scratch.take<key>(size);
    key* keys = nullptr;
    if constexpr (std::same_as<Out, key*>) keys = output;
    const bool in_output = std::same_as<Out, key*> && written == size;
    if (!in_output) keys = scratch.take<key>(size);
    const bool splits = size > least_tiles_to_split * Plan.sort.tile_items();
    auto* const chosen = scratch.take<segment>(splits ? 1 : 0);
    const merge_sorter<Wave, Plan.sort, key, no_value, Compare> sorter(size, compare, scratch);

    hipError_t error = hipSuccess;
    const key* source = keys;
    if constexpr (std::is_convertible_v<In, const key*>) {
      if (splits) source = input;
    }
    const bool copies = !splits || !std::is_convertible_v<In, const key*>;
    if (copies && !scratch.only_measures()) error = column_copier{size, launch}(input, keys);
    if (splits && error == hipSuccess) error = split<Wave, Plan>(source, keys, spare, chosen, scratch, launch);
    if (error != hipSuccess || scratch.only_measures()) return error;
    error = sorter.run(keys, spare, chosen, launch);
    return error != hipSuccess || in_output ? error
                                            : column_copier{written, launch}(static_cast<const key*>(keys), output);
  }

 private:
  static constexpr std::size_t least_tiles_to_split = 16;

  template <unsigned Wave, rank_plan Plan>
  hipError_t split(const key* source, key* keys, key* spare, segment* chosen, scratch_layout& scratch,
                   const launcher& launch) const {
    const std::size_t count = std::min<std::size_t>(size / least_tiles_to_split, 1U << 16U);
    key* const samples = scratch.take<key>(count);
    auto* const part_ends = scratch.take<std::size_t>(2);
    const merge_sorter<Wave, Plan.sort, key, no_value, Compare> sorter(count, compare, scratch);
    // The wanted key's place among the samples strays from its share by more than four deviations once in 16,000 times.
    const auto margin = static_cast<std::size_t>(2 * std::sqrt(static_cast<double>(count)));
    const std::size_t expected = std::min(rank / (size / count), count - 1);
    const key* const low = scratch.only_measures() ? nullptr : samples + (expected - std::min(expected, margin));
    const key* const high = scratch.only_measures() ? nullptr : samples + std::min(expected + margin, count - 1);

    hipError_t error = hipSuccess;
    if (!scratch.only_measures()) {
      error = column_copier{count, launch}(samples_of(source, count, size), samples);
      if (error == hipSuccess) error = sorter.run(samples, spare, nullptr, launch);
    }
    // The second split is stable, and so keeps the first's part in front.
    for (unsigned step = 0; step < 2 && error == hipSuccess; ++step) {
      key* const target = step == 0 ? spare : keys;
      const bool real = !scratch.only_measures();
      const split_type job{step == 0 ? source : spare,
                           {{{step == 0 ? low : high, step == 1, compare}}},
                           {},
                           real ? part_ends + step : nullptr,
                           {target, reverse_iterator(real ? target + size : nullptr)},
                           size,
                           true};
      error = job.template run<Wave, Plan.split>(scratch.next_step(), launch);
    }
    if (error != hipSuccess || scratch.only_measures()) return error;
    return launch(choose_part_kernel<Wave, key, Compare>{{size}, low, high, part_ends, compare, rank, ordered, chosen},
                  1);
  }
};

/// The rank must be that of a key, unless there is none.
template <class Config, class In, class Out, class Compare>
hipError_t dispatch_rank(In input, Out output, std::size_t rank, ordered_part ordered, std::size_t written,
                         std::size_t size, Compare compare, const call_options& call) {
  if constexpr (item<value_t<In>>) {
    if (rank >= size && size > 0) return hipErrorInvalidValue;
    auto order = total_order<value_t<In>>(compare);
    return detail::dispatch<Config>(
        rank_job<In, Out, decltype(order)>{input, output, rank, ordered, std::min(written, size), order, size}, call);
  } else {
    return refuse_items<value_t<In>>();
  }
}

}  // namespace lanewise::detail
