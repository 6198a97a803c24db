#include <lanewise/lanewise.hpp>

#include "example.hpp"

// clang-format off
using my_config = lanewise::tuned_config<
    lanewise::tuned_row<lanewise::tables::onesweep, lanewise::tuning_row{lanewise::target::sm_90, 4, {.threads = 384, .items = 28, .resident_blocks = 2, .window = 2}}>>;
// clang-format on

int main() {
  const device_array<int> keys{30, -2, 17, 30, 4};
  const device_array<char> values{'a', 'b', 'c', 'd', 'e'};
  const device_array<int> keys_out(5);
  const device_array<char> values_out(5);

  check(lanewise::radix_sort_keys(keys.data(), keys_out.data(), 5));
  expect(keys_out.data(), {-2, 4, 17, 30, 30});

  check(lanewise::radix_sort_keys_desc(keys.data(), keys_out.data(), 5, 0, 1));  // By the lowest bit.
  expect(keys_out.data(), {17, 30, -2, 30, 4});

  check(lanewise::radix_sort_pairs_desc(keys.data(), keys_out.data(), values.data(), values_out.data(), 5));
  expect(values_out.data(), {'a', 'd', 'c', 'e', 'b'});

  const device_array<int> offsets{0, 2, 5};
  const int* const begins = offsets.data();
  check(lanewise::segmented_radix_sort_keys(keys.data(), keys_out.data(), 5, 2, begins, begins + 1));
  expect(keys_out.data(), {-2, 30, 4, 17, 30});

  check(lanewise::segmented_radix_sort_keys_desc(keys.data(), keys_out.data(), 5, 2, begins, begins + 1));
  expect(keys_out.data(), {30, -2, 30, 17, 4});

  check(lanewise::segmented_radix_sort_pairs(keys.data(), keys_out.data(), values.data(), values_out.data(), 5, 2,
                                             begins, begins + 1));
  expect(values_out.data(), {'b', 'a', 'e', 'c', 'd'});

  check(lanewise::segmented_radix_sort_pairs_desc(keys.data(), keys_out.data(), values.data(), values_out.data(), 5, 2,
                                                  begins, begins + 1));
  expect(values_out.data(), {'a', 'b', 'd', 'c', 'e'});

  lanewise::double_buffer key_buffer(keys.data(), keys_out.data());
  lanewise::double_buffer value_buffer(values.data(), values_out.data());
  check(lanewise::radix_sort_pairs(key_buffer, value_buffer, 5));
  expect(value_buffer.current(), {'b', 'e', 'c', 'a', 'd'});

  check(lanewise::radix_sort_keys<my_config>(keys.data(), keys_out.data(), 5));
  expect(keys_out.data(), {-2, 4, 17, 30, 30});
}
