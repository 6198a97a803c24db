// The same calls, made to lanewise or, with ROCPRIM defined, to rocPRIM: for ci/amd counts. Its arguments are the call,
// the number of random items, and a bound on the segments' lengths. It prints a hash of the output.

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
#include <cstdint>
#include <cstdio>
#include <random>
#include <string>
#include <string_view>

struct is_odd {
  __host__ __device__ bool operator()(unsigned value) const { return value % 2 != 0; }
};

struct is_zero {
  __host__ __device__ bool operator()(unsigned value) const { return value == 0; }
};

struct halve {
  __host__ __device__ unsigned operator()(unsigned value) const { return value / 2; }
};

struct halve_in_place {
  __host__ __device__ void operator()(unsigned& value) const { value /= 2; }
};

/// Each has room for `size` items, and they lie in this order.
struct arrays {
  unsigned* in;
  unsigned* keys;     ///< In runs of 8 on average.
  unsigned* sorted;   ///< Each half by itself.
  unsigned* offsets;  ///< Of the segments.
  unsigned* out;
  unsigned* second_out;
  unsigned* count;
  unsigned size;
  unsigned segments;
};

constexpr std::size_t array_count = 7;

arrays fill(unsigned* memory, unsigned size, unsigned length_bound) {
  const auto part = [&](std::size_t index) { return memory + index * size; };
  arrays made{part(0), part(1), part(2), part(3), part(4), part(5), part(6), size, 0};
  std::mt19937 random(1);
  std::fill(part(0), part(array_count), 0);
  std::generate_n(made.in, size, random);
  std::generate_n(made.keys, size, [&, key = 0U]() mutable { return key += random() % 8 == 0; });
  for (unsigned* half : {made.sorted, made.sorted + size / 2})
    std::generate_n(half, size / 2, [&, key = 0U]() mutable { return key += random() % (~0U / size * 3); });
  for (unsigned end = 0; end < size;)
    made.offsets[++made.segments] = end = std::min<unsigned>(end + random() % length_bound, size);
  return made;
}

/// Takes two arrays as one of 64-bit keys, of which 256 differ only in their lowest 16 bits.
hipError_t sort_wide_keys(void* scratch, std::size_t& bytes, const arrays& given) {
  auto* const keys = reinterpret_cast<std::uint64_t*>(given.in);
  std::mt19937_64 random(1);
  std::generate_n(keys, given.size, random);
  std::generate_n(keys, 256, [&] { return random() >> 48U; });
  return library::radix_sort_keys(scratch, bytes, keys, reinterpret_cast<std::uint64_t*>(given.out), given.size);
}

#ifndef ROCPRIM
/// Copies each segment by itself.
hipError_t copy_segments(void* scratch, std::size_t& bytes, const arrays& given) {
  auto* const sources = reinterpret_cast<unsigned**>(given.keys);
  auto* const destinations = reinterpret_cast<unsigned**>(given.second_out);
  unsigned* const sizes = given.sorted;
  for (unsigned segment = 0; segment < given.segments; ++segment) {
    sources[segment] = given.in + given.offsets[segment];
    destinations[segment] = given.out + given.offsets[segment];
    sizes[segment] = (given.offsets[segment + 1] - given.offsets[segment]) * sizeof(unsigned);
  }
  return library::batch_memcpy(scratch, bytes, sources, destinations, sizes, given.segments);
}
#endif

hipError_t call(std::string_view name, void* scratch, std::size_t& bytes, const arrays& given) {
  const auto [in, keys, sorted, offsets, out, second_out, count, size, segments] = given;
  const library::plus<unsigned> plus;
  if (name == "scan") return library::inclusive_scan(scratch, bytes, in, out, size, plus);
  if (name == "reduce") return library::reduce(scratch, bytes, in, out, size, plus);
  if (name == "transform") return scratch ? library::transform(in, out, size, halve{}) : hipSuccess;
  if (name == "select") return library::select(scratch, bytes, in, out, count, size, is_odd{});
  if (name == "unique") return library::unique(scratch, bytes, in, out, count, size);
  if (name == "partition") return library::partition(scratch, bytes, in, out, count, size, is_odd{});
  if (name == "sort") return library::radix_sort_keys(scratch, bytes, in, out, size);
  if (name == "sort pairs") return library::radix_sort_pairs(scratch, bytes, in, out, keys, second_out, size);
  if (name == "sort of 64 bits") return sort_wide_keys(scratch, bytes, given);
  if (name == "scan by key") return library::inclusive_scan_by_key(scratch, bytes, keys, in, out, size, plus);
  if (name == "reduce by key")
    return library::reduce_by_key(scratch, bytes, keys, in, size, out, second_out, count, plus);
  if (name == "run lengths") return library::run_length_encode(scratch, bytes, keys, size, out, second_out, count);
  if (name == "segmented reduce")
    return library::segmented_reduce(scratch, bytes, in, out, segments, offsets, offsets + 1, plus, 0U);
  if (name == "segmented scan")
    return library::segmented_inclusive_scan(scratch, bytes, in, out, segments, offsets, offsets + 1, plus);
  if (name == "segmented sort")
    return library::segmented_radix_sort_keys(scratch, bytes, in, out, size, segments, offsets, offsets + 1);
  if (name == "histogram") return library::histogram_even(scratch, bytes, in, size, out, 256, 0U, 255U << 24U);
  if (name == "histogram of bytes")
    return library::histogram_even(scratch, bytes, reinterpret_cast<unsigned char*>(in), size, out, 257, 0U, 256U);
  if (name == "merge") return library::merge(scratch, bytes, sorted, sorted + size / 2, out, size / 2, size / 2);
  if (name == "merge sort") return library::merge_sort(scratch, bytes, in, out, size);
  if (name == "adjacent difference") return library::adjacent_difference(scratch, bytes, in, out, size);
  if (name == "difference in place") {
    std::copy_n(in, size, out);
    return library::adjacent_difference_inplace(scratch, bytes, out, size);
  }
  if (name == "binary search") return library::lower_bound(scratch, bytes, sorted, in, out, size / 2, size);
#ifndef ROCPRIM
  if (name == "top-k") return library::topk(scratch, bytes, in, out, size, 1000);
  if (name == "segmented top-k")
    return library::segmented_topk(scratch, bytes, in, out, size, 8, segments, offsets, offsets + 1);
  if (name == "nth element") return library::nth_element(scratch, bytes, in, size / 2, size);
  if (name == "batch copy") return copy_segments(scratch, bytes, given);
  if (name == "for each") return scratch ? library::for_each(in, size, halve_in_place{}) : hipSuccess;
  if (name == "find") return library::find_if(scratch, bytes, in, out, size, is_zero{});
#endif
  return hipErrorInvalidValue;
}

int main(int /*argc*/, char** argv) {
  const auto size = static_cast<unsigned>(std::stoul(argv[2]));
  unsigned* memory = nullptr;
  void* scratch = nullptr;
  std::size_t bytes = 1;
  if (hipMallocManaged(&memory, array_count * sizeof(unsigned) * size) != hipSuccess) return 1;
  const arrays given = fill(memory, size, static_cast<unsigned>(std::stoul(argv[3])));
  constexpr std::size_t spare_bytes = 4096;  // rocPRIM 5.3's merge writes past the scratch that it asks for.
  const bool succeeded = call(argv[1], nullptr, bytes, given) == hipSuccess &&
                         hipMalloc(&scratch, bytes + spare_bytes) == hipSuccess &&
                         call(argv[1], scratch, bytes, given) == hipSuccess && hipDeviceSynchronize() == hipSuccess;
  const std::string_view output(reinterpret_cast<char*>(given.out), reinterpret_cast<char*>(given.count + 1));
  std::printf("%zx\n", std::hash<std::string_view>{}(output));
  return succeeded ? 0 : 1;
}
