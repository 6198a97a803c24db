#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace lanewise::tools {

/// These throw an error that names the file and the cause.
std::string read_file(const std::filesystem::path& file);
void write_file(const std::filesystem::path& file, std::string_view content);

/// The folder of the running program, through any links.
std::filesystem::path program_folder();

/// A private temporary folder, removed with this object.
class scratch_folder {
 public:
  scratch_folder();
  scratch_folder(const scratch_folder&) = delete;
  scratch_folder(scratch_folder&&) = delete;
  scratch_folder& operator=(const scratch_folder&) = delete;
  scratch_folder& operator=(scratch_folder&&) = delete;
  ~scratch_folder();

  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace lanewise::tools
