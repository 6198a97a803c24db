#pragma once

#include <filesystem>
#include <vector>

#include "properties/runner/recipe.hpp"

// The corpus is a folder of failing cases, one to a file, so that runs and version control can merge them.
namespace lanewise::properties {

/// In the order of their files' names; none if there is no such folder. Throws for a file that is not a saved case.
std::vector<recipe> load_corpus(const std::filesystem::path& folder);

/// Returns the case's file, which appears whole or not at all. Saving a case twice leaves one file.
std::filesystem::path save_case(const std::filesystem::path& folder, const recipe& failing);

}  // namespace lanewise::properties
