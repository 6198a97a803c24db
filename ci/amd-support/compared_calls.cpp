// The same calls on 32-bit items, made to lanewise or, with ROCPRIM defined, to rocPRIM: for ci/amd counts. It makes
// the one call that its first argument names, on as many random items as its second says.

#ifdef ROCPRIM
// rocPRIM 5.3 uses these without including them.
#include <chrono>
#include <iostream>
// The rest.
#include <rocprim/rocprim.hpp>
namespace library = rocprim;
#else
#include <lanewise/lanewise.hpp>
namespace library = lanewise;
#endif

#include <algorithm>
#include <cstddef>
#include <random>
#include <string>

struct is_odd {
  __host__ __device__ bool operator()(unsigned value) const { return value % 2 != 0; }
};

struct halve {
  __host__ __device__ unsigned operator()(unsigned value) const { return value / 2; }
};

/// `out` has room for a count after its items.
hipError_t call(const std::string& name, void* scratch, std::size_t& bytes, unsigned* in, unsigned* out,
                unsigned size) {
  const library::plus<unsigned> plus;
  if (name == "scan") return library::inclusive_scan(scratch, bytes, in, out, size, plus);
  if (name == "reduce") return library::reduce(scratch, bytes, in, out, size, plus);
  if (name == "transform") return scratch ? library::transform(in, out, size, halve{}) : hipSuccess;
  if (name == "select") return library::select(scratch, bytes, in, out, out + size, size, is_odd{});
  if (name == "unique") return library::unique(scratch, bytes, in, out, out + size, size);
  if (name == "partition") return library::partition(scratch, bytes, in, out, out + size, size, is_odd{});
  if (name == "sort") return library::radix_sort_keys(scratch, bytes, in, out, size);
  return hipErrorInvalidValue;
}

int main(int /*argc*/, char** argv) {
  const auto size = static_cast<unsigned>(std::stoul(argv[2]));
  unsigned* items = nullptr;
  void* scratch = nullptr;
  std::size_t bytes = 1;
  if (hipMallocManaged(&items, 4 * sizeof(unsigned) * size) != hipSuccess) return 1;
  std::generate_n(items, 2 * size, std::mt19937(1));
  const bool succeeded = call(argv[1], nullptr, bytes, items, items + 2 * size, size) == hipSuccess &&
                         hipMalloc(&scratch, bytes) == hipSuccess &&
                         call(argv[1], scratch, bytes, items, items + 2 * size, size) == hipSuccess &&
                         hipDeviceSynchronize() == hipSuccess;
  return succeeded ? 0 : 1;
}
