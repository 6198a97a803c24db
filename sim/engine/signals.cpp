#include "engine/signals.hpp"

#include <fmt/format.h>
#include <pthread.h>
#include <ucontext.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "debuginfo/names.hpp"
#include "debuginfo/symbols.hpp"
#include "engine/diagnosis.hpp"
#include "engine/hang_diagnosis.hpp"
#include "engine/lane_call.hpp"
#include "engine/segments.hpp"
#include "events/unwinding.hpp"

namespace lanewise::sim::detail {
namespace {

using signal_action = struct sigaction;

std::array<signal_action, NSIG> previous_actions;
std::atomic<const worker*> running_worker = nullptr;
std::atomic<bool> interrupt_pending = false;
void (*flush_findings)() = nullptr;

std::uintptr_t interrupted_pc(const void* machine) {
  const mcontext_t& registers = static_cast<const ucontext_t*>(machine)->uc_mcontext;
  return static_cast<std::uintptr_t>(registers.gregs[REG_RIP]);
}

/// Takes over from a lane that a signal has interrupted in its own code.
lane* seize_lane(const void* machine) {
  lane* const self = std::exchange(this_thread.running, nullptr);
  if (self == nullptr) return nullptr;
  // The lane may be inside the C library, where hooks do not follow it. A wild jump leaves nothing to unwind from.
  const std::uintptr_t pc = interrupted_pc(machine);
  const call_chain callers =
      find_segment(pc) ? unwind_to(reinterpret_cast<const void*>(pc)).callers : self->path.callers();
  self->site = {callers, pc + 1};  // Sites are return addresses, which point just past their instruction.
  return self;
}

std::string describe_side(const finding_side& side, const launch_info& launch) {
  const thread_id& id = *side.thread;
  const std::vector<source_frame> frames = user_frames(side.stack);
  return fmt::format("block {}, thread {} (wave {}, lane {}) {}{}", index_name(id.block, launch.grid),
                     index_name(id.thread, launch.block), id.wave, id.lane, side.action,
                     frames.empty() ? "" : fmt::format(" at {}:{}", frames.front().file, frames.front().line));
}

[[noreturn]] void die_by(int signal) {
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(std::raise(signal));
  std::_Exit(128 + signal);
}

void say_last_words(const std::string& words) {
  if (flush_findings != nullptr) flush_findings();
  static_cast<void>(std::fflush(stdout));
  fmt::print(stderr, "lanewise: {}\n", words);
}

[[noreturn]] void reject_address(lane& self, std::uintptr_t address) {
  if (this_worker->current_block().has_stack_at(address)) overflow_stack(self);
  self.owner->launch().findings().report({.kind = finding_kind::out_of_bounds,
                                          .message = fmt::format("address {:#x}", address),
                                          .sides = {side_of(self, "access")},
                                          .cause = "nothing is mapped there, or it is read-only"});
  self.owner->stop_launch(self, hipErrorIllegalAddress);
}

void on_crash(int signal, siginfo_t* details, void* machine) {
  if (lane* const self = seize_lane(machine)) {
    if (signal == SIGSEGV || signal == SIGBUS)
      reject_address(*self, reinterpret_cast<std::uintptr_t>(details->si_addr));
    const std::string_view action = signal == SIGFPE ? "divides by zero" : "aborts";
    say_last_words(fmt::format("SIG{} in kernel {}: {}", sigabbrev_np(signal), short_name(self->block->launch->kernel),
                               describe_side(side_of(*self, std::string{action}), *self->block->launch)));
  }
  // The previous handler gets the signal: a fault happens again on return, and any other is sent again.
  sigaction(signal, &previous_actions.at(static_cast<std::size_t>(signal)), nullptr);
  if (details->si_code <= 0) static_cast<void>(std::raise(signal));
}

void on_interrupt(int /*signal*/, siginfo_t* /*details*/, void* machine) {
  const worker* const holder = running_worker;
  if (holder == nullptr) die_by(SIGINT);
  if (seize_lane(machine) != nullptr) die_of_interrupt(this_worker->launch());
  interrupt_pending = true;
  // A lane in a loop without hooks would never come to look.
  if (holder != this_worker) pthread_kill(holder->thread(), SIGINT);
}

void handle(int signal, void (*handler)(int, siginfo_t*, void*)) {
  signal_action action{};
  action.sa_sigaction = handler;
  // A handler that ends the launch never returns, so it must not block its signal.
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
  sigaction(signal, &action, &previous_actions.at(static_cast<std::size_t>(signal)));
}

bool install_handlers() {
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) handle(signal, on_crash);
  signal_action current{};
  sigaction(SIGINT, nullptr, &current);
  if (current.sa_handler == SIG_DFL) handle(SIGINT, on_interrupt);
  return true;
}

}  // namespace

void catch_crashes_on_this_thread() {
  [[maybe_unused]] static const bool installed = install_handlers();
  const fiber_stack stack = stack_range(1).open(0);
  const stack_t alternate{.ss_sp = reinterpret_cast<void*>(stack.bottom), .ss_flags = 0, .ss_size = stack.size};
  sigaltstack(&alternate, nullptr);
}

void note_running_worker(const worker* holder) {
  running_worker = holder;
  if (holder == nullptr && interrupted()) die_by(SIGINT);
}

bool interrupted() { return interrupt_pending.load(std::memory_order_relaxed); }

void die_of_interrupt(const block_dispatcher& launch) {
  static_cast<void>(std::signal(SIGINT, SIG_IGN));  // The handler may be passing the signal on to this thread.
  std::string words = fmt::format("interrupted in kernel {}, with {} of {} blocks yet to start",
                                  short_name(launch.info().kernel), launch.unstarted(), launch.info().blocks);
  for (const finding_side& side : locate_waves(launch)) words += "\n  " + describe_side(side, launch.info());
  say_last_words(words);
  die_by(SIGINT);
}

void before_dying_call(void (*flush)()) { flush_findings = flush; }

}  // namespace lanewise::sim::detail
