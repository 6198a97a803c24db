#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

namespace lanewise::sim::detail {

/// Reads each source file once.
class source_lines {
 public:
  /// The file's lines without their endings, and cut short if they are long. None if it cannot be read.
  std::span<const std::string> of(const std::string& path);

 private:
  std::map<std::string, std::vector<std::string>> files_;
};

}  // namespace lanewise::sim::detail
