#pragma once

// CUB's DeviceTopK. Its last argument is an environment from libcu++ 3.2 or later, so only the stand-in for CUB has it.

#include <lanewise/cub/device_arguments.hpp>
#include <lanewise/device/topk.hpp>

// Programs use these without including them, because CUB does. <cuda/std/execution> would need the real CUB.
#include <cuda/__execution/determinism.h>
#include <cuda/__execution/output_ordering.h>
#include <cuda/__execution/require.h>
#include <cuda/__stream/get_stream.h>
#include <cuda/std/__execution/env.h>

namespace lanewise::detail {

/// Whether Part is among the template arguments of Whole, at any depth. libcu++ has no public query for a requirement.
template <class Whole, class Part>
inline constexpr bool mentions = std::same_as<Whole, Part>;
template <template <class...> class Whole, class... Arguments, class Part>
inline constexpr bool mentions<Whole<Arguments...>, Part> = (mentions<std::remove_cvref_t<Arguments>, Part> || ...);

/// As in CUB, the caller must give up both the order of the results and the choice among ties.
template <class Environment>
concept takes_any_order = mentions<Environment, ::cuda::execution::output_ordering::unsorted_t> &&
                          mentions<Environment, ::cuda::execution::determinism::not_guaranteed_t>;

template <class Environment>
hipStream_t stream_in([[maybe_unused]] const Environment& environment) {
  if constexpr (std::invocable<::cuda::get_stream_t, const Environment&>) {
    return ::cuda::get_stream(environment).get();
  } else {
    return nullptr;
  }
}

}  // namespace lanewise::detail

namespace lanewise::cub {

struct DeviceTopK {
  template <detail::readable Keys, detail::output_for<Keys> KeysOut, detail::item_count Count,
            detail::item_count Wanted, detail::takes_any_order Environment>
  static hipError_t MaxKeys(void* scratch, std::size_t& bytes, Keys keys, KeysOut keys_out, Count n, Wanted k,
                            const Environment& environment) {
    return lanewise::topk<default_config, true>(scratch, bytes, keys, keys_out, detail::size_of(n), detail::size_of(k),
                                                {}, detail::stream_in(environment));
  }

  template <detail::readable Keys, detail::output_for<Keys> KeysOut, detail::item_count Count,
            detail::item_count Wanted, detail::takes_any_order Environment>
  static hipError_t MinKeys(void* scratch, std::size_t& bytes, Keys keys, KeysOut keys_out, Count n, Wanted k,
                            const Environment& environment) {
    return lanewise::topk<default_config, false>(scratch, bytes, keys, keys_out, detail::size_of(n), detail::size_of(k),
                                                 {}, detail::stream_in(environment));
  }

  template <detail::readable Keys, detail::output_for<Keys> KeysOut, detail::readable Values,
            detail::output_for<Values> ValuesOut, detail::item_count Count, detail::item_count Wanted,
            detail::takes_any_order Environment>
  static hipError_t MaxPairs(void* scratch, std::size_t& bytes, Keys keys, KeysOut keys_out, Values values,
                             ValuesOut values_out, Count n, Wanted k, const Environment& environment) {
    return lanewise::topk_pairs<default_config, true>(scratch, bytes, keys, keys_out, values, values_out,
                                                      detail::size_of(n), detail::size_of(k), {},
                                                      detail::stream_in(environment));
  }

  template <detail::readable Keys, detail::output_for<Keys> KeysOut, detail::readable Values,
            detail::output_for<Values> ValuesOut, detail::item_count Count, detail::item_count Wanted,
            detail::takes_any_order Environment>
  static hipError_t MinPairs(void* scratch, std::size_t& bytes, Keys keys, KeysOut keys_out, Values values,
                             ValuesOut values_out, Count n, Wanted k, const Environment& environment) {
    return lanewise::topk_pairs<default_config, false>(scratch, bytes, keys, keys_out, values, values_out,
                                                       detail::size_of(n), detail::size_of(k), {},
                                                       detail::stream_in(environment));
  }
};

}  // namespace lanewise::cub
