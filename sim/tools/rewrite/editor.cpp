#include "editor.hpp"

#include <algorithm>
#include <iomanip>
#include <numeric>
#include <sstream>
#include <utility>

#include "rewrite_error.hpp"

namespace lanewise::tools {
namespace {

/// "file:line" of the end of `text`, going by the preprocessor's line markers.
std::string location_after(std::string_view text) {
  std::string file = "<source>";
  std::size_t number = 1;
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line) && !lines.eof();) {
    ++number;
    if (!line.starts_with("# ")) continue;
    std::istringstream marker(line.substr(2));
    if (std::size_t marked = 0; marker >> marked >> std::quoted(file)) number = marked;
  }
  return file + ":" + std::to_string(number);
}

}  // namespace

editor::editor(std::string_view source) : source_(source), tokens_(tokenize(source)), partners_(tokens_.size()) {
  std::iota(partners_.begin(), partners_.end(), place{0});
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < tokens_.size(); ++at) {
    if (is_any(static_cast<place>(at), {"(", "[", "{"})) {
      open.push_back(at);
    } else if (!open.empty() && is_any(static_cast<place>(at), {")", "]", "}"})) {
      std::swap(partners_[at], partners_[open.back()]);
      open.pop_back();
    }
  }
}

token editor::token_at(place at) const {
  return at >= 0 && at < end() ? tokens_[static_cast<std::size_t>(at)] : token{};
}

std::size_t editor::offset(place at) const { return static_cast<std::size_t>(text(at).data() - source_.data()); }

bool editor::is_any(place at, std::initializer_list<std::string_view> wanted) const {
  return std::ranges::find(wanted, text(at)) != wanted.end();
}

bool editor::touches_next(place at) const {
  return at >= 0 && at + 1 < end() && offset(at) + text(at).size() == offset(at + 1);
}

place editor::partner(place at) const { return at >= 0 && at < end() ? partners_[static_cast<std::size_t>(at)] : at; }

place editor::next_sibling(place at) const { return partner(at) < at ? end() : std::min(partner(at) + 1, end()); }

std::string editor::spell(place first, place last) const {
  std::string spelling;
  for (place at = first; at < last; ++at) {
    if (text(at).find('\n') != std::string_view::npos) fail(at, "a literal of several lines is not supported here");
    spelling += text(at);
    if (at + 1 < last && !touches_next(at)) spelling += ' ';
  }
  return spelling;
}

void editor::replace(place at, std::string replacement) {
  replacement.append(static_cast<std::size_t>(std::ranges::count(text(at), '\n')), '\n');
  changes_[at].replacement = std::move(replacement);
}

void editor::erase(place first, place last) {
  // Blanks keep the columns of what follows.
  for (place at = first; at < last; ++at) replace(at, std::string(text(at).size(), ' '));
}

void editor::insert_before(place at, std::string_view addition) { changes_[at].before += addition; }

void editor::insert_after(place at, std::string_view addition) { changes_[at].after += addition; }

void editor::fail(place at, std::string_view message) const {
  throw rewrite_error(location_after(source_.substr(0, offset(at))).append(": error: ").append(message));
}

std::string editor::result() const {
  std::string output;
  std::size_t copied = 0;
  for (const auto& [at, edit] : changes_) {
    output.append(source_.substr(copied, offset(at) - copied)).append(edit.before);
    output.append(edit.replacement ? *edit.replacement : text(at)).append(edit.after);
    copied = offset(at) + text(at).size();
  }
  return output.append(source_.substr(copied));
}

}  // namespace lanewise::tools
