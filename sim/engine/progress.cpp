#include "engine/progress.hpp"

#include <algorithm>
#include <utility>

#include "engine/fingerprint.hpp"
#include "events/memory_model.hpp"

namespace lanewise::sim::detail {

bool poll_history::repeats(const poll& made) {
  last_ = made;
  if (made == anchor_) {
    since_anchor_ = 0;
    looping_ = true;
    return true;
  }
  if (++since_anchor_ > window_) {
    anchor_ = made;
    looping_ = false;
    since_anchor_ = 0;
    window_ = std::min<std::uint64_t>(2 * window_ + 1, 1024);
  }
  return false;
}

bool poll_history::outdated() const { return last_.address != 0 && peek(last_.address, last_.size) != last_.value; }

// A sum, so that the order in which waves ran does not matter.
void progress_monitor::note_memory(std::uintptr_t address, std::size_t size) {
  memory_state_ += fingerprint_memory(address, size);
}

void progress_monitor::note_state(std::optional<std::uint64_t> fingerprint) {
  if (!fingerprint || states_seen_.insert(*fingerprint).second) round_is_new_ = true;
}

bool progress_monitor::end_round() {
  ++round_;
  if (!idle()) {
    ++idle_rounds_;
    new_rounds_ = old_rounds_ = 0;
    states_seen_.clear();
    return false;
  }
  note_state(std::exchange(memory_state_, 0));
  if (states_seen_.size() > states_kept) states_seen_.clear();
  if (std::exchange(round_is_new_, false)) {
    ++new_rounds_;
    old_rounds_ = 0;
    return false;
  }
  // A lane may be going round a long loop again, with something new at its end.
  return ++old_rounds_ > new_rounds_ + repeats_until_stuck;
}

}  // namespace lanewise::sim::detail
