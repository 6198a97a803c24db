#include "ptx_escapes.hpp"

#include <cctype>
#include <set>
#include <sstream>

namespace lanewise::tools {
namespace {

constexpr std::size_t none = std::string::npos;

/// Those that begin a message, as in `FILE:12:3: error`, which may be in colour.
std::set<std::string> named_files(const std::string& messages) {
  std::set<std::string> files;
  std::istringstream lines(messages);
  for (std::string line; std::getline(lines, line);) {
    while (line.starts_with('\33') && line.find('m') != none) line.erase(0, line.find('m') + 1);
    std::error_code absent;
    if (line.resize(std::min(line.find(':'), line.size())); std::filesystem::is_regular_file(line, absent))
      files.insert(line);
  }
  return files;
}

/// Where the string literals from `at` on end, with the space and the comments round them.
std::size_t skip_literals(const std::string& source, std::size_t at) {
  while ((at = source.find_first_not_of(" \t\r\n\\", at)) != none) {
    if (source.compare(at, 2, "//") == 0) {
      at = source.find('\n', at);
    } else if (source[at] == '"') {
      for (++at; at < source.size() && source[at] != '"'; ++at) at += source[at] == '\\' ? 1U : 0U;
      ++at;
    } else {
      break;
    }
  }
  return at;
}

/// One letter and a digit, as in `%r1`, is an operand with a modifier.
std::string with_escapes(const std::string& text) {
  const auto is_letter = [&](std::size_t at) {
    return at < text.size() && std::isalpha(static_cast<unsigned char>(text[at])) != 0;
  };
  std::string escaped;
  for (std::size_t at = 0; at < text.size(); ++at) {
    escaped += text[at];
    if (text.compare(at, 2, "%%") == 0) {
      escaped += text[++at];
    } else if (text[at] == '%' && is_letter(at + 1) && is_letter(at + 2)) {
      escaped += '%';
    }
  }
  return escaped;
}

std::string mended(std::string source) {
  for (std::size_t at = source.find("asm"); at != none; at = source.find("asm", at + 1)) {
    // Only `volatile`, in any spelling, may come before the bracket.
    const std::size_t open = source.find_first_not_of("_volatile \t\r\n\\", at + 3);
    if (open == none || source[open] != '(') continue;
    const std::size_t end = skip_literals(source, open + 1);
    if (end != none && source[end] == ':')
      source.replace(open, end - open, with_escapes(source.substr(open, end - open)));
  }
  return source;
}

}  // namespace

command mend_ptx_escapes(const std::string& messages, const scratch_folder& scratch) {
  command flags;
  if (messages.find("invalid % escape in inline assembly") == none) return flags;
  for (const std::string& file : named_files(messages)) {
    const std::filesystem::path copy = scratch / ("mended" + std::to_string(flags.size()));
    write_file(copy, mended(read_file(file)));
    append(flags, {"-Xclang", "-remap-file", "-Xclang", file + ";" + copy.string()});
  }
  return flags;
}

}  // namespace lanewise::tools
