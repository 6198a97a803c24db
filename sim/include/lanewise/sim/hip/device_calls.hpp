#pragma once

// The calls by which device code enters the simulator. HIP's functions and the library's back end are built on them.
// They take only scalars and references, and return at most two words, which a GPU's conventions and the host's pass
// alike.

#include <lanewise/sim/cxx17.hpp>
#include <lanewise/sim/hip/qualifiers.hpp>

#include <boost/context/detail/fcontext.hpp>

#include <cstddef>
#include <cstdint>

namespace lanewise::sim::detail {

/// A call that waits for other lanes returns this, which must go straight to `resume` or one of its kin. The switch is
/// then the first call's last act, and lands in the kernel: a return after a switch costs more than all the rest.
using handover = boost::context::detail::transfer_t;
#ifdef LANEWISE_SIM_DEVICE_PASS
using passed_handover = const handover&;
#else
using passed_handover = handover;  ///< By value, it stays off the lane's stack, whose contents show a loop's progress.
#endif
void resume(passed_handover from);

/// How many threads voted true at a barrier, and how many voted at all.
struct barrier_votes {
  std::uint64_t ayes;
  std::uint64_t voters;
};

[[nodiscard]] LANEWISE_SIM_RENDEZVOUS handover wait_at_barrier(const std::source_location& where);
[[nodiscard]] LANEWISE_SIM_RENDEZVOUS handover vote_at_barrier(bool vote, const std::source_location& where);
barrier_votes resume_with_barrier_votes(passed_handover from);
/// AMD's bare s_barrier, which orders only the memory that fences on both sides of it do.
[[nodiscard]] LANEWISE_SIM_RENDEZVOUS handover wait_at_barrier_without_fence(const std::source_location& where);

/// The lanes that take part in a wave operation.
struct wave_group {
  enum class kind : std::uint8_t {
    converged,  ///< Whichever lanes reach the same position.
    masked,     ///< `members`, from a mask of HIP's `_sync` functions.
    library,    ///< `members`, of a library group that was built for waves of `width` lanes.
  };

  kind formed = kind::converged;
  bool is_cooperative = false;  ///< The mask is a cooperative group's, which HIP does not hold to its rules for masks.
  unsigned width = 0;
  std::uint64_t members = 0;
};

[[nodiscard]] LANEWISE_SIM_RENDEZVOUS handover wave_synchronise(const wave_group& group);

struct wave_votes {
  std::uint64_t ayes;
  std::uint64_t voters;
};
[[nodiscard]] LANEWISE_SIM_RENDEZVOUS handover wave_vote(const wave_group& group, bool vote);
wave_votes resume_with_wave_votes(passed_handover from);

// These copy `size` bytes from another lane's `offered` to this lane's `received`, which must be separate.

/// Reading a lane that takes no part is inactive-lane.
[[nodiscard]] LANEWISE_SIM_RENDEZVOUS handover wave_shuffle(const wave_group& group, const void* offered,
                                                            void* received, std::size_t size, unsigned source_lane);
/// Leaves `received` as it is if the source takes no part.
[[nodiscard]] LANEWISE_SIM_RENDEZVOUS handover wave_read_lane(const wave_group& group, const void* offered,
                                                              void* received, std::size_t size, unsigned source_lane);
/// AMD's v_mov_b32_dpp on each word, without bound_ctrl: a lane that the move does not write keeps `received`.
[[nodiscard]] LANEWISE_SIM_RENDEZVOUS handover wave_move_dpp(const wave_group& group, const void* offered,
                                                             void* received, std::size_t size,
                                                             const lanewise::detail::dpp_move& move);

/// Copies each member's `offered` to its lane's place in the array `received`. The answer's `voters` are the members.
[[nodiscard]] LANEWISE_SIM_RENDEZVOUS handover wave_gather(const wave_group& group, const void* offered, void* received,
                                                           std::size_t size);

/// The count of arrivals at grid barriers, which starts at 0. Null unless the launch is cooperative.
unsigned long long* grid_arrivals();

/// Ends the launch with bad-launch and `hipErrorLaunchFailure`.
[[noreturn]] void reject_call(const char* what, const char* cause);

/// Ends the launch: a library group of this width cannot work on the running target.
[[noreturn]] void reject_group_width(unsigned width);

/// A memory order as HIP has them: the library's, or sequential consistency.
struct ordering {
  constexpr ordering(memory_order library_order) : order(library_order) {}
  static constexpr ordering sequential() {
    ordering strongest = memory_order::acq_rel;
    strongest.is_sequential = true;
    return strongest;
  }

  memory_order order;
  bool is_sequential = false;
};

struct atomic_access {
  const volatile void* address = nullptr;
  std::uint32_t size = 0;  ///< 1, 2, 4 or 8.
  detail::ordering ordering = memory_order::relaxed;
  memory_scope scope = memory_scope::device;
};

/// The new value of a read-modify-write. Values travel in the low bytes.
using atomic_update = std::uint64_t (*)(std::uint64_t old, std::uint64_t operand);

// All but the store return the old value.
std::uint64_t load_atomically(const atomic_access& access);
void store_atomically(const atomic_access& access, std::uint64_t value);
std::uint64_t update_atomically(const atomic_access& access, atomic_update update, std::uint64_t operand);
std::uint64_t compare_exchange_atomically(const atomic_access& access, std::uint64_t expected, std::uint64_t desired);
/// A lane's exchange whose result is not used, so that the word need not have been written.
void overwrite_atomically(const atomic_access& access, std::uint64_t value) __asm__("lanewise_overwrite_atomically");
/// An update that adds floats, with the target's treatment of subnormals.
std::uint64_t add_float_atomically(const atomic_access& access, std::uint64_t operand);
void issue_fence(const ordering& order, memory_scope scope);

/// One access each, which must be aligned to its size.
void load_aligned(const void* address, void* bits, std::size_t size);
void store_aligned(void* address, const void* bits, std::size_t size);

/// Lets other waves run.
void sleep_briefly();

/// A count of simulated cycles, which grows with each call.
long long read_clock();

/// The running block's dynamic shared memory. It is also the thread-local symbol `lanewise_dynamic_shared`.
void* dynamic_shared();

}  // namespace lanewise::sim::detail
