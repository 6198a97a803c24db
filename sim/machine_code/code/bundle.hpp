#pragma once

#include <string_view>
#include <vector>

namespace lanewise::sim::machine_code {

struct bundle_entry {
  std::string_view architecture;  ///< Such as "gfx942", without features.
  std::string_view file_bytes;
};

/// The code objects in a fat binary that clang has put in a program. Empty if `start` is anything else.
std::vector<bundle_entry> read_bundle(const char* start);

}  // namespace lanewise::sim::machine_code
