// A scan and a sort of pairs by the library, compared with the standard library's. Usage: library [SIZE]
#include <lanewise/lanewise.hpp>
#include <lanewise/sim.hpp>

#include <algorithm>
#include <ctime>
#include <numeric>
#include <vector>

#include "../../../faults/harness.h"

using words = std::vector<unsigned>;

unsigned* to_device(const words& host) {
  unsigned* const device = allocate<unsigned>(host.size());
  check(hipMemcpy(device, host.data(), host.size() * sizeof(unsigned), hipMemcpyHostToDevice));
  return device;
}

words to_host(const unsigned* device, std::size_t size) {
  words host(size);
  check(hipMemcpy(host.data(), device, size * sizeof(unsigned), hipMemcpyDeviceToHost));
  return host;
}

int main(int argc, char** argv) {
  const std::size_t size = argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 10000;
  words keys(size), order(size), sums(size);
  for (std::size_t i = 0; i < size; ++i) keys[i] = static_cast<unsigned>(i * 2654435761U) & 0xfff0ff0fU;
  std::iota(order.begin(), order.end(), 0U);
  unsigned *const in = to_device(keys), *const values = to_device(order);
  unsigned *const out = allocate<unsigned>(size), *const values_out = allocate<unsigned>(size);

  check(lanewise::inclusive_scan(in, out, size));
  std::partial_sum(keys.begin(), keys.end(), sums.begin());
  std::printf("scan %s\n", to_host(out, size) == sums ? "right" : "WRONG");

  const std::clock_t start = std::clock();
  check(lanewise::radix_sort_pairs(in, out, values, values_out, size));
  check(hipDeviceSynchronize());
  if (argc > 1) std::printf("the sort took %.2f s\n", static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  std::stable_sort(order.begin(), order.end(), [&](unsigned a, unsigned b) { return keys[a] < keys[b]; });
  std::printf("sort %s\n", to_host(values_out, size) == order ? "right" : "WRONG");

  const lanewise::sim::scope counting({});
  check(lanewise::inclusive_scan(in, out, size));
  if (counting.protocol().look_backs != 0) std::puts("look-backs were noted");
}
