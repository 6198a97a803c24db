#include "engine/fingerprint.hpp"

#include <unwind.h>

#include <array>

namespace lanewise::sim::detail {
namespace {

// The DWARF numbers of the registers that a call preserves on x86-64.
constexpr std::array preserved_registers{3, 6, 12, 13, 14, 15};

struct caller_search {
  std::uintptr_t pc;
  std::uintptr_t stack_top;
  std::optional<std::uint64_t> hash;
};

_Unwind_Reason_Code visit_frame(_Unwind_Context* frame, void* state) {
  caller_search& search = *static_cast<caller_search*>(state);
  if (_Unwind_GetIP(frame) != search.pc) return _URC_NO_REASON;
  const std::uintptr_t stack_pointer = _Unwind_GetCFA(frame);
  std::uint64_t hash = mix(fingerprint_memory(stack_pointer, search.stack_top - stack_pointer), search.pc);
  for (const int number : preserved_registers) hash = mix(hash, _Unwind_GetGR(frame, number));
  search.hash = hash;
  return _URC_END_OF_STACK;
}

}  // namespace

// Its own loop, since stacks hold AddressSanitizer's red zones and a library's reads would be checked.
[[gnu::no_sanitize_address]] std::uint64_t fingerprint_memory(std::uintptr_t address, std::size_t size) {
  std::uint64_t hash = mix(0, address);
  const std::uintptr_t end = address + size;
  for (; address < end && address % sizeof hash != 0; ++address) {
    hash = mix(hash, *reinterpret_cast<const std::uint8_t*>(address));
  }
  for (; end - address >= sizeof hash; address += sizeof hash)
    hash = mix(hash, *reinterpret_cast<const std::uint64_t*>(address));
  for (; address < end; ++address) hash = mix(hash, *reinterpret_cast<const std::uint8_t*>(address));
  return hash;
}

std::optional<std::uint64_t> fingerprint_caller(std::uintptr_t pc, std::uintptr_t stack_top) {
  caller_search search{pc, stack_top, std::nullopt};
  _Unwind_Backtrace(visit_frame, &search);
  return search.hash;
}

}  // namespace lanewise::sim::detail
