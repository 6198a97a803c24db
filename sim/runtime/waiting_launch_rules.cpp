// When a launch that waits for the host goes on.

#include <utility>

#include "runtime/device.hpp"

namespace lanewise::sim::detail {
namespace {

/// The host's stores are not all seen, so now and then the launch looks for itself.
constexpr std::uint64_t polls_per_look = 1024;

/// A host that polls for this long and stores nothing is taken to be waiting for the launch in turn.
constexpr std::chrono::seconds patience{5};

}  // namespace

void device::let_launch_wait(std::function<bool(bool)> resume) {
  waiting_ = {.resume = std::move(resume), .mark = latest_work_};
}

void device::resume_waiting_launch(bool may_wait) {
  std::optional<waiting_launch> launch = std::exchange(waiting_, std::nullopt);
  if (!launch) return;
  if (!launch->resume(may_wait)) {
    waiting_ = std::move(launch);
    return;
  }
  for (const std::function<void()>& work : launch->backlog) work();
}

bool device::poll_waiting_launch() {
  if (!waiting_) return false;
  const auto now = std::chrono::steady_clock::now();
  if (waiting_->polls == 0) waiting_->first_poll = now;
  const bool may_wait = now - waiting_->first_poll < patience;
  if (waiting_->polls++ % polls_per_look == 0 || !may_wait) resume_waiting_launch(may_wait);
  return waiting_.has_value();
}

void device::hold_back(later_work work, const ihipStream_t& stream) {
  waiting_->backlog.emplace_back([this, run = std::move(work.run), queue = stream.id, id = stream.device] {
    peers.running = id;
    if (const hipError_t error = run(queue); error != hipSuccess) kernel_error = error;
  });
}

}  // namespace lanewise::sim::detail
