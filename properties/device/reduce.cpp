#include <lanewise/device/reduce.hpp>

#include "properties/device/digest.hpp"
#include "properties/device/sequence_call.hpp"
#include "properties/support/runtime.hpp"

namespace lanewise::properties {
namespace {

template <initial_value Initial>
struct reduce_call {
  static constexpr bool allows_in_place = false;
  static constexpr initial_value initial = Initial;

  template <class Algebra, class T = item_of<Algebra>>
  using job = detail::reduce_job<T, const T*, T*, no_prefix, op_of<Algebra>>;

  template <class Algebra>
  static std::vector<typename Algebra::reference> expected(const sequence<Algebra>& data, std::size_t size) {
    if (Initial != initial_value::none) return {data.total(0, size + 1)};
    if (size == 0) return {};
    return {data.total(1, size)};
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

/// A lone wave has no barrier between its loads and the store of the result.
void result_replaces_an_item(trial& current) {
  const sequence<running_minimum> data(current);
  const std::size_t size = 4 + current.number("more_items", 40);
  const device_array<double> items(data.items(1, size));
  expect_success(
      lanewise::reduce<small_reduce<17, 3, 120>>(items.data(), items.data() + size - 1, data.at(0), size, data.op()),
      "making the call");
  expect_item("output", 0, data.total(0, size + 1), items.read().back());
}

const suite registered_others{
    {"device/reduce/result_replaces_an_item", result_replaces_an_item},
    digest_of<plain, float_sum<float>>(
        "reduce/f32_sum", {.cdna = 2589379009712367388U, .rdna = 2589379009712367388U, .nvidia = 2589379009712367388U}),
};

}  // namespace
}  // namespace lanewise::properties
