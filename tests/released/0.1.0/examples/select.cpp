#include <lanewise/lanewise.hpp>

#include "example.hpp"

struct below {
  int limit;
  __host__ __device__ bool operator()(int x) const { return x < limit; }
};

int main() {
  const device_array<int> in{7, 7, 2, 5, 5, 1};
  const device_array<char> flags{1, 0, 1, 0, 0, 1};
  const device_array<int> out(6);
  const device_array<int> second(6);
  const device_array<int> rest(6);
  const device_array<std::size_t> count(2);

  check(lanewise::select(in.data(), flags.data(), out.data(), count.data(), 6));
  expect(out.data(), {7, 2, 1});
  expect(count.data(), {3});

  check(lanewise::select(in.data(), out.data(), count.data(), 6, below{6}));
  expect(out.data(), {2, 5, 5, 1});

  check(lanewise::unique(in.data(), out.data(), count.data(), 6));
  expect(out.data(), {7, 2, 5, 1});

  const auto positions = lanewise::make_counting_iterator(0);
  check(lanewise::unique_by_key(in.data(), positions, out.data(), second.data(), count.data(), 6));
  expect(second.data(), {0, 2, 3, 5});

  check(lanewise::partition(in.data(), out.data(), count.data(), 6, below{3}));
  expect(out.data(), {2, 1, 5, 5, 7, 7});

  check(lanewise::partition_two_way(in.data(), flags.data(), out.data(), rest.data(), count.data(), 6));
  expect(rest.data(), {7, 5, 5});

  check(lanewise::partition_three_way(in.data(), out.data(), second.data(), rest.data(), count.data(), 6, below{2},
                                      below{6}));
  expect(second.data(), {2, 5, 5});
  expect(count.data(), {1, 3});
}
