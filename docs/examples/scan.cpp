#include <lanewise/lanewise.hpp>

#include "example.hpp"

struct square {
  __host__ __device__ int operator()(int x) const { return x * x; }
};

int main() {
  const device_array<int> in{3, 1, 4, 1, 5};
  const device_array<int> out(5);
  check(lanewise::inclusive_scan(in.data(), out.data(), 5));
  expect(out.data(), {3, 4, 8, 9, 14});

  std::size_t bytes = 0;
  check(lanewise::exclusive_scan(nullptr, bytes, in.data(), out.data(), 100, 5));
  const device_array<char> scratch(bytes);
  check(lanewise::exclusive_scan(scratch.data(), bytes, in.data(), out.data(), 100, 5));
  expect(out.data(), {100, 103, 104, 108, 109});

  const device_array<float> parts{0.5F, 0.25F, 2};
  check(lanewise::deterministic_inclusive_scan(parts.data(), parts.data(), 3));
  expect(parts.data(), {0.5F, 0.75F, 2.75F});
  check(lanewise::deterministic_exclusive_scan(parts.data(), parts.data(), 0.0F, 3));
  expect(parts.data(), {0, 0.5F, 1.25F});

  const device_array<int> largest(1);
  check(lanewise::reduce(in.data(), largest.data(), 5, lanewise::maximum<int>()));
  check(lanewise::exclusive_scan(in.data(), out.data(), lanewise::future_value(largest.data()), 5));
  expect(out.data(), {5, 8, 9, 13, 14});

  check(lanewise::transform(lanewise::make_counting_iterator(1), out.data(), 5, square()));
  expect(out.data(), {1, 4, 9, 16, 25});

  const device_array<int> matrix{3, 0, 9, 0, 9, 0};
  const auto left = lanewise::make_strided_iterator(matrix.data(), 2);
  const device_array<lanewise::key_value_pair<int, int>> best(1);
  check(lanewise::reduce(lanewise::make_arg_index_iterator(left), best.data(), 3, lanewise::arg_max()));
  expect(best.data(), {{1, 9}});
}
