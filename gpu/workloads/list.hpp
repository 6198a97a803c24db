#pragma once

// The one list of jobs. Each line says for which item types a workload is benchmarked, tuned, and checked for spills.

#include <cstdint>
#include <tuple>

#include "gpu/workloads/by_key.hpp"
#include "gpu/workloads/comparison.hpp"
#include "gpu/workloads/histogram.hpp"
#include "gpu/workloads/reduce.hpp"
#include "gpu/workloads/scan.hpp"
#include "gpu/workloads/search.hpp"
#include "gpu/workloads/segments.hpp"
#include "gpu/workloads/sort.hpp"
#include "gpu/workloads/split.hpp"
#include "gpu/workloads/topk.hpp"
#include "gpu/workloads/transform.hpp"

namespace lanewise::bench {

template <class... Ts>
struct types {
  template <template <class> class Workload>
  using in = std::tuple<std::type_identity<Workload<Ts>>...>;
};

template <template <class> class Workload, class Timed, class Tuned, class Checked>
struct job {
  using timed = typename Timed::template in<Workload>;
  using tuned = typename Tuned::template in<Workload>;
  using checked = typename Checked::template in<Workload>;
};

/// Each is a tuple of std::type_identity.
template <class... Jobs>
struct job_list {
  using timed = decltype(std::tuple_cat(typename Jobs::timed{}...));
  using tuned = decltype(std::tuple_cat(typename Jobs::tuned{}...));
  using checked = decltype(std::tuple_cat(typename Jobs::checked{}...));
};

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using none = types<>;
using each_size = types<u8, u16, float, u64, pair_of_doubles>;
using each_integer = types<u8, u16, u32, u64>;
using wide_keys = types<float, u64>;

// clang-format off
using jobs = job_list<
    //  workload                     benchmarked                              tuned                  checked for spills
    job<inclusive_sum,               types<u8, u16, u32, u64, float, double>, each_integer,          each_integer>,
    job<exclusive_sum,               types<u32>,                              each_integer,          each_integer>,
    job<deterministic_sum,           none,                                    types<u16, u32, u64>,  each_size>,
    job<deterministic_exclusive_sum, none,                                    none,                  each_size>,
    job<release_acquire_sum,         types<u32>,                              none,                  none>,
    job<total,                       types<u8, u32, u64, float>,              types<u8, u32, u64>,   each_size>,
    job<selection,                   types<u8, u32, u64>,                     none,                  each_size>,
    job<selection_by_flags,          none,                                    none,                  each_size>,
    job<run_heads,                   types<u8, u32, u64>,                     none,                  each_size>,
    job<run_heads_with_values,       types<u32>,                              none,                  each_size>,
    job<one_array_partition,         types<u8, u32, u64>,                     none,                  each_size>,
    job<two_way_partition,           none,                                    none,                  each_size>,
    job<three_way_partition,         types<u8, u32, u64>,                     none,                  each_size>,
    job<selection_and_partition,     none,                                    types<u16, u32, u64>,  none>,
    job<key_sort,                    types<u32, float, u64>,                  types<u32, u64>,       wide_keys>,
    job<pair_sort,                   types<u32>,                              types<u32, u64>,       wide_keys>,
    job<splat_sort,                  types<u32>,                              none,                  none>,
    job<small_key_sort,              none,                                    types<u64>,            none>,
    job<segmented_key_sort,          types<u32>,                              types<u32>,            none>,
    job<grouped_key_sort,            types<u32>,                              none,                  none>,
    job<segmented_pair_sort,         none,                                    none,                  wide_keys>,
    job<sums_by_key,                 types<u32>,                               types<u32>,            types<float>>,
    job<totals_by_key,               types<u32>,                               types<u32>,            types<float>>,
    job<run_lengths,                 types<u32>,                               types<u32>,            types<u32>>,
    job<non_trivial_runs,            types<u32>,                               none,                  types<u32>>,
    job<segment_totals,              types<u32>,                               types<u32>,            types<float>>,
    job<segment_sums,                types<u32>,                               none,                  types<u64>>,
    job<segment_copies,              types<u32>,                               none,                  types<u32>>,
    job<even_histogram,              types<u8, u32>,                           none,                  types<u32>>,
    job<range_histogram,             types<u32>,                               none,                  types<u32>>,
    job<colour_histogram,            types<u8>,                                none,                  types<u8>>,
    job<merging,                     types<u32>,                               none,                  types<u32>>,
    job<comparison_sort,             types<u32>,                               types<u32>,            types<u32>>,
    job<comparison_pair_sort,        types<u32>,                               none,                  types<u64>>,
    job<lowest_keys,                 types<u32>,                               none,                  types<u32>>,
    job<largest_keys,                types<u32>,                               none,                  types<u32>>,
    job<largest_in_rows,             types<float>,                             none,                  types<float>>,
    job<differences,                 types<u32>,                               types<u32>,            types<u32>>,
    job<largest_item,                types<u32>,                               none,                  types<u32>>,
    job<first_negative,              types<u32>,                               none,                  types<u32>>,
    job<first_of_keys,               types<u32>,                               none,                  types<u32>>,
    job<equal_neighbours,            types<u32>,                               none,                  types<u32>>,
    job<first_match,                 types<u32>,                               none,                  types<u32>>,
    job<last_match,                  types<u32>,                               none,                  none>,
    job<repeated_key,                types<u32>,                               none,                  types<u32>>,
    job<lower_bounds,                types<u32>,                               none,                  types<u32>>,
    job<doubling_by_index,           types<u32>,                               none,                  none>,
    job<doubling,                    types<u32>,                              types<u16>,            each_size>>;
// clang-format on

template <class List, std::size_t Index>
using workload_at = typename std::tuple_element_t<Index, List>::type;

/// Calls `visit.template operator()<Workload, Index>()` for each workload of one of the lists.
template <class List, class Visit>
void for_each_workload(Visit visit) {
  [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    (visit.template operator()<workload_at<List, Index>, Index>(), ...);
  }(std::make_index_sequence<std::tuple_size_v<List>>{});
}

template <class Workload>
inline constexpr std::size_t item_bytes_of = 0;
template <template <class> class Workload, class T>
inline constexpr std::size_t item_bytes_of<Workload<T>> = sizeof(T);

}  // namespace lanewise::bench
