// y = A x, for a matrix A in compressed sparse rows.

#include <lanewise/lanewise.hpp>

#include "example.hpp"

struct product_at {
  const float* entries;
  const int* columns;
  const float* x;
  __host__ __device__ float operator()(int i) const { return entries[i] * x[columns[i]]; }
};

int main() {
  const device_array<int> row_starts{0, 2, 2, 3};
  const device_array<int> columns{0, 2, 1};
  const device_array<float> entries{1, 2, 3};
  const device_array<float> x{10, 20, 30};
  const device_array<float> y(3);
  const product_at product{entries.data(), columns.data(), x.data()};
  const auto products = lanewise::make_transform_iterator(lanewise::make_counting_iterator(0), product);
  check(lanewise::segmented_reduce(products, y.data(), 3, row_starts.data(), row_starts.data() + 1));
  expect(y.data(), {70, 0, 60});
}
