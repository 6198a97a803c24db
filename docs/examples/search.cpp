#include <lanewise/lanewise.hpp>

#include "example.hpp"

int main() {
  const device_array<int> keys{30, -2, 17, 30, 4};
  const device_array<int> sorted(5);
  check(lanewise::merge_sort(keys.data(), sorted.data(), 5, lanewise::greater<int>()));
  expect(sorted.data(), {30, 30, 17, 4, -2});

  const device_array<int> evens{0, 2, 4};
  const device_array<int> odds{1, 3};
  const device_array<int> out(5);
  check(lanewise::merge(evens.data(), odds.data(), out.data(), 3, 2));
  expect(out.data(), {0, 1, 2, 3, 4});

  check(lanewise::partial_sort_copy(keys.data(), out.data(), 1, 5));
  expect(out.data(), {-2, 4});  // Positions 0 to 1 of the sorted keys.

  const device_array<unsigned> positions(5);
  check(lanewise::lower_bound(sorted.data(), keys.data(), positions.data(), 5, 5, lanewise::greater<int>()));
  expect(positions.data(), {0, 4, 2, 0, 3});

  check(lanewise::adjacent_find(keys.data(), positions.data(), 5));
  expect(positions.data(), {5});  // No two neighbours are equal.

  const device_array<int> thirty{30};
  check(lanewise::search(keys.data(), thirty.data(), positions.data(), 5, 1));
  expect(positions.data(), {0});
  check(lanewise::find_end(keys.data(), thirty.data(), positions.data(), 5, 1));
  expect(positions.data(), {3});
}
