#pragma once

#include <cstdint>
#include <vector>

namespace lanewise::sim::detail {

/// A chain of return addresses, interned for the life of the process: equal chains have equal, small numbers.
// NOLINTNEXTLINE(performance-enum-size): most values have no name.
enum class call_chain : std::uint32_t { empty };

/// `chain` with one more call at its inner end.
call_chain extend(call_chain chain, std::uintptr_t return_address);

/// The chain's return addresses, innermost first.
std::vector<std::uintptr_t> return_addresses(call_chain chain);

/// The first of those.
std::uintptr_t innermost_address(call_chain chain);

/// Where something happened.
struct call_site {
  call_chain callers = call_chain::empty;  ///< Empty on the host, and in code built without hooks.
  std::uintptr_t pc = 0;                   ///< A return address in the function where it happened.

  friend bool operator==(const call_site&, const call_site&) = default;
};

/// Packs a site into 32 bits.
inline call_chain chain_of(call_site site) { return extend(site.callers, site.pc); }

inline std::vector<std::uintptr_t> return_addresses(call_site site) { return return_addresses(chain_of(site)); }

}  // namespace lanewise::sim::detail
