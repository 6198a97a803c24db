// Times loops that never touch the device. Build it with lanewise-hipcc -O2, and with clang++ -O2 -x c++ to compare.

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <limits>
#include <vector>

#ifdef __HIPCC__
#include <hip/hip_runtime.h>
#endif

namespace {

using items = std::vector<unsigned>;

void sort(const items& in, items& out) {
  out = in;
  std::sort(out.begin(), out.end());
}

void multiply_matrices(const items& in, items& out) {
  constexpr unsigned side = 256;
  for (unsigned cell = 0; cell < side * side; ++cell) {
    unsigned sum = 0;
    for (unsigned k = 0; k < side; ++k) sum += in[(cell / side * side) + k] * in[(k * side) + (cell % side)];
    out[cell] = sum;
  }
}

void count_into_bins(const items& in, items& out) {
  for (int round = 0; round < 20; ++round) {
    for (const unsigned item : in) ++out[item % 256];
  }
}

void print_best_of_five(const char* name, void (*work)(const items&, items&), const items& in) {
  items out(in.size());
  std::clock_t best = std::numeric_limits<std::clock_t>::max();
  for (int run = 0; run < 5; ++run) {
    const std::clock_t start = std::clock();
    work(in, out);
    best = std::min(best, std::clock() - start);
  }
  std::printf("%s: %.1f ms of CPU time, result %u\n", name, 1e3 * static_cast<double>(best) / CLOCKS_PER_SEC, out[1]);
}

}  // namespace

int main() {
#ifdef __HIPCC__
  void* device_memory = nullptr;  // So that each access has a range of addresses to be tested against.
  if (hipMalloc(&device_memory, 4) != hipSuccess) return 1;
#endif
  items in(1U << 20U);
  for (unsigned i = 0; i < in.size(); ++i) in[i] = (i * 2654435761U) >> 8U;
  print_best_of_five("sort", sort, in);
  print_best_of_five("matrices", multiply_matrices, in);
  print_best_of_five("histogram", count_into_bins, in);
#ifdef __HIPCC__
  return hipFree(device_memory) == hipSuccess ? 0 : 1;
#endif
}
