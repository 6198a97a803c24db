#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

namespace lanewise::tools {

/// A file that another process is writing.
class growing_file {
 public:
  explicit growing_file(const std::filesystem::path& file) : stream_(file, std::ios::binary) {}

  std::string read_more() { return {std::istreambuf_iterator<char>(stream_), {}}; }

 private:
  std::ifstream stream_;
};

}  // namespace lanewise::tools
