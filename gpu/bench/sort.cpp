#include <lanewise/device/radix_sort.hpp>
#include <lanewise/device/segmented_radix_sort.hpp>

#include "contest.hpp"
#include "inputs.hpp"
#include "peer.hpp"

namespace lanewise::bench {
namespace {

using std::uint32_t, std::uint64_t;

constexpr int smallest_sort_power = 10;

/// Uniform in [-1, 1), so that the exponents are skewed as real data's are.
struct unit_float {
  LANEWISE_HOST_DEVICE float operator()(uint64_t index) const {
    return (static_cast<float>(random_item<uint32_t>{}(index)) * 0x1p-31F) - 1;
  }
};

/// The AND of `terms` uniform words, within `mask`.
struct low_entropy {
  unsigned terms;
  uint32_t mask = ~0U;
  LANEWISE_HOST_DEVICE uint32_t operator()(uint64_t index) const {
    uint32_t bits = mask;
    for (unsigned term = 0; term < terms; ++term) bits &= random_item<uint32_t>{}((index * terms) + term);
    return bits;
  }
};

/// In order over the whole range, for the largest size.
struct ordered {
  uint32_t flip;
  LANEWISE_HOST_DEVICE uint32_t operator()(uint64_t index) const {
    constexpr unsigned spare_bits = 32 - largest_power;
    return ((static_cast<uint32_t>(index) << spare_bits) | (random_item<uint32_t>{}(index) >> largest_power)) ^ flip;
  }
};

template <class T, class Make = random_item<T>>
auto sort_keys(Make make = {}) {
  return [make](benchmark::State& state, std::size_t size) {
    const device_array<T> input = generated<T>(size, make);
    const device_array<T> output(size);
    const auto ours = [&](void* scratch, std::size_t& bytes) {
      return lanewise::radix_sort_keys(scratch, bytes, input.data(), output.data(), size);
    };
    const auto theirs = [&](void* scratch, std::size_t& bytes) {
      return peer::sort_keys(scratch, bytes, input.data(), output.data(), size);
    };
    run(state, {ours, theirs, {input.all()}, {output.all()}});

    double_buffer buffer(input.data(), output.data());
    std::size_t bytes = 0;
    check(lanewise::radix_sort_keys(nullptr, bytes, buffer, size));
    state.counters["double_buffer_scratch_percent"] =
        100 * static_cast<double>(bytes) / static_cast<double>(input.all().bytes);
  };
}

void sort_pairs(benchmark::State& state, std::size_t size) {
  const device_array<uint32_t> keys = generated<uint32_t>(size);
  const device_array<uint32_t> values = generated<uint32_t>(size, ordered{0});
  const device_array<uint32_t> sorted_keys(size);
  const device_array<uint32_t> sorted_values(size);
  const auto ours = [&](void* scratch, std::size_t& bytes) {
    return lanewise::radix_sort_pairs(scratch, bytes, keys.data(), sorted_keys.data(), values.data(),
                                      sorted_values.data(), size);
  };
  const auto theirs = [&](void* scratch, std::size_t& bytes) {
    return peer::sort_pairs(scratch, bytes, keys.data(), sorted_keys.data(), values.data(), sorted_values.data(), size);
  };
  run(state, {ours, theirs, {keys.all(), values.all()}, {sorted_keys.all(), sorted_values.all()}});
}

auto sort_segments(std::size_t mean) {
  return [mean](benchmark::State& state, std::size_t size) {
    const std::size_t segments = (size / mean) + 1;
    const device_array<int> offsets = generated<int>(segments + 1, boundary{mean, size});
    const device_array<uint32_t> input = generated<uint32_t>(size);
    const device_array<uint32_t> output(size);
    const auto ours = [&](void* scratch, std::size_t& bytes) {
      return lanewise::segmented_radix_sort_keys(scratch, bytes, input.data(), output.data(), size, segments,
                                                 offsets.data(), offsets.data() + 1);
    };
    const auto theirs = [&](void* scratch, std::size_t& bytes) {
      return peer::sort_segments(scratch, bytes, input.data(), output.data(), size, segments, offsets.data());
    };
    run(state, {ours, theirs, {input.all()}, {output.all()}});
  };
}

}  // namespace

void add_sorts() {
  add("sort/u32/uniform", sort_keys<uint32_t>(), smallest_sort_power);
  add("sort/u32/equal", sort_keys<uint32_t>(low_entropy{0, 0x12345678}), largest_power);
  add("sort/u32/and_of_2", sort_keys<uint32_t>(low_entropy{2}), largest_power);
  add("sort/u32/and_of_4", sort_keys<uint32_t>(low_entropy{4}), largest_power);
  add("sort/u32/2_digits", sort_keys<uint32_t>(low_entropy{1, 0x01010101}), largest_power);
  add("sort/u32/16_digits", sort_keys<uint32_t>(low_entropy{1, 0x0f0f0f0f}), largest_power);
  add("sort/u32/sorted", sort_keys<uint32_t>(ordered{0}), largest_power);
  add("sort/u32/reversed", sort_keys<uint32_t>(ordered{~0U}), largest_power);
  add("sort/f32/uniform", sort_keys<float>(unit_float{}), smallest_sort_power);
  add("sort/u64/uniform", sort_keys<uint64_t>(), smallest_sort_power);
  add("sort_pairs/u32", sort_pairs, smallest_sort_power);
  for (const std::size_t mean : {32U, 1000U, 100'000U}) {
    add("segmented_sort/u32/mean_" + std::to_string(mean), sort_segments(mean), 26, 26);
  }
}

}  // namespace lanewise::bench
