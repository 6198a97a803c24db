#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>
#include <vector>

namespace lanewise::sim::detail {

using choice_list = std::vector<std::uint64_t>;

/// The one source of every choice that a schedule or the memory model makes.
class chooser {
 public:
  /// Follows `script` if there is one, and chooses 0 past its end. Otherwise it draws from `seed`.
  chooser(std::uint64_t seed, std::optional<choice_list> script, bool records);

  /// A number below `count`. A choice among one is no choice, and is not recorded.
  std::uint64_t choose(std::uint64_t count);

  [[nodiscard]] const std::optional<choice_list>& recorded() const { return recorded_; }

 private:
  std::mt19937_64 random_;
  std::optional<choice_list> script_;
  std::size_t followed_ = 0;
  std::optional<choice_list> recorded_;
};

}  // namespace lanewise::sim::detail
