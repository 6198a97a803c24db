// Items that are not trivially copyable, though they move as plain bytes.

#include <lanewise/lanewise.hpp>
#include <lanewise/properties/device_array.hpp>
#include <lanewise/properties/suite.hpp>

#include <hip/hip_fp16.h>
// ROCm has had pairs of bfloat16 since 5.7.
#if __has_include(<hip/hip_bf16.h>)
#include <hip/hip_bf16.h>
#define LANEWISE_HAS_BFLOAT16_PAIRS
#endif

#include <bit>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "oracle/scan.hpp"
#include "oracle/select.hpp"
#include "properties/support/runtime.hpp"

namespace lanewise::properties {
namespace {

using std::uint16_t, std::uint32_t;
using number_pair = std::pair<uint16_t, uint16_t>;

struct add_pairs {
  LANEWISE_HOST_DEVICE number_pair operator()(const number_pair& a, const number_pair& b) const {
    return {static_cast<uint16_t>(a.first + b.first), static_cast<uint16_t>(a.second + b.second)};
  }
};

// The bits of a whole number of at most 256, which each of these holds exactly.

uint32_t as_integer(uint32_t number) { return number; }

uint32_t as_half(uint32_t number) {
  constexpr uint32_t bias_difference = (127 - 15) << 10U;
  return number == 0 ? 0 : (std::bit_cast<uint32_t>(static_cast<float>(number)) >> 13U) - bias_difference;
}

[[maybe_unused]] uint32_t as_bfloat16(uint32_t number) {
  return std::bit_cast<uint32_t>(static_cast<float>(number)) >> 16U;
}

/// The host sees each Pair as a word, and the oracle as two numbers in the halves of one.
template <class Pair, class Add, uint32_t (*Encode)(uint32_t)>
void pairs_are_items(trial& current) {
  const auto encoded = [](std::vector<uint32_t> numbers) {
    for (uint32_t& both : numbers) both = Encode(both & 0xffffU) | (Encode(both >> 16U) << 16U);
    return numbers;
  };
  const auto pairs = [](const device_array<uint32_t>& words) { return reinterpret_cast<Pair*>(words.data()); };
  const std::size_t size = 1 + current.number("more_items", 127);
  std::vector<uint32_t> numbers = current.items<uint32_t>("data", size, 3);
  std::vector<std::uint8_t> keys;
  for (uint32_t& each : numbers) {
    keys.push_back(each % 2 == 0 ? 1 : 0);
    each = (each % 2) | (each / 2 << 16U);
  }
  const device_array<uint32_t> input(encoded(numbers));
  const device_array<std::uint8_t> flags(keys);
  const device_array<uint32_t> output(size);
  const auto expect = [&](hipError_t error, const char* call, const std::vector<uint32_t>& wanted) {
    expect_success(error, call);
    expect_items(call, encoded(wanted), output.read());
  };

  expect(lanewise::exclusive_scan<scan_config<8, 2>>(pairs(input), pairs(output), Pair{}, size, Add{}), "scanning",
         oracle::exclusive_scan(numbers, 0U, std::plus{}));
  expect(lanewise::reduce<reduce_config<8, 2>>(pairs(input), pairs(output), size, Add{}), "reducing",
         {oracle::reduce(numbers, std::plus{})});

  const std::vector<bool> kept(keys.begin(), keys.end());
  expect(lanewise::select<select_config<8, 2>>(pairs(input), flags.data(), pairs(output), discard_iterator(), size),
         "selecting", oracle::select(numbers, kept));

  std::vector<uint32_t> sorted = oracle::select(numbers, kept, false);
  for (const uint32_t each : oracle::select(numbers, kept)) sorted.push_back(each);
  using onesweep = radix_sort_config<8, 2, 1, block_radix_rank_algorithm::basic, radix_sort_path::onesweep>;
  expect(lanewise::radix_sort_pairs<onesweep>(flags.data(), flags.data(), pairs(input), pairs(output), size, 0, 1),
         "sorting", sorted);

  for (uint32_t& each : numbers) each *= 2;
  expect(lanewise::transform<transform_config<8, 2>>(pairs(input), pairs(input), pairs(output), size, Add{}),
         "transforming", numbers);
}

const suite registered{
    {"device/items/std_pair", pairs_are_items<number_pair, add_pairs, as_integer>},
    {"device/items/half2", pairs_are_items<__half2, plus<__half2>, as_half>},
#ifdef LANEWISE_HAS_BFLOAT16_PAIRS
    {"device/items/bfloat16_pair", pairs_are_items<__hip_bfloat162, plus<__hip_bfloat162>, as_bfloat16>},
#endif
};

}  // namespace
}  // namespace lanewise::properties
