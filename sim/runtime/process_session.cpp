// The session of a program that opens no scope: how LANEWISE_OPTIONS starts it, and how the process's end finishes it.

#include <fmt/format.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <string>

#include "engine/segments.hpp"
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

/// Lets programs that run side by side, as tests do, share their options: `%p` stands for the process's number, and a
/// folder gets a file for each process.
void make_own(std::string& report, std::string_view extension) {
  const std::string process = std::to_string(getpid());
  for (std::size_t at = 0; (at = report.find("%p", at)) != std::string::npos;) report.replace(at, 2, process);
  if (std::error_code absent; std::filesystem::is_directory(report, absent))
    report = std::filesystem::path(report) / fmt::format("{}.{}.{}", program_invocation_short_name, process, extension);
}

session* process_session = nullptr;

void finish_process() {
  if (this_worker != nullptr) return;  // A kernel has called exit.
  const device_lock gpu;
  process_session->note_ending();
  gpu->finish_waiting_launch();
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
    options chosen = environment_options();
    make_own(chosen.json, "json");
    make_own(chosen.sarif, "sarif");
    make_own(chosen.html, "html");
    process_session = open_session(chosen, true).release();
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

void device::require_gpu(gpu_model compiled) {
  const lanewise::detail::gpu_description& wanted = lanewise::detail::describe(compiled);
  if (is_gpu_required_ || !sessions_.empty()) {
    const auto& other = sessions_.empty() ? lanewise::detail::describe(*compiled_gpu_) : current().gpu();
    if (other.family != wanted.family)
      refuse_to_start(
          fmt::format("one part of the program was built for {}, and another for {}", other.name, wanted.name));
    if (is_gpu_required_ && other.number > wanted.number) return;
  }
  compiled_gpu_ = compiled;
  is_gpu_required_ = true;
}

void device::declare_target(target compiled) {
  require_gpu(lanewise::detail::model_of(compiled));
  current();
}

void lanewise_require_gpu(gpu_model compiled) noexcept {
  const device_lock gpu;
  gpu->require_gpu(compiled);
}

void lanewise_prefer_gpu(gpu_model compiled) noexcept {
  const device_lock gpu;
  gpu->prefer_gpu(compiled);
}

bool start_simulator() noexcept {
  const device_lock gpu;
  // A shared library starts before the program, whose sources have yet to say what they require.
  const bool is_in_program = find_segment(reinterpret_cast<std::uintptr_t>(__builtin_return_address(0)))->module ==
                             find_segment(getauxval(AT_PHDR))->module;
  if (is_in_program || gpu->is_gpu_required()) gpu->current();
  return true;
}

}  // namespace lanewise::sim::detail
