#include <lanewise/properties/expect.hpp>
#include <lanewise/properties/suite.hpp>
#include <lanewise/warp/reduce.hpp>
#include <lanewise/warp/scan.hpp>
#include <lanewise/warp/segmented.hpp>

#include "oracle/tiles.hpp"
#include "properties/support/pattern.hpp"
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

/// Thread t holds item t + 1, and its initial value is the item before its segment's.
struct segmented_kernel {
  using T = item_of<checked<8>>;

  const T* input;
  const T* initial;
  const std::uint8_t* flags;
  T* inclusive;
  T* exclusive;
  T* total;
  op_of<checked<8>> op;
  bool mark_heads;
  drawn_extent valid;

  template <class Warp>
  LANEWISE_DEVICE void operator()(Warp warp, unsigned thread) const {
    const T mine = input[warp.rank() < valid.count ? thread + 1 : 0];
    const auto run = [&](auto flag, auto extent) {
      inclusive[thread] = lanewise::segmented_inclusive_scan(warp, mine, flag, op, extent);
      exclusive[thread] = lanewise::segmented_exclusive_scan(warp, mine, flag, op, initial[thread], extent);
      total[thread] = lanewise::segmented_reduce(warp, mine, flag, op, extent);
    };
    if (mark_heads) {
      valid.visit([&](auto extent) { run(segment_head{flags[thread] != 0}, extent); });
    } else {
      run(segment_tail{flags[thread] != 0}, valid_items{valid.count});
    }
  }
};

template <unsigned Size>
void scans_segments(trial& current) {
  using T = segmented_kernel::T;
  constexpr unsigned threads = warps<Size>::threads;
  const warps<Size> block(current);
  const drawn_extent valid = drawn_extent::draw(current, block.size());
  const bool mark_heads = current.flag("heads");
  const pattern flagged(current, "flags", threads, block.size());
  const std::uint64_t seed = current.seed("flag_seed");
  const sequence<checked<8>> data(current);
  std::vector<std::uint8_t> flags(threads);
  for (unsigned thread = 0; thread < threads; ++thread) flags[thread] = flagged.picks(seed, thread) ? 1 : 0;
  std::vector<typename warps<Size>::members> segments;
  std::vector<T> initial_values(threads, data.at(0));
  for (const auto warp : block.active()) {
    unsigned first = warp.first;
    const std::vector own(flags.begin() + first, flags.begin() + first + std::min(valid.count, warp.size));
    for (const unsigned length : oracle::segment_lengths(own, mark_heads)) {
      segments.push_back({first, length});
      std::fill_n(initial_values.begin() + first, length, data.at(first));
      first += length;
    }
  }
  const device_array<T> input(data.items(0, threads + 1));
  const device_array<T> initial(initial_values);
  const device_array<std::uint8_t> input_flags(flags);
  const device_array<T> inclusive(threads);
  const device_array<T> exclusive(threads);
  const device_array<T> total(threads);

  block.run(segmented_kernel{input.data(), initial.data(), input_flags.data(), inclusive.data(), exclusive.data(),
                             total.data(), data.op(), mark_heads, valid});

  data.check_operands();
  const std::vector<T> found_inclusive = inclusive.read();
  const std::vector<T> found_exclusive = exclusive.read();
  const std::vector<T> found_total = total.read();
  for (const auto [first, size] : segments) {
    expect_items("inclusive_scan", data.inclusive(first + 1, size), found_inclusive, first);
    expect_items("exclusive_scan", data.exclusive(first + 1, size), found_exclusive, first);
    expect_items("reduce", std::vector(size, data.total(first + 1, size)), found_total, first);
  }
}

const suite registered{
    {"warp/segmented/checked_8_in_8", scans_segments<8>},
    {"warp/segmented/checked_8_in_32", scans_segments<32>},
    {"warp/segmented/checked_8_in_ragged_wave", scans_segments<ragged>},
    {"warp/scan_reduce/checked_8_in_1", scans<checked<8>, 1>},
    {"warp/scan_reduce/u8_composition_in_2", scans<composition<std::uint8_t>, 2>},
    {"warp/scan_reduce/checked_3_in_4", scans<checked<3>, 4>},
    {"warp/scan_reduce/checked_8_in_8", scans<checked<8>, 8>},
    {"warp/scan_reduce/checked_68_in_16", scans<checked<68>, 16>},
    {"warp/scan_reduce/checked_8_in_32", scans<checked<8>, 32>},
    {"warp/scan_reduce/checked_8_in_wave", scans<checked<8>, 64>},
    {"warp/scan_reduce/f32_sum_in_wave", scans<float_sum<float>, 64>},
    {"warp/scan_reduce/u32_sum_in_wave", scans<wrapping_sum<std::uint32_t>, 64>},
    {"warp/scan_reduce/i32_maximum_in_8", scans<running_maximum, 8>},
    {"warp/scan_reduce/checked_8_in_ragged_wave", scans<checked<8>, ragged>},
};

}  // namespace
}  // namespace lanewise::properties
