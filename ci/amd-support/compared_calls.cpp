// The same calls on items of type ITEM, made to lanewise or, with ROCPRIM defined, to rocPRIM: for ci/amd occupancy.

#ifdef ROCPRIM
#include <rocprim/rocprim.hpp>
namespace library = rocprim;
#else
#include <lanewise/lanewise.hpp>
namespace library = lanewise;
#endif

#include <cstddef>
#include <cstdint>

struct is_odd {
  __host__ __device__ bool operator()(ITEM value) const { return value % 2 != 0; }
};

struct halve {
  __host__ __device__ ITEM operator()(ITEM value) const { return value / 2; }
};

bool call_all(void* scratch, std::size_t& bytes, ITEM* in, ITEM* out, unsigned size, std::size_t* counts,
              const int* offsets) {
  const library::plus<ITEM> plus;
  const is_odd test;
  const hipError_t errors[] = {
      library::inclusive_scan(scratch, bytes, in, out, size, plus),
      library::exclusive_scan(scratch, bytes, in, out, ITEM{}, size, plus),
#ifndef ROCPRIM
      library::deterministic_inclusive_scan(scratch, bytes, in, out, size, plus),
#endif
      library::reduce(scratch, bytes, in, out, size, plus),
      library::transform(in, out, size, halve{}),
      library::select(scratch, bytes, in, out, counts, size, test),
      library::unique(scratch, bytes, in, out, counts, size),
      library::unique_by_key(scratch, bytes, in, in, out, out, counts, size),
      library::partition(scratch, bytes, in, out, counts, size, test),
      library::partition_three_way(scratch, bytes, in, out, out, out, counts, size, test, test),
      library::radix_sort_keys(scratch, bytes, in, out, size),
      library::radix_sort_pairs(scratch, bytes, in, out, in, out, size),
      library::segmented_radix_sort_keys(scratch, bytes, in, out, size, size, offsets, offsets + 1)};
  for (const hipError_t error : errors) {
    if (error != hipSuccess) return false;
  }
  return true;
}
