#pragma once

#include <lanewise/sim/finding.hpp>

#include <exception>
#include <optional>
#include <string>
#include <utility>

#include "events/place.hpp"
#include "machine_code/code/architecture.hpp"

namespace lanewise::sim::machine_code {

/// An instruction of some wave of the block, which has a part in a fault.
struct earlier_step {
  const char* action;
  u64 address;
  std::optional<unsigned> wave{};  ///< Unset for the wave that faults.
};

/// Thrown by the running instruction. It becomes a finding, and ends the launch.
struct fault : std::exception {
  fault(finding_kind what, const char* doing, std::string subject, std::string why)
      : kind(what), action(doing), message(std::move(subject)), cause(std::move(why)) {}

  fault in_lane(unsigned which) && {
    lane = which;
    return std::move(*this);
  }

  fault after(earlier_step step) && {
    earlier = step;
    return std::move(*this);
  }

  fault about(const detail::allocation* memory) && {
    allocation = memory;
    return std::move(*this);
  }

  finding_kind kind;
  const char* action;
  std::string message;
  std::string cause;
  std::optional<unsigned> lane;  ///< Unset for the first that is active.
  std::optional<earlier_step> earlier;
  const detail::allocation* allocation = nullptr;
};

}  // namespace lanewise::sim::machine_code
