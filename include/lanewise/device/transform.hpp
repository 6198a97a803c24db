#pragma once

#include <lanewise/core/iterators/zip.hpp>
#include <lanewise/device/accumulator.hpp>
#include <lanewise/device/launch.hpp>
#include <lanewise/device/tile.hpp>
#include <lanewise/device/tuning_tables.hpp>

namespace lanewise {
namespace detail {

/// Sized by the iterators, since the host may not know the function's result type.
template <class In, class Out>
inline constexpr std::size_t transform_item_bytes =
    std::max(sizeof(value_t<In>), sizeof(output_or_t<Out, value_t<In>>));

template <unsigned Wave, tuning Tuning, class In, class Out, class Function>
struct transform_kernel : tile_kernel<Wave, Tuning> {
  static constexpr const char* name = "transform";
  using vectors = warp_vectors<Tuning.items, transform_item_bytes<In, Out>>;

  In input;
  Out output;
  Function function;

  LANEWISE_DEVICE void operator()() const {
    const block<Wave, Tuning.threads> block;
    this->with_tile(this->first_tile + backend::block_x(), [&](std::size_t offset, auto extent) {
      const auto items =
          lanewise::load_vectorized<Tuning.items, vectors>(block, detail::advanced(input, offset), extent);
      lanewise::store_vectorized(block, detail::advanced(output, offset),
                                 lanewise::transform(block, items, function, extent), extent);
    });
  }
};

template <class Config>
constexpr tuning transform_tuning(target gpu, std::size_t item_bytes) {
  if constexpr (std::same_as<Config, default_config>) {
    return look_up(transform_table, gpu, item_bytes);
  } else {
    return Config::detail_transform;
  }
}

template <class Function, class Out, class... Ins>
concept transforms =
    !backend::host_knows_result<Function> || requires(Function& function, Out output, const value_t<Ins>&... values) {
      output[0] = detail::call_on_either_side(function, values...);
    };

template <class Function>
struct apply_to_pair {
  Function function;

  template <class A, class B>
  LANEWISE_DEVICE auto operator()(const tuple<A, B>& pair) {
    return function(get<0>(pair), get<1>(pair));
  }
};

template <class Config, class In, class Out, class Function>
hipError_t run_transform(In input, Out output, std::size_t size, Function function, const launch_options& options) {
  return on_target_of(options.stream, [&]<target Gpu>() {
    constexpr tuning tuned = transform_tuning<Config>(Gpu, transform_item_bytes<In, Out>);
    const transform_kernel<describe(Gpu).wave_size, tuned, In, Out, Function> kernel{{size}, input, output, function};
    return launch_tiles(kernel, tile_count(size, tuned.tile_items()), tuned.size_limit / tuned.tile_items(), options);
  });
}

}  // namespace detail

/// output[i] = function(input[i]). `output` may equal `input`.
template <transform_configuration Config = default_config, item_input In, detail::random_access Out,
          detail::transforms<Out, In> Function>
hipError_t transform(In input, Out output, std::size_t size, Function function, hipStream_t stream = nullptr,
                     bool debug_synchronous = false) {
  return detail::run_transform<Config>(input, output, size, function, {stream, debug_synchronous});
}

/// output[i] = function(first[i], second[i]). `output` may equal either input.
template <transform_configuration Config = default_config, item_input First, item_input Second,
          detail::random_access Out, detail::transforms<Out, First, Second> Function>
hipError_t transform(First first, Second second, Out output, std::size_t size, Function function,
                     hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::run_transform<Config>(lanewise::make_zip_iterator(lanewise::make_tuple(first, second)), output, size,
                                       detail::apply_to_pair<Function>{function}, {stream, debug_synchronous});
}

}  // namespace lanewise
