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

enum class arrival : std::uint8_t { add, set_bit, add_between_fences };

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

  LANEWISE_DEVICE bool arrives_last() const {
    constexpr memory_scope device = memory_scope::device;
    if constexpr (Arrival == arrival::add) {
      return lanewise::atomic_add<memory_order::acq_rel, device>(arrivals, 1) + 1 == gridDim.x;
    } else if constexpr (Arrival == arrival::set_bit) {
      const std::uint64_t mine = std::uint64_t{1} << blockIdx.x;
      const std::uint64_t others = (std::uint64_t{1} << gridDim.x) - 1 - mine;
      return lanewise::atomic_or<memory_order::acq_rel, device>(arrivals, mine) == others;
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
  const device_array<std::uint64_t> arrivals{std::vector<std::uint64_t>{0}};

  launch<shape<1>>(current.wave_size(), blocks,
                   hand_over_kernel<Arrival>{letters.data(), letters_read.data(), arrivals.data()});

  std::vector<unsigned> expected(blocks);
  std::iota(expected.begin(), expected.end(), 0U);
  expect_output("letters", expected, letters_read);
}

const suite registered{
    {"grid/ordering/add", hands_over<arrival::add>},
    {"grid/ordering/or", hands_over<arrival::set_bit>},
    {"grid/ordering/fences", hands_over<arrival::add_between_fences>},
};

}  // namespace
}  // namespace lanewise::properties
