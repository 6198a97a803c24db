#pragma once

// Reductions of each run of equal keys. An output may equal an input.

#include <lanewise/device/detail/by_key/reduce.hpp>

namespace lanewise {

/// Writes each run's first key and the combination of its values, and the number of runs to `count[0]`.
template <tile_configuration Config = default_config, detail::readable Keys, detail::readable Values,
          detail::output_for<Keys> KeysOut, detail::random_access TotalsOut, detail::count_output Count,
          class Op = detail::default_sum<Values, TotalsOut>,
          detail::relation_for<Keys> Equal = equal_to<detail::value_t<Keys>>,
          class AccType = detail::accumulator_t<Op, Values>>
  requires detail::accumulates<AccType, Values, TotalsOut, Op>
hipError_t reduce_by_key(void* scratch, std::size_t& scratch_bytes, Keys keys, Values values, std::size_t size,
                         KeysOut keys_output, TotalsOut totals_output, Count count, Op op = Op(), Equal equal = Equal(),
                         hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_reduce_by_key<Config, AccType>(keys, values, size, keys_output, totals_output, count, op,
                                                         equal, {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable Keys, detail::readable Values,
          detail::output_for<Keys> KeysOut, detail::random_access TotalsOut, detail::count_output Count,
          class Op = detail::default_sum<Values, TotalsOut>,
          detail::relation_for<Keys> Equal = equal_to<detail::value_t<Keys>>,
          class AccType = detail::accumulator_t<Op, Values>>
  requires detail::accumulates<AccType, Values, TotalsOut, Op>
hipError_t reduce_by_key(Keys keys, Values values, std::size_t size, KeysOut keys_output, TotalsOut totals_output,
                         Count count, Op op = Op(), Equal equal = Equal(), hipStream_t stream = nullptr,
                         bool debug_synchronous = false) {
  return detail::dispatch_reduce_by_key<Config, AccType>(keys, values, size, keys_output, totals_output, count, op,
                                                         equal, {stream, debug_synchronous});
}

/// As `reduce_by_key`, which repeats bit for bit too. This one does so even if `op` rounds integers.
template <tile_configuration Config = default_config, detail::readable Keys, detail::readable Values,
          detail::output_for<Keys> KeysOut, detail::random_access TotalsOut, detail::count_output Count,
          class Op = detail::default_sum<Values, TotalsOut>,
          detail::relation_for<Keys> Equal = equal_to<detail::value_t<Keys>>,
          class AccType = detail::accumulator_t<Op, Values>>
  requires detail::accumulates<AccType, Values, TotalsOut, Op>
hipError_t deterministic_reduce_by_key(void* scratch, std::size_t& scratch_bytes, Keys keys, Values values,
                                       std::size_t size, KeysOut keys_output, TotalsOut totals_output, Count count,
                                       Op op = Op(), Equal equal = Equal(), hipStream_t stream = nullptr,
                                       bool debug_synchronous = false) {
  return detail::dispatch_reduce_by_key<Config, AccType, detail::tile_order::fixed>(
      keys, values, size, keys_output, totals_output, count, op, equal,
      {scratch, scratch_bytes, stream, debug_synchronous});
}

template <tile_configuration Config = default_config, detail::readable Keys, detail::readable Values,
          detail::output_for<Keys> KeysOut, detail::random_access TotalsOut, detail::count_output Count,
          class Op = detail::default_sum<Values, TotalsOut>,
          detail::relation_for<Keys> Equal = equal_to<detail::value_t<Keys>>,
          class AccType = detail::accumulator_t<Op, Values>>
  requires detail::accumulates<AccType, Values, TotalsOut, Op>
hipError_t deterministic_reduce_by_key(Keys keys, Values values, std::size_t size, KeysOut keys_output,
                                       TotalsOut totals_output, Count count, Op op = Op(), Equal equal = Equal(),
                                       hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_reduce_by_key<Config, AccType, detail::tile_order::fixed>(
      keys, values, size, keys_output, totals_output, count, op, equal, {stream, debug_synchronous});
}

}  // namespace lanewise
