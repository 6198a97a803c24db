// A file with one scan, by lanewise or, with ROCPRIM defined, by rocPRIM: for ci/amd compile-time.

#ifdef ROCPRIM
#include <rocprim/rocprim.hpp>
namespace library = rocprim;
#else
#include <lanewise/lanewise.hpp>
namespace library = lanewise;
#endif

#include <cstddef>

hipError_t scan(void* scratch, std::size_t& bytes, const int* input, int* output, std::size_t size) {
  return library::inclusive_scan(scratch, bytes, input, output, size);
}
