#include <lanewise/lanewise.hpp>

#include "example.hpp"

int main() {
  const device_array<int> keys{30, -2, 17, 30, 4};
  const device_array<int> sorted(5);
  check(lanewise::merge_sort(keys.data(), sorted.data(), 5, lanewise::greater<int>()));
  expect(sorted.data(), {30, 30, 17, 4, -2});

  const device_array<unsigned> positions(5);
  check(lanewise::lower_bound(sorted.data(), keys.data(), positions.data(), 5, 5, lanewise::greater<int>()));
  expect(positions.data(), {0, 4, 2, 0, 3});

  check(lanewise::adjacent_find(keys.data(), positions.data(), 5));
  expect(positions.data(), {5});  // No two neighbours are equal.
}
