// The two stores with the highest total sales.

#include <lanewise/lanewise.hpp>

#include "example.hpp"

struct store {
  short region;
  short number;
  bool operator==(const store&) const = default;
};

struct fields_of_store {
  __host__ __device__ lanewise::tuple<short&, short&> operator()(store& key) const { return {key.region, key.number}; }
};

int main() {
  const device_array<store> stores{{2, 7}, {1, 9}, {2, 7}, {1, 3}, {1, 9}};
  const device_array<int> sales{10, 40, 25, 5, 2};
  const device_array<std::size_t> count(1);
  check(lanewise::radix_sort_pairs(stores.data(), stores.data(), sales.data(), sales.data(), 5, fields_of_store()));
  check(lanewise::reduce_by_key(stores.data(), sales.data(), 5, stores.data(), sales.data(), count.data()));
  expect(sales.data(), {5, 42, 35});

  std::size_t groups = 0;
  check(hipMemcpy(&groups, count.data(), sizeof groups, hipMemcpyDeviceToHost));
  const device_array<int> best_sales(2);
  const device_array<store> best_stores(2);
  check(lanewise::topk_pairs<lanewise::default_config, true>(sales.data(), best_sales.data(), stores.data(),
                                                             best_stores.data(), groups, 2));
  expect(best_stores.data(), {{1, 9}, {2, 7}});
}
