// What the device pass's code calls, beyond the functions of the simulator's headers.

#include <lanewise/sim/hip/address_spaces.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "debuginfo/describe.hpp"
#include "engine/address_space.hpp"
#include "engine/diagnosis.hpp"
#include "engine/lane_call.hpp"
#include "engine/load_batch.hpp"
#include "engine/wave.hpp"
#include "frontend/runtime/decode.hpp"
#include "runtime/admission.hpp"
#include "runtime/device.hpp"

namespace lanewise::sim::detail {
namespace {

static_assert(access_code::most_kernel_stamps <= stamps::capacity);
static_assert(access_code::window_count == lanewise_quiet_windows.size());

/// The program's `__constant__` variables.
struct constant_memory {
  std::uintptr_t begin = UINTPTR_MAX;
  std::uintptr_t end = 0;
  std::vector<std::pair<std::uintptr_t, std::size_t>>* variables = nullptr;

  [[nodiscard]] bool holds(std::uintptr_t address) const {
    return address < end && address >= begin &&
           std::ranges::any_of(
               *variables, [address](const auto& variable) { return address - variable.first < variable.second; });
  }
};
constinit constant_memory constants;

bool has_checks() { return locked_device().current().chosen().checks; }

/// Reports an access that has left its array. After an error the access does not happen.
void report_overrun(lane& self, severity level, std::string message, std::string cause) {
  self.owner->launch().findings().report({.kind = finding_kind::out_of_bounds,
                                          .severity = level,
                                          .message = std::exchange(message, {}),
                                          .sides = {side_of(self, "access")},
                                          .cause = std::exchange(cause, {})});
  if (level == severity::error) self.owner->stop_launch(self, hipErrorIllegalAddress);
}

[[gnu::noinline]] void reject_constant_write(std::uintptr_t address, std::size_t size, const void* caller) {
  const lane_call call(caller);
  if (!has_checks()) return;
  report_overrun(call.self(), severity::error, describe(address, size, classify(address)),
                 "a kernel may only read a __constant__ variable; make it __device__");
}

[[gnu::noinline]] void announce(const void* address, std::size_t size, std::uint32_t code, const void* caller,
                                postponed_read* postponed = nullptr) {
  if (size == 0) return;
  if ((code & access_code::writes) != 0 && constants.holds(reinterpret_cast<std::uintptr_t>(address)))
    reject_constant_write(reinterpret_cast<std::uintptr_t>(address), size, caller);
  memory_access access = decode_access(address, size, code);
  access.postponed = postponed;
  announce_access(access, caller);
}

[[gnu::always_inline]] inline lane& count_branch(std::uint32_t code) {
  lane& self = *this_thread.running;
  self.branches += (code & access_code::after_branch) != 0 ? 1 : 0;
  return self;
}

[[gnu::always_inline]] inline bool may_batch(std::uintptr_t address, std::uint32_t code) {
  return (code & access_code::may_batch) != 0 && (address & (access_code::alignment_of(code) - 1)) == 0;
}

[[gnu::always_inline]] inline bool extends_run(const lane& self, const void* address, std::uint32_t code,
                                               const void* caller) {
  const auto begin = reinterpret_cast<std::uintptr_t>(address);
  return may_batch(begin, code) &&
         batched_loads.batch.extend(reinterpret_cast<std::uintptr_t>(caller), begin, self.id.thread);
}

/// Returns whether a plain access has taken the short way to the checks.
template <access_kind Kind>
[[gnu::always_inline]] inline bool announce_again(const void* address, std::size_t size, std::uint32_t code,
                                                  const void* caller, postponed_read* postponed = nullptr) {
  const lane_call call(caller);
  memory_access access = decode_access(address, size, code);
  access.kind = Kind;
  access.postponed = postponed;
  return admit_again(call.self(), access);
}

[[gnu::noinline]] void load_unbatched(const void* address, std::size_t size, std::uint32_t code, const void* caller,
                                      postponed_read* postponed) {
  if (!announce_again<access_kind::read>(address, size, code, caller, postponed))
    announce(address, size, code, caller, postponed);
}

[[gnu::noinline]] void load_into_window(const void* address, std::size_t size, std::uint32_t code, const void* caller,
                                        postponed_read* postponed) {
  const auto begin = reinterpret_cast<std::uintptr_t>(address);
  load_batch::answer batching{};
  {
    // The batch allocates now and then, and the allocator may be the program's own, which has hooks.
    const lane_call call(caller);
    const lane& self = call.self();
    if (batched_loads->note(self.site.pc, begin, self.id.thread)) return;
    const bool is_quiet = (code & access_code::is_quiet) != 0;
    batching = batched_loads->note_anywhere(self.site.pc, begin, size, self.id.thread,
                                            is_quiet ? &lanewise_quiet_windows[access_code::window_of(code)] : nullptr);
    if (batching == load_batch::answer::noted) return;
  }
  load_unbatched(address, size, code, caller, postponed);
  if (batching != load_batch::answer::undecided) return;
  const lane_call call(caller);
  batched_loads->consider({.lane = &call.self(), .address = begin, .size = size, .place = classify(begin)});
}

[[gnu::always_inline]] inline void load_slowly(const void* address, std::size_t size, std::uint32_t code,
                                               const void* caller, postponed_read* postponed) {
  if (may_batch(reinterpret_cast<std::uintptr_t>(address), code) &&
      !batched_loads.batch.has_refused(reinterpret_cast<std::uintptr_t>(caller))) {
    load_into_window(address, size, code, caller, postponed);
  } else {
    load_unbatched(address, size, code, caller, postponed);
  }
}

/// The latest read of unwritten bytes by each instruction in each resident thread, until the thread uses them.
struct postponed_findings {
  std::map<std::tuple<const void*, unsigned, unsigned>, std::uint32_t> tickets;
  std::vector<finding> by_ticket;
  postponed_read latest;
};

postponed_findings& postponed() {
  static auto* const instance = new postponed_findings;
  return *instance;
}

[[gnu::noinline]] std::uint64_t load_and_postpone(const void* address, std::size_t size, std::uint32_t code,
                                                  const void* caller) {
  lane& self = *std::exchange(this_thread.running, nullptr);
  auto& [tickets, by_ticket, read] = postponed();
  this_thread.running = &self;
  load_slowly(address, size, code, caller, &read);
  if (read.unwritten == 0) return 0;
  const lane_call call(caller);
  const auto [entry, is_new] = tickets.try_emplace({caller, self.block->slot, self.id.thread}, by_ticket.size());
  (is_new ? by_ticket.emplace_back() : by_ticket[entry->second]) = std::move(read.found);
  return std::uint64_t{entry->second} << 32U | std::exchange(read.unwritten, 0);
}

}  // namespace

address_space space_of(const void* address) {
  const lane_call call(__builtin_return_address(0));
  const place where = classify(reinterpret_cast<std::uintptr_t>(address));
  if (is_shared(where)) return address_space::shared;
  if (where.region == region::lane_stack) return address_space::local;
  if (where.region == region::lane_constants) return address_space::arguments;
  return constants.holds(reinterpret_cast<std::uintptr_t>(address)) ? address_space::constant : address_space::global;
}

extern "C" {

void lanewise_register_constant(const void* variable, std::size_t size) {
  const auto address = reinterpret_cast<std::uintptr_t>(variable);
  if (constants.variables == nullptr) constants.variables = new std::vector<std::pair<std::uintptr_t, std::size_t>>;
  constants.variables->emplace_back(address, size);
  constants.begin = std::min(constants.begin, address);
  constants.end = std::max(constants.end, address + size);
}

void lanewise_load(const void* address, std::size_t size, std::uint32_t code) {
  if (!extends_run(count_branch(code), address, code, __builtin_return_address(0)))
    load_slowly(address, size, code, __builtin_return_address(0), nullptr);
}

/// Returns one bit for each byte that is unwritten, below a ticket for `lanewise_use_unwritten`.
std::uint64_t lanewise_load_for_later(const void* address, std::size_t size, std::uint32_t code) {
  if (extends_run(count_branch(code), address, code, __builtin_return_address(0))) return 0;
  return load_and_postpone(address, size, code, __builtin_return_address(0));
}

void lanewise_use_unwritten(std::uint64_t answer) {
  const lane_call call(__builtin_return_address(0));
  finding& found = postponed().by_ticket.at(answer >> 32U);
  if (found.count == 0) return;  // One read counts once, however often its value is used.
  call.self().owner->launch().findings().report(found);
  found.count = 0;
}

void lanewise_unwritten_local() {
  const lane_call call(__builtin_return_address(0));
  if (!has_checks()) return;
  call.self().owner->launch().findings().report(
      {.kind = finding_kind::uninitialized_read,
       .message = "a thread's own variable",
       .sides = {side_of(call.self(), "stores")},
       .cause = "the value that is stored here comes from a local variable or array that was never set"});
}

void lanewise_store(const void* address, std::size_t size, std::uint32_t code) {
  count_branch(code);
  if (!announce_again<access_kind::write>(address, size, code, __builtin_return_address(0)))
    announce(address, size, code, __builtin_return_address(0));
}

void lanewise_volatile_access(const void* address, std::size_t size, std::uint32_t code) {
  count_branch(code);
  announce(address, size, code, __builtin_return_address(0));
}

void lanewise_access_16_bytes_atomically(const atomic_access& access, bool writes, std::uint64_t* halves) {
  perform_wide_access(access, writes ? access_kind::write : access_kind::read, halves, __builtin_return_address(0));
}

void lanewise_note_branch() { ++this_thread.running->branches; }

void lanewise_bad_index(std::int64_t index, std::uint64_t length, std::uint32_t kind) {
  const lane_call call(__builtin_return_address(0));
  if (!has_checks()) return;
  constexpr std::array arrays{"a thread's own array", "a member", "a row"};
  constexpr std::array causes{"the access lands among the thread's other variables",
                              "the access lands outside the member, in its neighbour or in padding",
                              "the access lands in another row, or outside the array"};
  // Code that walks a whole array through its first row is wrong in C++, and works on every GPU.
  const bool is_row = static_cast<access_code::array_kind>(kind) == access_code::array_kind::row;
  report_overrun(call.self(), is_row ? severity::warning : severity::error,
                 fmt::format("index {} of {} of {} items", index, arrays.at(kind), length), causes.at(kind));
}

void lanewise_bad_local_access(std::int64_t offset, std::int64_t size, std::uint64_t bytes) {
  const lane_call call(__builtin_return_address(0));
  if (!has_checks()) return;
  report_overrun(
      call.self(), severity::error,
      fmt::format("bytes {}..{} of a thread's own variable of {}", offset, offset + size - 1, byte_count(bytes)),
      "the access lands among the thread's other variables");
}

[[noreturn]] void lanewise_fail_assertion(const char* condition, const char* /*file*/, unsigned /*line*/,
                                          const char* /*function*/) {
  const lane_call call(__builtin_return_address(0));
  reject(call.self(), finding_kind::bad_launch, "assert", fmt::format("the assertion `{}` is false", condition),
         hipErrorAssert);
}

void lanewise_preempt() {
  const lane_call call(__builtin_return_address(0));
  call.self().owner->charge(steps_per_preemption);
  call.self().owner->yield(call.self(), pause_reason::none);
}

void lanewise_reconverge() {
  if (coordinates.target == target::sm_90) return;  // The code was built for any target.
  const lane_call call(__builtin_return_address(0));
  lane& self = call.self();
  self.request.operation = wave_operation::reconverge;
  self.request.group = {};
  self.fiber.pause_for(self.owner->join(self));
}

std::uint32_t* lanewise_position(std::uint32_t words) {
  // The first use allocates, and the allocator may be the program's own.
  lane* const self = std::exchange(this_thread.running, nullptr);
  std::uint32_t* const start = self->path.stamps.claim(words);
  this_thread.running = self;
  return start;
}

std::uint32_t lanewise_begin_call(std::uint32_t* words) {
  const lane_call call(__builtin_return_address(0));
  lane& self = call.self();
  if (self.fiber.stack().top() - reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) > lane_stack_bytes)
    overflow_stack(self);
  self.path.stamps.begin_call(words);
  self.path.set_callers(chain_of(self.site));
  return static_cast<std::uint32_t>(self.site.callers);
}

void lanewise_end_call(std::uint32_t callers) { this_thread.running->path.set_callers(call_chain{callers}); }

}  // extern "C"

}  // namespace lanewise::sim::detail
