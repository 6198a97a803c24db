#pragma once

#include <lanewise/core/target.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace lanewise::detail {

/// A number that a property asks for.
struct question {
  std::string_view name;
  std::uint64_t limit;                      ///< The largest valid answer.
  std::uint64_t usual_limit;                ///< The largest answer worth generating on this machine.
  std::span<const std::size_t> boundaries;  ///< Answers gather on and beside the multiples of these.
};

std::uint64_t generated_item(std::uint64_t seed, std::size_t index, std::uint64_t limit);

}  // namespace lanewise::detail

namespace lanewise::properties {

/// Ends a case that does not hold.
struct failure : std::runtime_error {
  using runtime_error::runtime_error;
};

/// Ends a property that cannot run here, and says why.
struct skipped : std::runtime_error {
  using runtime_error::runtime_error;
};

inline void require(bool holds, const char* complaint) {
  if (!holds) throw failure(complaint);
}

/// One case of a property. The property draws all that it varies from here, so the answers alone define the case.
/// Every answer shrinks towards 0, so 0 should be the plainest.
class trial {
 public:
  trial(lanewise::target target, bool simulated) : target_(target), simulated_(simulated) {}
  virtual ~trial() = default;

  lanewise::target target() const { return target_; }
  unsigned wave_size() const { return detail::describe(target_).wave_size; }
  bool simulated() const { return simulated_; }

  /// From 0 to `limit`, evenly.
  std::uint64_t number(std::string_view name, std::uint64_t limit) { return answer({name, limit, limit, {}}); }
  bool flag(std::string_view name) { return number(name, 1) == 1; }
  std::uint64_t seed(std::string_view name) { return number(name, 0xffff); }

  /// From 0 to `limit`, with weight on 0, 1, `limit` and either side of each multiple of a boundary.
  std::size_t count(std::string_view name, std::size_t limit, std::initializer_list<std::size_t> boundaries) {
    return answer({name, limit, limit, boundaries});
  }

  /// A `count` that runs further on a GPU. The simulator still replays the larger answers.
  std::size_t size(std::string_view name, std::size_t simulated_limit, std::initializer_list<std::size_t> boundaries) {
    const std::size_t limit = simulated_limit * hardware_scale;
    return answer({name, limit, simulated_ ? simulated_limit : limit, boundaries});
  }

  /// `length` whole numbers from 0 to `limit`, made from one drawn seed. The plainest are 1, 2, 3 and so on.
  template <std::constructible_from<std::uint64_t> T>
  std::vector<T> items(std::string_view name, std::size_t length, std::uint64_t limit) {
    const std::uint64_t drawn = seed(name);
    std::vector<T> made;
    made.reserve(length);
    for (std::size_t index = 0; index < length; ++index) {
      made.push_back(static_cast<T>(detail::generated_item(drawn, index, limit)));
    }
    return made;
  }

  /// Adds a line to the property's report, pass or fail.
  virtual void note(const std::string& line) = 0;

 private:
  static constexpr std::size_t hardware_scale = 16;

  virtual std::uint64_t answer(const detail::question& asked) = 0;

  lanewise::target target_;
  bool simulated_;
};

}  // namespace lanewise::properties
