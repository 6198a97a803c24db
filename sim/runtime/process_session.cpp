// The session of a program that opens no scope: how LANEWISE_OPTIONS starts it, and how the process's end finishes it.

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "engine/signals.hpp"
#include "engine/worker.hpp"
#include "report/timeline/page_file.hpp"
#include "runtime/device.hpp"
#include "search/shared_path.hpp"

namespace lanewise::sim::detail {
namespace {

constexpr int exit_on_finding = 66;
constexpr int exit_on_bad_options = 125;

[[noreturn]] void refuse_to_start(std::string_view reason) {
  fmt::print(stderr, "lanewise: {}\n", reason);
  std::_Exit(exit_on_bad_options);
}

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

void device::open_process_session() {
  try {
    if (const char* const file = std::getenv(search_variable)) next_search = open_shared_path(file);
    process_session = open_session(environment_options(), true).release();
  } catch (const std::invalid_argument& error) {
    refuse_to_start(fmt::format("LANEWISE_OPTIONS: {}", error.what()));
  }
  if (!process_session->chosen().leak_check) static_cast<void>(std::atexit(finish_process));
  before_dying_call(finish_dying_process);
  const options& chosen = process_session->chosen();
  if (chosen.html.empty() && chosen.json.empty() && chosen.sarif.empty()) return;
  before_host_aborts([] {
    if (this_thread.in_simulator) return;
    const device_lock gpu;
    finish_dying_process();
  });
}

void device::declare_target(target compiled) {
  if (!compiled_target_) compiled_target_ = compiled;
  if (const target running = *current().chosen().target; running != compiled) {
    refuse_to_start(fmt::format("one part of the program was built for {}, and another for {}",
                                lanewise::detail::describe(running).name, lanewise::detail::describe(compiled).name));
  }
}

bool declare_compiled_target(target compiled) noexcept {
  device_lock {
  } -> declare_target(compiled);
  return true;
}

}  // namespace lanewise::sim::detail
