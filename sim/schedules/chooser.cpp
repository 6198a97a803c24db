#include "schedules/chooser.hpp"

#include <utility>

namespace lanewise::sim::detail {

chooser::chooser(std::uint64_t seed, std::optional<choice_list> script, bool records)
    : random_(seed), script_(std::move(script)) {
  if (records) recorded_.emplace();
}

std::uint64_t chooser::choose(std::uint64_t count) {
  if (count <= 1) return 0;
  // A remainder, since a distribution would differ between standard libraries, and tokens must not.
  std::uint64_t choice = 0;
  if (!script_) {
    choice = random_() % count;
  } else if (followed_ < script_->size()) {
    choice = (*script_)[followed_++] % count;
  }
  if (recorded_) recorded_->push_back(choice);
  return choice;
}

}  // namespace lanewise::sim::detail
