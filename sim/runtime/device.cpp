#include "runtime/device.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "events/unwinding.hpp"

namespace lanewise::sim::detail {
namespace {

using lanewise::detail::describe;

/// NVIDIA's GPUs run the code of older ones. A target stands for its whole family.
bool can_run(gpu_model gpu, gpu_model compiled) {
  const target family = describe(compiled).family;
  if (describe(gpu).family != family) return false;
  return gpu == compiled || gpu == lanewise::detail::model_of(family) ||
         (family == target::sm_90 && describe(gpu).number > describe(compiled).number);
}

}  // namespace

session& device::current() {
  if (sessions_.empty()) open_process_session();
  return *sessions_.back();
}

gpu_model device::choose_gpu(const options& chosen) const {
  const gpu_model named = gpu_of(chosen);
  if (!compiled_gpu_) return named;
  const lanewise::detail::gpu_description& compiled = lanewise::detail::describe(*compiled_gpu_);
  if (!chosen.gpu && chosen.target.value_or(compiled.family) == compiled.family) return compiled.id;
  if (can_run(named, compiled.id)) return named;
  throw std::invalid_argument(fmt::format("the program was built for {}, and cannot run as {}", compiled.name,
                                          lanewise::detail::describe(named).name));
}

std::unique_ptr<session> device::open_session(const options& chosen, bool prints) {
  finish_waiting_launch();
  std::shared_ptr<search_path> search = std::exchange(next_search, nullptr);
  options resolved = resolve_replay(chosen);
  if (resolved.schedule == schedule::exhaustive && resolved.replay.empty() && !search)
    throw std::invalid_argument("the schedule exhaustive runs a program many times; use lanewise-run or sim::explore");
  resolved.gpu = choose_gpu(resolved);
  resolved.target = lanewise::detail::describe(*resolved.gpu).family;
  if (resolved.devices == 0 || resolved.devices > max_devices)
    throw std::invalid_argument(
        fmt::format("there can be from 1 to {} devices, not {}", max_devices, resolved.devices));
  if (resolved.resident && (resolved.resident == 0U || resolved.resident > max_resident)) {
    throw std::invalid_argument(
        fmt::format("from 1 to {} blocks can be resident, not {}", max_resident, *resolved.resident));
  }
  auto opened = std::make_unique<session>(resolved, prints, std::move(search));
  if (!sessions_.empty()) sessions_.back()->make_way();
  sessions_.push_back(opened.get());
  opened->activate(memory, peers, marked_buffers);
  kernel_error = hipSuccess;
  return opened;
}

void device::close_session(session& ending) {
  finish_waiting_launch();
  ending.report_leaks(memory);
  ending.finish();
  ending.deactivate();
  std::erase(sessions_, &ending);
  if (!sessions_.empty()) sessions_.back()->activate(memory, peers, marked_buffers);
  kernel_error = hipSuccess;
}

call_site observed_site(device& gpu, const void* return_address) {
  return gpu.events().observed() || gpu.current().chosen().leak_check
             ? unwind_to(return_address)
             : call_site{.pc = reinterpret_cast<std::uintptr_t>(return_address)};
}

}  // namespace lanewise::sim::detail
