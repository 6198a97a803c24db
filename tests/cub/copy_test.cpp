#include "support.hpp"

namespace cub_test {

struct increment {
  __device__ void operator()(int& value) const { ++value; }
};

struct write_index {
  int* out;
  __device__ void operator()(int i) const { out[i] = i; }
};

namespace {

TEST(cub_copy, copies_batches_of_items_and_of_bytes) {
  const device_ints in(ints{1, 2, 3, 4, 5});
  const device_ints out(5);
  const on_device<int*> sources(std::vector<int*>{+in, +in + 3});
  const on_device<int*> destinations(std::vector<int*>{+out + 2, +out});
  const device_ints sizes(ints{3, 2, 4, 4});
  CALL(cub::DeviceMemcpy::Batched, +sources, +destinations, +sizes + 2, 2);
  EXPECT_EQ(out.read(), (ints{4, 0, 1, 0, 0}));
  CALL(cub::DeviceCopy::Batched, +sources, +destinations, +sizes, 2);
  EXPECT_EQ(out.read(), (ints{4, 5, 1, 2, 3}));
}

TEST(cub_copy, visits_and_transforms_each_item_once) {
  const device_ints data(4);
  const device_ints out(4);
  ASSERT_EQ(cub::DeviceFor::Bulk(4, write_index{+data}), hipSuccess);
  CALL(cub::DeviceFor::ForEach, +data, +data + 4, increment());
  CALL(cub::DeviceTransform::Transform, +data, +out, 4, twice());
  EXPECT_EQ(out.read(), (ints{2, 4, 6, 8}));
}

}  // namespace
}  // namespace cub_test
