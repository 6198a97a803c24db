#pragma once

#include <lanewise/properties/suite.hpp>

#include <vector>

namespace lanewise::properties {

/// Every property linked into this program.
std::vector<property>& all_properties();

}  // namespace lanewise::properties
