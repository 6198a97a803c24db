#include "support.hpp"

namespace cub_test {
namespace {

TEST(cub_histogram, counts_even_bins_of_a_whole_and_of_rows) {
  const device_ints samples(ints{0, 3, 4, 11, 12, -1, 5, 7});
  const device_ints counts(3);
  CALL(cub::DeviceHistogram::HistogramEven, +samples, +counts, 4, 0, 12, 8);
  EXPECT_EQ(counts.read(), (ints{2, 3, 1}));
  CALL(cub::DeviceHistogram::HistogramEven, +samples, +counts, 4, 0, 12, 3, 2, 4 * sizeof(int));
  EXPECT_EQ(counts.read(), (ints{2, 2, 0}));
}

TEST(cub_histogram, counts_ranges_of_two_channels_in_three) {
  const device_ints samples(ints{0, 5, 9, 2, 6, 9, 3, 1, 9});
  const device_ints bounds(ints{0, 3, 10});
  const device_ints counts(4);
  int* histograms[] = {+counts, +counts + 2};
  const int levels[] = {3, 3};
  const int* const level_values[] = {+bounds, +bounds};
  CALL((cub::DeviceHistogram::MultiHistogramRange<3, 2>), +samples, histograms, levels, level_values, 3);
  EXPECT_EQ(counts.read(), (ints{2, 1, 1, 2}));
}

}  // namespace
}  // namespace cub_test
