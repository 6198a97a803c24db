#pragma once

// Litmus tests of the memory model. Each role is one thread, and returns what it loaded as decimal digits. An outcome
// is all those digits, in the order of the roles.

#include <lanewise/lane/atomic.hpp>

#include <hip/hip_runtime.h>

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace lanewise::litmus {

using outcomes = std::set<std::string>;

/// What stands between a role's two accesses.
enum class guard : std::uint8_t { none, release, acquire, release_acquire, fences, sequential_fences };

/// Two words, zero at first, and the accesses to them at one scope.
template <memory_scope Scope>
struct words {
  unsigned* x;
  unsigned* y;

  LANEWISE_DEVICE static unsigned load(const unsigned* at) { return atomic_load<memory_order::relaxed, Scope>(at); }
  LANEWISE_DEVICE static void store(unsigned* at, unsigned value) {
    atomic_store<memory_order::relaxed, Scope>(at, value);
  }
  LANEWISE_DEVICE static void add(unsigned* at, unsigned value) { atomic_add<memory_order::relaxed, Scope>(at, value); }

  template <guard Guard>
  LANEWISE_DEVICE static void separate() {
    if constexpr (Guard == guard::fences) fence<memory_order::acq_rel, Scope>();
    if constexpr (Guard == guard::sequential_fences)
      Scope == memory_scope::block ? __threadfence_block() : __threadfence();
  }

  template <guard Guard>
  LANEWISE_DEVICE static void publish(unsigned* at, unsigned value) {
    constexpr bool releases = Guard == guard::release || Guard == guard::release_acquire;
    separate<Guard>();
    atomic_store<releases ? memory_order::release : memory_order::relaxed, Scope>(at, value);
  }

  template <guard Guard>
  LANEWISE_DEVICE static unsigned observe(const unsigned* at) {
    constexpr bool acquires = Guard == guard::acquire || Guard == guard::release_acquire;
    const unsigned value = atomic_load<acquires ? memory_order::acquire : memory_order::relaxed, Scope>(at);
    separate<Guard>();
    return value;
  }

  template <guard Guard>
  LANEWISE_DEVICE static unsigned load_both(const unsigned* first, const unsigned* second) {
    const unsigned tens = observe<Guard>(first);
    return (10 * tens) + load(second);
  }

  /// Stores 1 to x, and then to y.
  template <guard Guard>
  LANEWISE_DEVICE unsigned send() const {
    store(x, 1);
    publish<Guard>(y, 1);
    return 0;
  }
};

template <guard Guard>
struct message_passing {
  static constexpr std::string_view digits = "02";
  LANEWISE_DEVICE static unsigned run(unsigned role, auto at) {
    return role == 0 ? at.template send<Guard>() : at.template load_both<Guard>(at.y, at.x);
  }
};

template <guard Guard>
struct store_buffering {
  static constexpr std::string_view digits = "11";
  LANEWISE_DEVICE static unsigned run(unsigned role, auto at) {
    at.template publish<Guard>(role == 0 ? at.x : at.y, 1);
    at.template separate<Guard>();
    return at.template observe<Guard>(role == 0 ? at.y : at.x);
  }
};

struct load_buffering {
  static constexpr std::string_view digits = "11";
  LANEWISE_DEVICE static unsigned run(unsigned role, auto at) {
    const unsigned seen = at.load(role == 0 ? at.x : at.y);
    at.store(role == 0 ? at.y : at.x, 1);
    return seen;
  }
};

struct two_reads_of_one_word {
  static constexpr std::string_view digits = "02";
  LANEWISE_DEVICE static unsigned run(unsigned role, auto at) {
    if (role == 1) return at.template load_both<guard::none>(at.x, at.x);
    at.store(at.x, 1);
    at.store(at.x, 2);
    return 0;
  }
};

struct read_after_own_write {
  static constexpr std::string_view digits = "11";
  LANEWISE_DEVICE static unsigned run(unsigned role, auto at) {
    at.store(at.x, role + 1);
    return at.load(at.x);
  }
};

/// What the second role has merely read must reach the third.
struct read_passed_on {
  static constexpr std::string_view digits = "012";
  LANEWISE_DEVICE static unsigned run(unsigned role, auto at) {
    if (role == 2) return at.template load_both<guard::acquire>(at.y, at.x);
    const unsigned seen = role == 1 ? at.load(at.x) : 0;
    at.template publish<guard::release>(role == 1 ? at.y : at.x, 1);
    return seen;
  }
};

/// Between the sender and the receiver, a third role adds 2 to the flag, or overwrites a 1 with 3.
template <bool Adds>
struct release_sequence {
  static constexpr std::string_view digits = "002";
  LANEWISE_DEVICE static unsigned run(unsigned role, auto at) {
    if (role == 0) return at.template send<guard::release>();
    if (role == 2) return at.template load_both<guard::acquire>(at.y, at.x);
    if constexpr (Adds) {
      at.add(at.y, 2);
    } else if (at.load(at.y) == 1) {
      at.store(at.y, 3);
    }
    return 0;
  }
};

/// Words are this far apart, so that no two share a cache line.
inline constexpr unsigned word_stride = 64;

/// Runs copies of a program. At block scope its roles are waves of one block, and at device scope they are blocks.
template <class Program, memory_scope Scope>
__global__ void run_copies(unsigned* memory, unsigned* loaded, unsigned roles) {
  const unsigned width = Scope == memory_scope::block ? blockDim.x / roles : blockDim.x;
  const unsigned thread = (blockIdx.x * blockDim.x) + threadIdx.x;
  if (thread % width != 0) return;
  unsigned* const x = memory + (std::size_t{thread / width / roles} * 2 * word_stride);
  loaded[thread / width] = Program::run(thread / width % roles, words<Scope>{x, x + word_stride});
}

struct test {
  std::string_view name;
  std::string_view digits;  ///< For each role, how many it returns.
  void (*in_block)(unsigned*, unsigned*, unsigned);
  void (*across_blocks)(unsigned*, unsigned*, unsigned);
  outcomes allowed;
  outcomes beyond_simulator;  ///< Hardware may show these too.

  [[nodiscard]] unsigned roles() const { return static_cast<unsigned>(digits.size()); }

  /// `memory` holds 2 * word_stride zeros for each copy, and `loaded` a word for each role of each copy.
  void launch(memory_scope scope, unsigned copies, unsigned wave_size, unsigned* memory, unsigned* loaded) const {
    if (scope == memory_scope::block) {
      hipLaunchKernelGGL(in_block, copies, roles() * wave_size, 0, nullptr, memory, loaded, roles());
    } else {
      hipLaunchKernelGGL(across_blocks, copies * roles(), 1, 0, nullptr, memory, loaded, roles());
    }
  }

  [[nodiscard]] std::string outcome(const unsigned* loaded) const {
    std::string all;
    for (const char count : digits) {
      const std::string padded = std::to_string(100 + *loaded++);
      all += padded.substr(padded.size() - static_cast<std::size_t>(count - '0'));
    }
    return all;
  }
};

template <class Program>
test make(std::string_view name, const outcomes& allowed, const outcomes& beyond_simulator = {}) {
  return {name,    Program::digits, run_copies<Program, memory_scope::block>, run_copies<Program, memory_scope::device>,
          allowed, beyond_simulator};
}

inline std::vector<test> all_tests() {
  const outcomes any{"00", "01", "10", "11"};
  const outcomes data_with_flag{"00", "01", "11"};
  return {
      make<message_passing<guard::none>>("message_passing_relaxed", any),
      make<message_passing<guard::release>>("message_passing_release_only", any),
      make<message_passing<guard::acquire>>("message_passing_acquire_only", any),
      make<message_passing<guard::release_acquire>>("message_passing_release_acquire", data_with_flag),
      make<message_passing<guard::fences>>("message_passing_fences", data_with_flag),
      make<store_buffering<guard::release_acquire>>("store_buffering_release_acquire", any),
      make<store_buffering<guard::fences>>("store_buffering_fences", any),
      make<store_buffering<guard::sequential_fences>>("store_buffering_threadfence", {"01", "10", "11"}),
      make<load_buffering>("load_buffering", {"00", "01", "10"}, {"11"}),
      make<two_reads_of_one_word>("coherence_of_reads", {"00", "01", "02", "11", "12", "22"}),
      make<read_after_own_write>("coherence_with_own_write", {"11", "12", "22"}),
      make<read_passed_on>("coherence_through_release", {"000", "001", "010", "011", "100", "101", "111"}),
      make<release_sequence<true>>("release_sequence_continued", {"00", "01", "11", "20", "21", "31"}),
      make<release_sequence<false>>("release_sequence_ended", {"00", "01", "11", "30", "31"}),
  };
}

}  // namespace lanewise::litmus
