#include "properties/device/large.hpp"
#include "properties/device/sort_variant.hpp"
#include "properties/support/scratch.hpp"

// Sorts that choose their own path.
namespace lanewise::properties {
namespace {

using std::uint16_t, std::uint64_t;

const call_variant default_keys = sort_variant<uint16_t>("u16");

const family registered_family(
    "radix_sort", {},
    {default_keys, sort_variant<float, std::uint32_t, radix_sort_config<9, 2, 3, block_radix_rank_algorithm::basic>>(
                       "f32_with_u32_9x2_basic")});

/// Just past what the default config merges, and so slow on the simulator.
void default_onesweep(trial& current) {
  const std::size_t merged = detail::most_merged_tiles * default_keys.tiling_on(current.target()).tile_items;
  const auto prepared = default_keys.prepare(current, merged + 1);
  run_call(current, [&](void* scratch, std::size_t& bytes, hipStream_t stream) {
    return prepared->call({prepared->size(), stream, scratch, &bytes});
  });
  prepared->check_results();
}

/// Keys that rise evenly over the whole range, taken `stride` apart. The stride shares no factor with any size below.
struct ramp {
  std::size_t size;
  std::size_t stride;

  LANEWISE_HOST_DEVICE uint16_t operator()(uint64_t index) const {
    return static_cast<uint16_t>((index * stride % size << 16U) / size);
  }
};

void sorts_a_ramp(trial& current, std::size_t size) {
  const device_array<uint16_t> keys(size);
  expect_success(lanewise::transform(counting_iterator<uint64_t>(0), keys.data(), size, ramp{size, 1'000'003}),
                 "calling transform");
  expect_success(hipStreamSynchronize(nullptr), "running transform");
  run_call(current, [&](void* scratch, std::size_t& bytes, hipStream_t stream) {
    return radix_sort_keys(scratch, bytes, keys.data(), keys.data(), size, 0, 16, stream);
  });
  keys.check_guards();
  expect_on_device(current, keys.data(), size, ramp{size, 1});
}

const suite registered{
    {"device/radix_sort/u16_past_the_merged_sizes", default_onesweep, sampling::once_per_target},
    at_size("large/radix_sort/rehearsal", sorts_a_ramp, rehearsal, 5),
    at_size("large/radix_sort/2p30_plus_1", sorts_a_ramp, two_to_the(30) + 1, 5),
    at_size("large/radix_sort/2p31_minus_1", sorts_a_ramp, two_to_the(31) - 1, 5),
    at_size("large/radix_sort/2p32_plus_1", sorts_a_ramp, two_to_the(32) + 1, 5),
};

}  // namespace
}  // namespace lanewise::properties
