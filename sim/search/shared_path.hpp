#pragma once

// lanewise-run starts a process for each execution. They share the search's path through a file, which outlives a
// crash.

#include <memory>
#include <string>

#include "search/search_path.hpp"

namespace lanewise::sim::detail {

/// The environment variable that names the file.
inline constexpr const char* search_variable = "LANEWISE_SEARCH";

std::shared_ptr<search_path> create_shared_path(const std::string& file, const search_options& chosen);

/// Throws std::invalid_argument.
std::shared_ptr<search_path> open_shared_path(const std::string& file);

}  // namespace lanewise::sim::detail
