#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lanewise::sim::detail {

/// The names by which --kernel and suppressions know a kernel: as it is declared, as a report shortens it, with fewer
/// of its template arguments or none, and as its launch writes it, unless that is empty.
std::vector<std::string> kernel_names(std::string_view declared, std::string_view written = {});

}  // namespace lanewise::sim::detail
