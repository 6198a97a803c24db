#pragma once

#include <cstddef>
#include <vector>

#include "events/events.hpp"

namespace lanewise::sim::detail {

struct variable;

/// Adds up the `__shared__` variables that a kernel touches. A host compiler does not say which ones a kernel has.
class shared_tally {
 public:
  /// Counts the variable of an access to static shared memory, and returns the total so far.
  std::size_t add(const access_event& access);

 private:
  std::vector<const variable*> counted_;
  std::size_t bytes_ = 0;
};

}  // namespace lanewise::sim::detail
