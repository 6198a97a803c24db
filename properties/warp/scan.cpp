#include <lanewise/properties/expect.hpp>
#include <lanewise/properties/suite.hpp>
#include <lanewise/warp/reduce.hpp>
#include <lanewise/warp/scan.hpp>

#include "properties/support/sequence.hpp"
#include "properties/warp/warps.hpp"

namespace lanewise::properties {
namespace {

/// Thread t holds item t + 1, so each warp's initial value is the item at its first thread's index.
template <class Algebra>
struct scan_kernel {
  using T = item_of<Algebra>;

  const T* input;
  T* inclusive;
  T* exclusive;
  T* total;
  op_of<Algebra> op;
  drawn_extent valid;

  template <class Warp>
  LANEWISE_DEVICE void operator()(Warp warp, unsigned thread) const {
    const T initial = input[thread - warp.rank()];
    const T mine = warp.rank() < valid.count ? input[thread + 1] : initial;
    valid.visit([&](auto extent) {
      inclusive[thread] = lanewise::inclusive_scan(warp, mine, op, extent);
      exclusive[thread] = lanewise::exclusive_scan(warp, mine, op, initial, extent);
      total[thread] = lanewise::reduce(warp, mine, op, extent);
    });
  }
};

template <class Algebra, unsigned Size>
void scans(trial& current) {
  using T = item_of<Algebra>;
  const warps<Size> block(current);
  const drawn_extent valid = drawn_extent::draw(current, block.size());
  const sequence<Algebra> data(current);
  constexpr unsigned threads = warps<Size>::threads;
  const device_array<T> input(data.items(0, threads + 1));
  const device_array<T> inclusive(threads);
  const device_array<T> exclusive(threads);
  const device_array<T> total(threads);

  block.run(scan_kernel<Algebra>{input.data(), inclusive.data(), exclusive.data(), total.data(), data.op(), valid});

  data.check_operands();
  const std::vector<T> found_inclusive = inclusive.read();
  const std::vector<T> found_exclusive = exclusive.read();
  const std::vector<T> found_total = total.read();
  for (const auto warp : block.active()) {
    const unsigned count = std::min(valid.count, warp.size);
    if (count == 0) continue;
    expect_items("inclusive_scan", data.inclusive(warp.first + 1, count), found_inclusive, warp.first);
    expect_items("exclusive_scan", data.exclusive(warp.first + 1, count), found_exclusive, warp.first);
    expect_items("reduce", std::vector(warp.size, data.total(warp.first + 1, count)), found_total, warp.first);
  }
}

const suite registered{
    {"warp/scan_reduce/checked_8_in_1", scans<checked<8>, 1>},
    {"warp/scan_reduce/u8_composition_in_2", scans<composition<std::uint8_t>, 2>},
    {"warp/scan_reduce/checked_3_in_4", scans<checked<3>, 4>},
    {"warp/scan_reduce/checked_8_in_8", scans<checked<8>, 8>},
    {"warp/scan_reduce/checked_68_in_16", scans<checked<68>, 16>},
    {"warp/scan_reduce/checked_8_in_32", scans<checked<8>, 32>},
    {"warp/scan_reduce/checked_8_in_wave", scans<checked<8>, 64>},
    {"warp/scan_reduce/f32_sum_in_wave", scans<float_sum<float>, 64>},
    {"warp/scan_reduce/checked_8_in_ragged_wave", scans<checked<8>, ragged>},
};

}  // namespace
}  // namespace lanewise::properties
