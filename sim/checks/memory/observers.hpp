#pragma once

#include <memory>

#include "events/events.hpp"

namespace lanewise::sim::detail {

/// Finds use-after-free.
std::unique_ptr<observer> make_lifetime_observer(finding_sink& sink);
/// Finds out-of-bounds.
std::unique_ptr<observer> make_bounds_observer(finding_sink& sink);
/// Finds host-pointer and device-pointer.
std::unique_ptr<observer> make_pointer_observer(finding_sink& sink);
/// Finds misaligned.
std::unique_ptr<observer> make_alignment_observer(finding_sink& sink);
/// Finds uninitialized-read.
std::unique_ptr<observer> make_unwritten_observer(finding_sink& sink);

}  // namespace lanewise::sim::detail
