#include <lanewise/lanewise.hpp>

#include "example.hpp"

int main() {
  const device_array<char> keys{'a', 'a', 'b', 'c', 'c', 'c'};
  const device_array<int> values{1, 2, 3, 4, 5, 6};
  const device_array<char> firsts(6);
  const device_array<int> out(6);
  const device_array<std::size_t> count(1);

  check(lanewise::inclusive_scan_by_key(keys.data(), values.data(), out.data(), 6));
  expect(out.data(), {1, 3, 3, 4, 9, 15});

  check(lanewise::run_length_encode(keys.data(), 6, firsts.data(), out.data(), count.data()));
  expect(firsts.data(), {'a', 'b', 'c'});
  expect(out.data(), {2, 1, 3});
  expect(count.data(), {3});

  check(lanewise::adjacent_difference_inplace(out.data(), 3));
  expect(out.data(), {2, -1, 2});

  const device_array<int> offsets{0, 2, 6};
  check(lanewise::segmented_inclusive_scan(values.data(), out.data(), 2, offsets.data(), offsets.data() + 1));
  expect(out.data(), {1, 3, 3, 7, 12, 18});

  const device_array<float> samples{0.5F, 2.5F, 2.75F, 9, 3.5F};
  const device_array<unsigned> counts(4);
  check(lanewise::histogram_even(samples.data(), 5, counts.data(), 5, 0.0F, 4.0F));
  expect(counts.data(), {1, 0, 2, 1});

  const device_array<const int*> sources{values.data() + 4, values.data()};
  const device_array<int*> destinations{out.data(), out.data() + 2};
  const device_array<int> sizes{2, 3};
  check(lanewise::batch_copy(sources.data(), destinations.data(), sizes.data(), 2));
  expect(out.data(), {5, 6, 1, 2, 3});
}
