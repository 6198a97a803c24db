#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <concepts>
#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "plain_text.hpp"

namespace lanewise::plain_text {

/// How one kind of replay token writes its numbers and its list of choices. Users have stored both kinds.
struct token_codec {
  int base;                     ///< 10 or 16.
  bool abbreviates_zeros;       ///< As in "x3.z40.1", where "z40" is 40 zeros.
  std::string_view bad_number;  ///< The error for a word that is no number, with {} in its place.

  /// Throws std::invalid_argument.
  template <std::unsigned_integral Number = std::uint64_t>
  [[nodiscard]] Number parse_number(std::string_view text) const {
    Number number{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number, base);
    if (error != std::errc{} || end != text.end())
      throw std::invalid_argument(fmt::format(fmt::runtime(bad_number), text));
    return number;
  }

  [[nodiscard]] std::string format_number(std::uint64_t number) const {
    return base == 16 ? fmt::format("{:x}", number) : std::to_string(number);
  }

  /// `text` begins with "x". Throws std::invalid_argument.
  [[nodiscard]] std::vector<std::uint64_t> parse_choices(std::string_view text) const {
    constexpr std::size_t most = std::size_t{1} << 24U;  // A short token must not ask for all memory.
    std::vector<std::uint64_t> choices;
    for (const std::string_view word : split(text.substr(1), '.')) {
      if (abbreviates_zeros && word.starts_with('z')) {
        choices.resize(choices.size() + std::min(parse_number<std::size_t>(word.substr(1)), most + 1));
      } else {
        choices.push_back(parse_number(word));
      }
      if (abbreviates_zeros && choices.size() > most)
        throw std::invalid_argument(fmt::format("the replay token has over {} choices", most));
    }
    return choices;
  }

  [[nodiscard]] std::string format_choices(std::span<const std::uint64_t> choices) const {
    std::vector<std::string> words;
    for (auto next = choices.begin(); next != choices.end();) {
      const auto zeros = abbreviates_zeros ? std::find_if(next, choices.end(), std::identity()) - next : 0;
      words.push_back(zeros > 1 ? fmt::format("z{}", zeros) : format_number(*next));
      next += std::max<std::ptrdiff_t>(zeros, 1);
    }
    return fmt::format("x{}", fmt::join(words, "."));
  }
};

inline constexpr token_codec run_tokens{.base = 16, .abbreviates_zeros = false, .bad_number = "'{}' is not a number"};
inline constexpr token_codec property_tokens{
    .base = 10, .abbreviates_zeros = true, .bad_number = "the replay token has '{}' where a number belongs"};

}  // namespace lanewise::plain_text
