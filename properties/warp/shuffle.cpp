#include <lanewise/properties/expect.hpp>
#include <lanewise/properties/suite.hpp>
#include <lanewise/warp/shuffle.hpp>

#include "oracle/shuffles.hpp"
#include "properties/support/sequence.hpp"
#include "properties/warp/warps.hpp"

namespace lanewise::properties {
namespace {

template <class T>
struct shuffle_kernel {
  const T* input;
  T* picked;
  T* from_below;
  T* from_above;
  T* from_partner;
  std::uint64_t seed;
  unsigned distance;

  template <class Warp>
  LANEWISE_DEVICE void operator()(Warp warp, unsigned thread) const {
    const T mine = input[thread];
    picked[thread] = lanewise::shuffle(warp, mine, static_cast<unsigned>(noise(seed, thread) % warp.size()));
    from_below[thread] = lanewise::shuffle_up(warp, mine, distance);
    from_above[thread] = lanewise::shuffle_down(warp, mine, distance);
    from_partner[thread] = lanewise::shuffle_xor(warp, mine, distance);
  }
};

template <class Algebra, unsigned Size>
void shuffles(trial& current) {
  using T = item_of<Algebra>;
  const warps<Size> block(current);
  const sequence<Algebra> data(current);
  const std::uint64_t seed = current.seed("sources");
  const auto distance = static_cast<unsigned>(current.count("distance", block.size() + 1, {block.size(), 16}));
  constexpr unsigned threads = warps<Size>::threads;
  const device_array<T> input(data.items(0, threads));
  const device_array<T> picked(threads);
  const device_array<T> from_below(threads);
  const device_array<T> from_above(threads);
  const device_array<T> from_partner(threads);

  block.run(shuffle_kernel<T>{input.data(), picked.data(), from_below.data(), from_above.data(), from_partner.data(),
                              seed, distance});

  const auto expect_sources = [&](const char* what, const device_array<T>& output, auto source) {
    const std::vector<T> found = output.read();
    for (const auto warp : block.active()) {
      const auto source_in_warp = [&](std::size_t rank) { return source(warp, rank); };
      expect_items(what, oracle::shuffle(data.items(warp.first, warp.size), source_in_warp), found, warp.first);
    }
  };
  expect_sources("shuffle", picked,
                 [&](auto warp, std::size_t rank) { return noise(seed, warp.first + rank) % warp.size; });
  expect_sources("shuffle_up", from_below, [&](auto /*warp*/, std::size_t rank) { return rank - distance; });
  expect_sources("shuffle_down", from_above, [&](auto /*warp*/, std::size_t rank) { return rank + distance; });
  expect_sources("shuffle_xor", from_partner, [&](auto /*warp*/, std::size_t rank) { return rank ^ distance; });
}

const suite registered{
    {"warp/shuffle/u8_in_1", shuffles<wrapping_sum<std::uint8_t>, 1>},
    {"warp/shuffle/3_bytes_in_8", shuffles<checked<3>, 8>},
    {"warp/shuffle/u32_in_wave", shuffles<wrapping_sum<std::uint32_t>, 64>},
    {"warp/shuffle/f64_in_ragged_wave", shuffles<running_minimum, ragged>},
    {"warp/shuffle/512_bytes_in_32", shuffles<checked<512>, 32>},
};

}  // namespace
}  // namespace lanewise::properties
