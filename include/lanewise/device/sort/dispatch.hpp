#pragma once

#include <lanewise/device/sort/merge.hpp>
#include <lanewise/device/sort/onesweep.hpp>
#include <lanewise/device/sort/segments.hpp>
#include <lanewise/device/sort/staging.hpp>
#include <lanewise/device/transform.hpp>

namespace lanewise::detail {

template <class In>
concept key_input = item_input<In> && radix_key<value_t<In>>;

template <class Offsets>
concept offset_input = item_input<Offsets> && std::is_integral_v<value_t<Offsets>>;

/// All that the forms of a sort have in common. Keys and Values are columns.
template <class Keys, class Values>
struct sort_call {
  using key_type = typename Keys::value_type;
  using value_type = typename Values::value_type;
  static constexpr std::size_t item_bytes = std::max(sizeof(key_type), sizeof(value_type));

  void* scratch;
  std::size_t& scratch_bytes;
  const Keys& keys;
  const Values& values;
  std::size_t size;
  radix_order<key_type> order;
  launch_options options;

  bool has_valid_bits() const { return order.begin_bit <= order.end_bit && order.end_bit <= key_bits<key_type>; }
  bool moves_nothing() const { return size == 0 || order.begin_bit == order.end_bit; }

  template <class Run>
  hipError_t without_scratch(Run run) const {
    return with_scratch(scratch, scratch_bytes, 0, 1, [&](std::byte* /*memory*/) { return run(); });
  }

  template <class Copy>
  hipError_t keep_order(Copy copy) const {
    return without_scratch([&] {
      const hipError_t error = keys.keep_order(copy);
      return error != hipSuccess ? error : values.keep_order(copy);
    });
  }

  /// Runs a path's passes, with `copy(from, to)` to move a column in or out.
  template <class Path, class Copy>
  hipError_t take(const Path& path, Copy copy) const {
    const std::size_t key_bytes = Keys::bytes(size);
    const std::size_t column_bytes = key_bytes + Values::bytes(size);
    return with_scratch(scratch, scratch_bytes, column_bytes + path.table_bytes(),
                        std::max(column_alignment, alignof(value_type)), [&](std::byte* memory) {
                          column_buffers<key_type> k{};
                          column_buffers<value_type> v{};
                          hipError_t error = values.prepare(size, path.passes(), memory, v, copy);
                          if (error == hipSuccess)
                            error = keys.prepare(size, path.passes(), memory + column_bytes - key_bytes, k, copy);
                          if (error == hipSuccess)
                            error = path.run({{k.input, v.input}, {k.first, v.first}, {k.second, v.second}},
                                             memory + column_bytes, options);
                          if (error == hipSuccess) error = keys.finish(path.passes(), k, copy);
                          return error != hipSuccess ? error : values.finish(path.passes(), v, copy);
                        });
  }
};

template <class Config>
constexpr tuning sort_tuning(std::span<const tuning_row> table, target gpu, std::size_t item_bytes) {
  if constexpr (std::same_as<Config, default_config>) {
    return look_up(table, gpu, item_bytes);
  } else {
    return Config::detail_sort;
  }
}

template <class Config>
constexpr bool may_take(radix_sort_path path) {
  if constexpr (std::same_as<Config, default_config>) {
    return true;
  } else {
    return Config::detail_path == radix_sort_path::automatic || Config::detail_path == path;
  }
}

template <class Config, target Gpu, class Call>
hipError_t sort_on(const Call& call) {
  using key = typename Call::key_type;
  using value = typename Call::value_type;
  constexpr unsigned wave = describe(Gpu).wave_size;
  constexpr bool automatic = may_take<Config>(radix_sort_path::automatic);
  const auto copy = [&](auto from, auto to) {
    return run_transform<default_config>(from, to, call.size, convert<value_t<decltype(from)>>{}, call.options);
  };

  using ends_type = sort_ends<columns<decltype(call.keys.input), decltype(call.values.input)>,
                              columns<decltype(call.keys.output), decltype(call.values.output)>>;
  const ends_type ends{{call.keys.input, call.values.input}, {call.keys.output, call.values.output}};
  constexpr tuning tiles =
      fitted<tile_sort_kernel, ends_type, Gpu, sort_tuning<Config>(tile_sort_table, Gpu, Call::item_bytes)>();
  if constexpr (may_take<Config>(radix_sort_path::one_block)) {
    if (call.size > 0 && call.size <= tiles.tile_items()) {
      return call.without_scratch([&] {
        return detail::launch(tile_sort_kernel<wave, tiles, ends_type>{{call.size}, ends, call.order}, 1, call.options);
      });
    }
  }
  if (call.moves_nothing()) return call.keep_order(copy);
  if constexpr (may_take<Config>(radix_sort_path::merge)) {
    if (call.size <= (automatic ? most_merged_tiles * tiles.tile_items() : largest_merge)) {
      return call.take(merge_sort<wave, tiles, key, value>(call.size, call.order), copy);
    }
  }
  if constexpr (may_take<Config>(radix_sort_path::onesweep)) {
    constexpr tuning row = has_values<value> ? sort_tuning<Config>(onesweep_pairs_table, Gpu, Call::item_bytes)
                                             : sort_tuning<Config>(onesweep_table, Gpu, Call::item_bytes);
    constexpr tuning swept = fitted<onesweep_kernel, target_columns<key, value>, Gpu, row>();
    return call.take(onesweep<wave, swept, key, value>(call.size, call.order), copy);
  } else {
    return hipErrorInvalidValue;
  }
}

template <class Config, class Keys, class Values>
hipError_t run_sort(void* scratch, std::size_t& scratch_bytes, const Keys& keys, const Values& values, std::size_t size,
                    const radix_order<typename Keys::value_type>& order, const launch_options& options) {
  const sort_call<Keys, Values> call{scratch, scratch_bytes, keys, values, size, order, options};
  if (!call.has_valid_bits()) return hipErrorInvalidValue;
  return on_target_of(call.options.stream, [&]<target Gpu>() { return sort_on<Config, Gpu>(call); });
}

template <class Config, class Keys, class Values, class Offsets>
hipError_t run_segmented_sort(void* scratch, std::size_t& scratch_bytes, const Keys& keys, const Values& values,
                              std::size_t size, const segment_list<Offsets>& segments,
                              const radix_order<typename Keys::value_type>& order, const launch_options& options) {
  const sort_call<Keys, Values> call{scratch, scratch_bytes, keys, values, size, order, options};
  using key = typename Keys::value_type;
  using value = typename Values::value_type;
  if (!call.has_valid_bits()) return hipErrorInvalidValue;
  return on_target_of(call.options.stream, [&]<target Gpu>() {
    constexpr tuning row = sort_tuning<Config>(segment_sort_table, Gpu, sort_call<Keys, Values>::item_bytes);
    constexpr tuning tuned = fitted<segment_sort_kernel, segments_job<key, value, Offsets>, Gpu, row>();
    const segment_sort<describe(Gpu).wave_size, tuned, key, value, Offsets> path(segments, call.order);
    const auto copy = [&](auto from, auto to) { return path.copy(from, to, call.options); };
    return call.moves_nothing() || segments.count == 0 ? call.keep_order(copy) : call.take(path, copy);
  });
}

}  // namespace lanewise::detail
