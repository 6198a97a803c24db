#pragma once

// The simulator's interface for tests: set options for a scope, and get what it found as values.

#include <lanewise/sim/finding.hpp>
#include <lanewise/sim/options.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace lanewise::sim {

namespace detail {
class session;
}

/// Which paths of the library's look-back a run has taken. A radix sort looks back once for each tile and digit.
struct protocol_counts {
  std::uint64_t look_backs = 0;
  std::uint64_t deepest_look_back = 0;        ///< The most tiles that one went back to find a prefix.
  std::uint64_t empty_polls = 0;              ///< Polls of a needed tile that had published nothing yet.
  std::uint64_t multi_window_look_backs = 0;  ///< Those that went back further than one window.
  std::uint64_t split_grids = 0;              ///< Grids that a device call's size limit made several launches of.

  friend bool operator==(const protocol_counts&, const protocol_counts&) = default;
};

/// Applies options to the whole process until it is destroyed, with a fresh schedule and fresh checks. Its findings
/// are kept for the caller: they are not printed, and do not change the exit code. Scopes nest.
class scope {
 public:
  /// Throws std::invalid_argument for a bad replay token, regular expression or suppression file.
  explicit scope(const options& chosen = {});
  scope(const scope&) = delete;
  scope(scope&&) = delete;
  scope& operator=(const scope&) = delete;
  scope& operator=(scope&&) = delete;
  ~scope();

  /// What has been found so far, once for each kind and pair of source lines. With `options::leak_check`, that
  /// includes what was allocated in this scope and is not yet freed.
  [[nodiscard]] std::vector<finding> findings() const;

  /// What the look-back has done so far, with or without checks.
  [[nodiscard]] protocol_counts protocol() const;

  /// As `options::replay`, makes the same calls run the same way again. It holds the schedule and its seed.
  [[nodiscard]] std::string replay_token() const;

  /// A token that lists each choice made so far instead. Throws std::logic_error without `options::record_choices`.
  [[nodiscard]] std::string choices_token() const;

 private:
  std::unique_ptr<detail::session> session_;
};

}  // namespace lanewise::sim
