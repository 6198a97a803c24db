#include "runtime/device.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "events/unwinding.hpp"

namespace lanewise::sim::detail {
namespace {

std::string_view name(target gpu) { return lanewise::detail::describe(gpu).name; }

}  // namespace

session& device::current() {
  if (sessions_.empty()) open_process_session();
  return *sessions_.back();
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

call_site observed_site(device& gpu, const void* return_address) {
  return gpu.events().observed() || gpu.current().chosen().leak_check
             ? unwind_to(return_address)
             : call_site{.pc = reinterpret_cast<std::uintptr_t>(return_address)};
}

}  // namespace lanewise::sim::detail
