#include "properties/runner/corpus.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include "sim/base/plain_text.hpp"

namespace lanewise::properties {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view format_name = "lanewise-case";
constexpr std::string_view format_version = "1";
constexpr std::string_view extension = ".case";

recipe parse_case(std::istream& text) {
  std::string name;
  std::string version;
  std::string token;
  text >> name >> version >> token;
  if (plain_text::without_byte_order_mark(name) != format_name)
    throw std::invalid_argument(fmt::format("it does not begin with '{}'", format_name));
  if (version != format_version) {
    throw std::invalid_argument(
        fmt::format("it has version '{}'; this program reads version {}", version, format_version));
  }
  if (token.empty()) throw std::invalid_argument("it has no token");
  if (std::string more; text >> more) throw std::invalid_argument("it has more text after its token");
  return from_token(token);
}

/// macOS puts a "._" file of attributes beside each file in an archive, and Emacs a ".#" beside one that it edits.
bool is_case(const fs::path& file) {
  const std::string name = file.filename();
  return file.extension() == extension && !name.starts_with("._") && !name.starts_with(".#");
}

recipe load_case(const fs::path& file) {
  std::ifstream text(file);
  if (!text) throw std::system_error(errno, std::generic_category(), fmt::format("cannot read '{}'", file.string()));
  try {
    return parse_case(text);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(fmt::format("cannot use the saved case '{}': {}", file.string(), error.what()));
  }
}

}  // namespace

std::vector<recipe> load_corpus(const fs::path& folder) {
  std::error_code error;
  const fs::directory_iterator entries(folder, error);
  if (error && error != std::errc::no_such_file_or_directory) {
    throw std::system_error(error, fmt::format("cannot read the corpus '{}'", folder.string()));
  }
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : entries) {
    if (is_case(entry.path())) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  std::vector<recipe> cases;
  for (const fs::path& file : files) cases.push_back(load_case(file));
  return cases;
}

fs::path save_case(const fs::path& folder, const recipe& failing) {
  const std::string token = to_token(failing);
  std::string name = failing.property;
  std::ranges::replace(name, '/', '-');
  fs::path file = folder / fmt::format("{}-{:016x}{}", name, std::hash<std::string>{}(token), extension);
  const fs::path draft = fmt::format("{}.{}.part", file.string(), getpid());

  fs::create_directories(folder);
  std::ofstream text(draft);
  text << format_name << ' ' << format_version << '\n' << token << '\n';
  text.close();
  if (!text) throw std::system_error(errno, std::generic_category(), fmt::format("cannot write '{}'", draft.string()));
  fs::rename(draft, file);
  return file;
}

}  // namespace lanewise::properties
