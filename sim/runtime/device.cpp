#include "runtime/device.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <stdexcept>

#include "events/unwinding.hpp"
#include "execution/segments.hpp"
#include "execution/signals.hpp"
#include "execution/worker.hpp"
#include "search/shared_path.hpp"
#include "timeline/page_file.hpp"

namespace lanewise::sim::detail {
namespace {

constexpr int exit_on_finding = 66;
constexpr int exit_on_bad_options = 125;

/// A callback runs under the lock, and its accesses take it again.
constinit std::recursive_mutex device_mutex;

[[noreturn]] void refuse_to_start(std::string_view reason) {
  fmt::print(stderr, "lanewise: {}\n", reason);
  std::_Exit(exit_on_bad_options);
}

std::string_view name(target gpu) { return lanewise::detail::describe(gpu).name; }

session* process_session = nullptr;

void finish_process() {
  if (this_worker != nullptr) return;  // A kernel has called exit.
  const device_lock gpu;
  process_session->report_leaks(gpu->memory);
  process_session->finish();
  const reporter& verdict = process_session->reporter();
  if (!verdict.has_errors() && !verdict.refuses_kernel_filter()) return;
  static_cast<void>(std::fflush(nullptr));
  std::_Exit(verdict.has_errors() ? exit_on_finding : exit_on_bad_options);
}

void finish_dying_process() {
  process_session->reporter().cut_short("the program crashed or was interrupted");
  process_session->finish();
}

/// This runs after the destructors of all static objects, which may free memory.
[[gnu::destructor]] void finish_leak_check() {
  if (process_session != nullptr && process_session->chosen().leak_check) finish_process();
}

}  // namespace

device& locked_device() {
  static auto* const instance = new device;
  return *instance;
}

device_lock::device_lock() : outermost_(!this_thread.in_simulator) {
  if (this_thread.running != nullptr) {
    fmt::print(stderr, "lanewise: a kernel called a host function of HIP\n");
    std::abort();
  }
  this_thread.in_simulator = true;
  if (outermost_) device_mutex.lock();
}

device_lock::~device_lock() {
  if (!outermost_) return;
  device_mutex.unlock();
  this_thread.in_simulator = false;
}

session& device::current() {
  if (sessions_.empty()) open_process_session();
  return *sessions_.back();
}

void device::open_process_session() {
  try {
    if (const char* const file = std::getenv(search_variable)) next_search = open_shared_path(file);
    process_session = open_session(environment_options(), true).release();
  } catch (const std::invalid_argument& error) {
    refuse_to_start(fmt::format("LANEWISE_OPTIONS: {}", error.what()));
  }
  if (!process_session->chosen().leak_check) static_cast<void>(std::atexit(finish_process));
  before_dying_call(finish_dying_process);
  if (process_session->chosen().html.empty() && process_session->chosen().json.empty()) return;
  before_host_aborts([] {
    if (this_thread.in_simulator) return;
    const device_lock gpu;
    finish_dying_process();
  });
}

std::unique_ptr<session> device::open_session(const options& chosen, bool prints) {
  std::shared_ptr<search_path> search = std::exchange(next_search, nullptr);
  options resolved = resolve_replay(chosen);
  if (resolved.schedule == schedule::exhaustive && resolved.replay.empty() && !search)
    throw std::invalid_argument("the schedule exhaustive runs a program many times; use lanewise-run or sim::explore");
  if (!resolved.target) resolved.target = compiled_target_.value_or(target::gfx90a);
  if (compiled_target_ && resolved.target != compiled_target_) {
    throw std::invalid_argument(fmt::format("the program was built for {}, and cannot run as {}",
                                            name(*compiled_target_), name(*resolved.target)));
  }
  if (resolved.resident && (resolved.resident == 0U || resolved.resident > max_resident)) {
    throw std::invalid_argument(
        fmt::format("from 1 to {} blocks can be resident, not {}", max_resident, *resolved.resident));
  }
  auto opened = std::make_unique<session>(resolved, prints, std::move(search));
  if (!sessions_.empty()) sessions_.back()->make_way();
  sessions_.push_back(opened.get());
  opened->activate(memory);
  kernel_error = hipSuccess;
  return opened;
}

void device::close_session(session& ending) {
  ending.report_leaks(memory);
  ending.finish();
  ending.deactivate();
  std::erase(sessions_, &ending);
  if (!sessions_.empty()) sessions_.back()->activate(memory);
  kernel_error = hipSuccess;
}

void device::declare_target(target compiled) {
  if (!compiled_target_) compiled_target_ = compiled;
  if (const target running = *current().chosen().target; running != compiled) {
    refuse_to_start(
        fmt::format("one part of the program was built for {}, and another for {}", name(running), name(compiled)));
  }
}

bool declare_compiled_target(target compiled) noexcept {
  device_lock {
  } -> declare_target(compiled);
  return true;
}

place classify(std::uintptr_t address) {
  if (heap::contains(address)) return locked_device().memory.classify(address);
  if (this_worker != nullptr) {
    if (const std::optional<place> own = this_worker->classify(address)) return *own;
  }
  if (const std::optional<place> registered = locked_device().memory.find_registered(address, 1)) return *registered;
  return find_segment(address).value_or(place{});
}

call_site observed_site(device& gpu, const void* return_address) {
  return gpu.events().observed() || gpu.current().chosen().leak_check
             ? unwind_to(return_address)
             : call_site{.pc = reinterpret_cast<std::uintptr_t>(return_address)};
}

}  // namespace lanewise::sim::detail
