// The public atomics and fences carry plain data from block to block.

#include <lanewise/lane/atomic.hpp>
#include <lanewise/properties/device_array.hpp>
#include <lanewise/properties/suite.hpp>

#include <cstdint>
#include <numeric>
#include <vector>

#include "properties/support/launch.hpp"

namespace lanewise::properties {
namespace {

enum class arrival : std::uint8_t { add, set_bit, add_between_fences, add_float, raise, lower, swap };

/// Each block writes a letter and arrives. The last to arrive reads them all.
template <arrival Arrival>
struct hand_over_kernel {
  unsigned* letters;
  unsigned* letters_read;
  std::uint64_t* arrivals;

  template <class Block>
  LANEWISE_DEVICE void operator()(Block /*block*/) const {
    letters[blockIdx.x] = blockIdx.x;
    if (!arrives_last()) return;
    for (unsigned block = 0; block < gridDim.x; ++block) letters_read[block] = letters[block];
  }

  /// Returns the count from before. A falling word counts down from all ones.
  LANEWISE_DEVICE std::uint64_t count_on_from(std::uint64_t count) const {
    if constexpr (Arrival == arrival::raise) {
      return lanewise::atomic_max<memory_order::acq_rel, memory_scope::device>(arrivals, count + 1);
    } else if constexpr (Arrival == arrival::lower) {
      return ~lanewise::atomic_min<memory_order::acq_rel, memory_scope::device>(arrivals, ~(count + 1));
    } else {
      return lanewise::atomic_compare_and_swap<memory_order::acq_rel, memory_scope::device>(arrivals, count, count + 1);
    }
  }

  LANEWISE_DEVICE bool arrives_last() const {
    constexpr memory_scope device = memory_scope::device;
    if constexpr (Arrival == arrival::add) {
      return lanewise::atomic_add<memory_order::acq_rel, device>(arrivals, 1) + 1 == gridDim.x;
    } else if constexpr (Arrival == arrival::set_bit) {
      const std::uint64_t mine = std::uint64_t{1} << blockIdx.x;
      const std::uint64_t others = (std::uint64_t{1} << gridDim.x) - 1 - mine;
      return lanewise::atomic_or<memory_order::acq_rel, device>(arrivals, mine) == others;
    } else if constexpr (Arrival == arrival::add_float) {
      return lanewise::atomic_add<memory_order::acq_rel, device>(reinterpret_cast<double*>(arrivals), 0.5) ==
             (gridDim.x - 1) * 0.5;
    } else if constexpr (Arrival != arrival::add_between_fences) {
      // Each block tries to move the word on by one, from the count that it last saw.
      std::uint64_t earlier = 0;
      for (std::uint64_t seen = 0; (seen = count_on_from(earlier)) != earlier;) earlier = seen;
      return earlier + 1 == gridDim.x;
    } else {
      lanewise::fence<memory_order::release, device>();
      const std::uint64_t earlier = lanewise::atomic_add<memory_order::relaxed, device>(arrivals, 1);
      lanewise::fence<memory_order::acquire, device>();
      return earlier + 1 == gridDim.x;
    }
  }
};

template <arrival Arrival>
void hands_over(trial& current) {
  const auto blocks = static_cast<unsigned>(1 + current.number("other_blocks", 62));
  const device_array<unsigned> letters(blocks);
  const device_array<unsigned> letters_read(blocks);
  const device_array<std::uint64_t> arrivals{std::vector<std::uint64_t>{Arrival == arrival::lower ? UINT64_MAX : 0}};

  launch<shape<1>>(current.wave_size(), blocks,
                   hand_over_kernel<Arrival>{letters.data(), letters_read.data(), arrivals.data()});

  std::vector<unsigned> expected(blocks);
  std::iota(expected.begin(), expected.end(), 0U);
  expect_output("letters", expected, letters_read);
}

const suite registered{
    {"grid/ordering/add", hands_over<arrival::add>},
    {"grid/ordering/or", hands_over<arrival::set_bit>},
    {"grid/ordering/add_float", hands_over<arrival::add_float>},
    {"grid/ordering/max", hands_over<arrival::raise>},
    {"grid/ordering/min", hands_over<arrival::lower>},
    {"grid/ordering/compare_and_swap", hands_over<arrival::swap>},
    {"grid/ordering/fences", hands_over<arrival::add_between_fences>},
};

}  // namespace
}  // namespace lanewise::properties
