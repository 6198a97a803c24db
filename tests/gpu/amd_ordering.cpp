// The AMD back end's scopes and orders. For gfx942, whose instructions spell the scope out, ci/amd compares the memory
// instructions of each kernel with the comments that begin with an arrow.

#include <lanewise/backend.hpp>

namespace backend = lanewise::detail::backend;
using enum lanewise::memory_order;
using lanewise::memory_scope;

extern "C" {

// -> global_load_dword sc1; s_waitcnt vmcnt(0); global_store_dword sc1;
__global__ void relaxed_device(const unsigned* from, unsigned* to) {
  backend::atomic_store<relaxed, memory_scope::device>(to, backend::atomic_load<relaxed, memory_scope::device>(from));
}

// -> global_load_dword sc1; s_waitcnt vmcnt(0); buffer_inv sc1;
__global__ void acquire_device(const unsigned* flag) { backend::atomic_load<acquire, memory_scope::device>(flag); }

// -> buffer_wbl2 sc1; s_waitcnt vmcnt(0); global_store_dword sc1;
__global__ void release_device(unsigned* flag) { backend::atomic_store<release, memory_scope::device>(flag, 1U); }

// -> buffer_wbl2 sc0 sc1; s_waitcnt vmcnt(0); global_atomic_or sc1; s_waitcnt vmcnt(0); buffer_inv sc0 sc1;
__global__ void update_system(unsigned* flag) { backend::atomic_or<acq_rel, memory_scope::system>(flag, 1U); }

// -> buffer_wbl2 sc1; buffer_inv sc1; s_waitcnt vmcnt(0);
__global__ void fence_device() { backend::fence<acq_rel, memory_scope::device>(); }

// -> ds_write_b32; s_waitcnt lgkmcnt(0); global_store_dword sc0;
__global__ void release_shared_memory_to_block(unsigned* flag) {
  extern __shared__ unsigned message[];
  message[0] = 1;
  backend::atomic_store<release, memory_scope::block>(flag, 1U);
}
}
