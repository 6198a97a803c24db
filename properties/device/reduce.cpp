#include <lanewise/device/reduce.hpp>

#include "properties/device/digest.hpp"
#include "properties/device/sequence_call.hpp"

namespace lanewise::properties {
namespace {

template <initial_value Initial>
struct reduce_call {
  static constexpr bool allows_in_place = false;

  template <class Algebra>
  static std::vector<typename Algebra::reference> expected(const sequence<Algebra>& data, std::size_t size) {
    if (Initial != initial_value::none) return {data.total(0, size + 1)};
    if (size == 0) return {};
    return {data.total(1, size)};
  }

  template <class Config, class Algebra>
  static tiling tiling_for(target gpu) {
    return tiling_of(detail::reduce_tuning<Config>(gpu, sizeof(item_of<Algebra>)));
  }

  template <class Config, class Arguments, class... Scratch>
  static hipError_t call(const Arguments& given, hipStream_t stream, Scratch&... scratch) {
    if constexpr (Initial == initial_value::none) {
      return lanewise::reduce<Config>(scratch..., given.input, given.output, given.size, given.op, stream);
    } else {
      return lanewise::reduce<Config>(scratch..., given.input, given.output, initial_of<Initial>(given), given.size,
                                      given.op, stream);
    }
  }
};

using plain = reduce_call<initial_value::none>;
using seeded = reduce_call<initial_value::given>;
using future = reduce_call<initial_value::future>;

template <unsigned Threads, unsigned Items, std::size_t ItemsPerLaunch>
using small_reduce = reduce_config<Threads, Items, block_reduce_algorithm::default_algorithm, ItemsPerLaunch>;

const family registered(
    "reduce", {.repeatable = true},
    {
        variant_of<plain, float_sum<float>>("f32_sum"),
        variant_of<seeded, composition<std::uint8_t>>("u8_composition_initial"),
        variant_of<future, checked<8>>("checked_8_future"),
        variant_of<plain, checked<512>>("checked_512"),
        variant_of<plain, checked<8>, small_reduce<1, 2, 10>>("checked_8_1x2_many_passes"),
        variant_of<seeded, running_minimum, small_reduce<17, 3, 120>>("f64_minimum_17x3_many_launches"),
    });

const suite registered_digests{digest_of<plain, float_sum<float>>("reduce/f32_sum")};

}  // namespace
}  // namespace lanewise::properties
