#pragma once

#include <lanewise/device/detail/clear.hpp>
#include <lanewise/device/detail/dispatch.hpp>
#include <lanewise/device/detail/look_back_scratch.hpp>
#include <lanewise/device/detail/split/config.hpp>
#include <lanewise/device/detail/split/kernel.hpp>

#include <array>
#include <limits>
#include <numeric>

namespace lanewise::detail {

template <class Count>
concept count_output = item_output<Count, std::size_t>;

template <class Flags>
concept flag_input = item_input<Flags> && converts_to<value_t<Flags>, bool>;

template <class Predicate, class In>
concept predicate_for = call_converts_to<bool, Predicate, value_t<In>>;

template <class Equal, class In>
concept relation_for = item_relation<Equal, value_t<In>>;

/// Whether a Count holds every number up to `size`. A type that is no number is trusted to.
template <class Count>
constexpr bool can_count_to(std::size_t size) {
  using number = output_or_t<Count, std::size_t>;
  if constexpr (half_float<number>) {
    return size <= 256;
  } else if constexpr (std::numeric_limits<number>::is_specialized) {
    constexpr int digits = std::min(std::numeric_limits<number>::digits, 63);
    return size < (std::size_t{1} << digits) + (std::numeric_limits<number>::is_integer ? 0 : 1);
  } else {
    return true;
  }
}

/// There is an output for each of Rule's counted parts. One more takes the rest, which are otherwise dropped.
template <class In, class Rule, class Values, class Counts, class... Outputs>
struct split_job {
  using key_type = value_t<In>;
  using values_type = Values;
  static constexpr unsigned parts = Rule::parts;
  static constexpr unsigned outputs_count = sizeof...(Outputs);
  static constexpr bool keeps_rest = outputs_count > parts;
  static constexpr bool has_values = Values::item_bytes > 0;
  static constexpr bool has_flags = requires { &Rule::flags; };
  static constexpr bool compares_neighbours = requires { &Rule::equal; };

  In input;
  Rule rule;
  Values values;
  Counts counts;
  tuple<Outputs...> outputs;
  std::size_t size;
  bool fills_one_array;  ///< The rest fill the first output from its end.

  call_arrays arrays() const {
    call_arrays all;
    all.input(input, size);
    if constexpr (has_flags) all.input(rule.flags, size);
    if constexpr (has_values) {
      all.input(values.input, size);
      all.compacted_output(values.output, size, 0);
    }
    if (fills_one_array) {
      all.output(get<0>(outputs), size, column::none);
      if (size > 0) all.must_differ(input, get<0>(outputs));
    } else {
      all.compacted_output(get<0>(outputs), size, 0);
      if constexpr (outputs_count > 1) all.compacted_output(get<1>(outputs), size, 1);
      if constexpr (outputs_count > 2) all.compacted_output(get<2>(outputs), size, 2);
    }
    all.output(counts, parts, column::none);
    return all;
  }

  template <class Config, target Gpu>
  static constexpr tuning plan() {
    constexpr tuning row = tuning_for<Config, tables::split>(Gpu, sizeof(key_type) + Values::item_bytes);
    return fitted<split_kernel, split_job, Gpu, row>();
  }

  template <unsigned Wave, tuning Tuning>
  hipError_t run(scratch_layout& scratch, const launcher& launch) const {
    if (!can_count_to<Counts>(size)) return hipErrorInvalidValue;
    const chain_type chain(scratch, tiles(Tuning));
    if (scratch.only_measures()) return hipSuccess;

    call_arrays all = arrays();
    all.scratch(scratch.taken());
    rooms room{};
    for (unsigned part = 0; part < outputs_count; ++part) room[part] = all.room_for(part);
    if (size > 0 && *std::min_element(room.begin(), room.end()) == 0) {
      // An output has no room even for one item. That is right if it stays empty, which only counting can tell.
      room.fill(size);
      if (const hipError_t error = count_into<Wave, Tuning>(all, room, launch); error != hipSuccess) return error;
      if (all.clash()) return hipErrorInvalidValue;
    }
    return split<Wave, Tuning>(chain, scratch, {all.may_compact_in_place(), room, nullptr}, launch);
  }

 private:
  using chain_type = look_back_scratch<counters<parts>>;
  using rooms = std::array<std::size_t, outputs_count>;

  /// With no items, one empty tile writes the counts.
  std::size_t tiles(const tuning& tuned) const {
    return std::max<std::size_t>(1, tile_count(size, tuned.tile_items()));
  }

  template <unsigned Wave, tuning Tuning>
  hipError_t split(const chain_type& chain, const scratch_layout& scratch, const split_limits<outputs_count>& limits,
                   const launcher& launch) const {
    if (const hipError_t error = clear<Wave>(scratch.zeroed(), launch); error != hipSuccess) return error;
    const split_kernel<Wave, Tuning, split_job> kernel{{size}, *this, chain.tickets, chain.states, limits};
    return launch.tiles(kernel, tiles(Tuning), Tuning.tiles_per_launch());
  }

  /// Waits for the outputs' lengths. The caller's scratch may be what overlaps, so this takes its own.
  template <unsigned Wave, tuning Tuning>
  hipError_t count_into(call_arrays& all, const rooms& room, const launcher& launch) const {
    hipStreamCaptureStatus capture{};
    if (const hipError_t error = hipStreamIsCapturing(launch.stream, &capture); error != hipSuccess) return error;
    if (capture != hipStreamCaptureStatusNone) return hipErrorInvalidValue;

    std::array<std::size_t, parts> lengths{};
    const auto count = [&](scratch_layout& scratch) {
      const chain_type chain(scratch, tiles(Tuning));
      auto* const counted = scratch.take<std::size_t>(parts);
      if (scratch.only_measures()) return hipSuccess;
      hipError_t error = split<Wave, Tuning>(chain, scratch, {false, room, counted}, launch);
      if (error == hipSuccess)
        error = hipMemcpyAsync(lengths.data(), counted, sizeof lengths, hipMemcpyDeviceToHost, launch.stream);
      return error != hipSuccess ? error : hipStreamSynchronize(launch.stream);
    };
    scratch_layout measured;
    static_cast<void>(count(measured));
    const hipError_t error = with_stream_memory(measured, launch.stream, count);

    for (unsigned part = 0; part < parts; ++part) all.set_length(part, lengths[part]);
    all.set_length(parts, size - std::accumulate(lengths.begin(), lengths.end(), std::size_t{0}));
    return error;
  }
};

template <class Config, class In, class Rule, class Values, class Counts, class... Outputs>
hipError_t dispatch_split(In input, Rule rule, Values values, tuple<Outputs...> outputs, Counts counts,
                          std::size_t size, const call_options& call, bool fills_one_array = false) {
  if constexpr (item<value_t<In>> && item<typename Values::value_type>) {
    using job = split_job<In, Rule, Values, Counts, Outputs...>;
    return detail::dispatch<Config>(job{input, rule, values, counts, outputs, size, fills_one_array}, call);
  } else {
    return refuse_items<value_t<In>, typename Values::value_type>();
  }
}

template <class Config, class In, class Rule, class Out, class Counts>
hipError_t dispatch_partition(In input, Rule rule, Out output, Counts counts, std::size_t size,
                              const call_options& call) {
  if (size > largest_size) return hipErrorInvalidValue;  // The output would have no end.
  const reverse_iterator<Out> from_the_end(detail::advanced(output, size));
  return dispatch_split<Config>(input, rule, no_values{}, lanewise::make_tuple(output, from_the_end), counts, size,
                                call,
                                /*fills_one_array=*/true);
}

}  // namespace lanewise::detail
