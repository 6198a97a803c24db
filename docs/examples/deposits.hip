// Picks the deposits out of a list of payments, and keeps a running total. docs/tutorial-library.md goes through it.
#include <lanewise/device/scan.hpp>
#include <lanewise/device/select.hpp>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error) {
  if (error == hipSuccess) return;
  std::printf("%s\n", hipGetErrorString(error));
  std::exit(1);
}

struct is_deposit {
  __host__ __device__ bool operator()(int amount) const { return amount > 0; }
};

int main() {
  constexpr int size = 8;
  int on_host[size] = {20, -5, 10, 40, -30, -2, 5, 25};
  int* amounts = nullptr;
  std::size_t* count = nullptr;
  check(hipMalloc(&amounts, sizeof on_host));
  check(hipMalloc(&count, sizeof *count));
  check(hipMemcpy(amounts, on_host, sizeof on_host, hipMemcpyHostToDevice));

  check(lanewise::select(amounts, amounts, count, size, is_deposit()));
  std::size_t deposits = 0;
  check(hipMemcpy(&deposits, count, sizeof deposits, hipMemcpyDeviceToHost));
  check(lanewise::inclusive_scan(amounts, amounts, deposits));

  check(hipMemcpy(on_host, amounts, deposits * sizeof(int), hipMemcpyDeviceToHost));
  for (std::size_t i = 0; i < deposits; ++i) std::printf("%d%c", on_host[i], i + 1 < deposits ? ' ' : '\n');
  check(hipFree(amounts));
  check(hipFree(count));
}
