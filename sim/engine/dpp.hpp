#pragma once

// AMD's data-parallel primitives, after the DPP_CTRL tables of the CDNA and RDNA instruction set manuals.

#include <lanewise/core/dpp.hpp>
#include <lanewise/core/target.hpp>

#include <optional>

namespace lanewise::sim::detail {

bool has_dpp_control(target gpu, unsigned control);

/// The lane that `lane` reads. Nothing if the masks leave `lane` unwritten, or its source is out of range.
std::optional<unsigned> dpp_source(lanewise::detail::dpp_move move, unsigned lane);

}  // namespace lanewise::sim::detail
