#pragma once

#include <lanewise/device/detail/clear.hpp>
#include <lanewise/device/detail/segmented_sort/job.hpp>
#include <lanewise/device/detail/sort/job.hpp>
#include <lanewise/device/detail/topk/config.hpp>
#include <lanewise/device/detail/topk/long.hpp>
#include <lanewise/device/detail/topk/short.hpp>

#include <algorithm>

namespace lanewise::detail {

/// Writes each segment's k best keys, in the order of the input.
template <class Source, class Target, class Segments>
struct topk_job {
  using request_type = topk_request<Source, Target, Segments>;
  using key = typename Source::key_type;

  request_type request;
  std::size_t size;

  /// The items that the outputs have room for.
  std::size_t results() const { return request.segments.count * request.k; }

  call_arrays arrays() const {
    call_arrays all;
    all.input(request.source.keys, size);
    all.output(request.target.keys, results(), column::none);
    if constexpr (has_values<typename Source::value_type>) {
      all.input(request.source.values, size);
      all.output(request.target.values, results(), column::none);
    }
    request.segments.list(all);
    return all;
  }

  template <class Config, target Gpu>
  static consteval tuning plan() {
    return tuning_for<Config, tables::topk>(Gpu, sizeof(key));
  }

  template <unsigned Wave, tuning Tuning>
  hipError_t run(scratch_layout& scratch, const launcher& launch) const {
    if (size == 0 || results() == 0) return hipSuccess;
    constexpr bool whole = std::same_as<Segments, whole_array>;
    constexpr std::size_t tile_items = Tuning.tile_items();
    // Each long segment takes tables in scratch, so few may be long.
    constexpr std::size_t least_share = whole ? 1 : 8;
    const std::size_t share_items =
        std::clamp(tile_count(size, Tuning.blocks * tile_items), least_share, (std::size_t{1} << 30U) / tile_items) *
        tile_items;
    if (whole && size > 4 * tile_items)
      return run_long<Wave, Tuning>(long_segments(size, share_items), scratch, launch);

    const long_segments longer(size, request.segments.count, whole ? size : 2 * share_items, share_items, scratch);
    if (const hipError_t error = run_short<Wave, Tuning>(longer, scratch, launch); error != hipSuccess) return error;
    return longer.most_entries() > 0 ? run_long<Wave, Tuning>(longer, scratch, launch) : hipSuccess;
  }

 private:
  template <unsigned Wave, tuning Tuning>
  hipError_t run_short(const long_segments& longer, scratch_layout& scratch, const launcher& launch) const {
    using tiny_kernel = tiny_topk_kernel<Wave, Tuning, request_type>;
    const std::size_t segments = request.segments.count;
    const bool queues = has_many_short_segments(segments, size, Tuning.tile_items(), tiny_kernel::longest);
    const segment_queue queue =
        segments > 1 ? take_queues<std::uint32_t>(scratch, {segments}, queues).front() : segment_queue{};
    if (scratch.only_measures()) return hipSuccess;

    hipError_t error = clear<Wave>(scratch.zeroed(), launch);
    std::size_t blocks = segments;
    if constexpr (!std::same_as<Segments, whole_array>) {
      if (error == hipSuccess && queue.room > 0) {
        error = launch.tiles(tiny_kernel{{segments}, request, queue}, tile_count(segments, tiny_kernel::threads));
        blocks = at_most(tile_count(size, Tuning.tile_items()), 4 * Tuning.blocks);
      }
    }
    const short_topk_kernel<Wave, Tuning, request_type> kernel{{blocks}, request, longer, queue};
    return error != hipSuccess ? error : launch.tiles(kernel, blocks, Tuning.tiles_per_launch());
  }

  template <unsigned Wave, tuning Tuning>
  hipError_t run_long(const long_segments& list, scratch_layout& scratch, const launcher& launch) const {
    using select = radix_select<Wave, Tuning, key>;
    const std::size_t entries = list.most_entries();
    const std::size_t shares = list.most_shares();
    const auto room = list.share_items() == Tuning.tile_items()
                          ? 0U
                          : static_cast<unsigned>(tile_count(list.share_items(), keys_for_a_candidate * widest_access) *
                                                  widest_access);
    const topk_tables<key> tables{list,
                                  scratch.take<typename topk_tables<key>::of_entry>(entries),
                                  scratch.take<partial_threshold<key>>(entries * select::passes),
                                  scratch.take<std::uint64_t>(entries * select::passes * select::digits),
                                  room,
                                  scratch.take<key>(room > 0 ? entries * Tuning.tile_items() : 0),
                                  scratch.take<key>(shares * room),
                                  scratch.take<std::uint32_t>(shares * room),
                                  scratch.take<unsigned>(shares),
                                  scratch.take<pick_counts>(shares)};
    if (scratch.only_measures()) return hipSuccess;

    hipError_t error = launch.tiles(sample_topk_kernel<Wave, Tuning, request_type>{{size}, request, tables}, entries);
    const auto take = [&]<topk_step Step>(unsigned pass) {
      if (error == hipSuccess)
        error = launch.tiles(long_topk_kernel<Wave, Tuning, request_type, Step>{{size}, request, tables, pass}, shares);
    };
    if (room > 0) take.template operator()<topk_step::filter>(0);
    for (unsigned pass = 0; pass < select::passes; ++pass) take.template operator()<topk_step::count_digits>(pass);
    take.template operator()<topk_step::count_picks>(select::passes);
    take.template operator()<topk_step::write>(select::passes);
    return error;
  }
};

/// Where a segment's results begin or, with its length, end.
template <class Segments>
struct result_offset {
  Segments segments;
  std::size_t k;
  bool of_end;

  LANEWISE_DEVICE std::size_t operator()(std::size_t index) const {
    return (index * k) + (of_end ? at_most(segments[index].size, k) : 0);
  }
};

template <class SortPlan>
struct ordered_topk_plan {
  tuning select;
  SortPlan sort;

  constexpr unsigned tile_items() const { return select.tile_items(); }
};

/// Selects into scratch, and sorts from there to the outputs.
template <class Source, class Target, class Segments>
struct ordered_topk_job : topk_job<Source, Target, Segments> {
  using key = typename Source::key_type;
  using value = typename Source::value_type;
  using select_job = topk_job<Source, target_columns<key, value>, Segments>;
  using value_column =
      std::conditional_t<has_values<value>, iterator_column<const value*, decltype(Target::values)>, absent_column>;
  using sorted_columns = sort_columns<iterator_column<const key*, decltype(Target::keys)>, value_column>;
  using offsets = transform_iterator<counting_iterator<std::size_t>, result_offset<Segments>, std::size_t>;
  using sort_type = std::conditional_t<std::same_as<Segments, whole_array>, sort_job<sorted_columns>,
                                       segmented_sort_job<sorted_columns, offsets>>;

  template <class Config, target Gpu>
  static consteval auto plan() {
    constexpr auto sort = sort_type::template plan<Config, Gpu>();
    return ordered_topk_plan<std::remove_const_t<decltype(sort)>>{select_job::template plan<Config, Gpu>(), sort};
  }

  template <unsigned Wave, auto Plan>
  hipError_t run(scratch_layout& scratch, const launcher& launch) const {
    const auto& [source, target, segments, k, direction] = this->request;
    const std::size_t results = this->results();
    if (this->size == 0 || results == 0) return hipSuccess;
    const target_columns<key, value> picked{scratch.take<key>(results),
                                            scratch.take<value>(has_values<value> ? results : 0)};
    const select_job select{{source, picked, segments, k, direction}, this->size};
    if (const hipError_t error = select.template run<Wave, Plan.select>(scratch.next_step(), launch);
        error != hipSuccess)
      return error;

    const sorted_columns moved{{picked.keys, target.keys}, {picked.values, target.values}};
    if constexpr (std::same_as<Segments, whole_array>) {
      return sort_type{moved, {direction}, results}.template run<Wave, Plan.sort>(scratch.next_step(), launch);
    } else {
      const counting_iterator<std::size_t> first(0);
      const segment_list<offsets> rows{segments.count, offsets(first, {segments, k, false}),
                                       offsets(first, {segments, k, true})};
      return sort_type{moved, rows, {direction}, results}.template run<Wave, Plan.sort>(scratch.next_step(), launch);
    }
  }
};

template <class Config, bool Descending, bool Ordered, class Source, class Target, class Segments>
hipError_t dispatch_topk(const Source& source, const Target& target, std::size_t size, const Segments& segments,
                         std::size_t k, const call_options& call) {
  if constexpr (radix_key<typename Source::key_type> && item<typename Source::value_type>) {
    if constexpr (std::same_as<Segments, whole_array>) k = std::min(k, size);
    if (segments.count > most_tiles || k > largest_size / std::max<std::size_t>(segments.count, 1))
      return hipErrorInvalidValue;
    const topk_job<Source, Target, Segments> job{
        {source, target, segments, k, Descending ? sort_direction::descending : sort_direction::ascending}, size};
    if constexpr (Ordered) {
      return detail::dispatch<Config>(ordered_topk_job<Source, Target, Segments>{job}, call);
    } else {
      return detail::dispatch<Config>(job, call);
    }
  } else {
    return refuse_sort<std::iterator_traits<decltype(Source::keys)>, std::iterator_traits<decltype(Source::values)>>();
  }
}

}  // namespace lanewise::detail
