#pragma once

// What is kept of a run for its page. Time counts steps: in each, one wave runs on to its next stop.

#include <boost/unordered/unordered_flat_map.hpp>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "events/events.hpp"
#include "report/timeline/started_blocks.hpp"

namespace lanewise::sim::detail::tracing {

using step = std::uint64_t;

/// The memory that an access touched. It can still be named once that is freed.
class word {
 public:
  word() = default;
  explicit word(const access_event& access);

  [[nodiscard]] std::uintptr_t address() const { return address_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::string name() const;

  /// Its distance in bytes from the start of its allocation or variable, unless it is in shared memory.
  [[nodiscard]] std::optional<std::size_t> global_offset() const;

 private:
  std::uintptr_t address_ = 0;
  std::size_t size_ = 0;
  place place_{};
  allocation_kind kind_{};
};

/// When and where a thread did something.
struct position_in_run {
  std::uint64_t block = 0;
  unsigned wave = 0;
  step time = 0;
  call_chain site = call_chain::empty;

  friend bool operator==(const position_in_run&, const position_in_run&) = default;
};

enum class mark_kind : std::uint8_t { barrier, fence, store, update, stale, claim, aggregate, prefix, look_back };

/// Something that a wave did, or for a barrier its whole block. The details are those of the first lane to do it.
struct mark {
  mark_kind kind{};
  unsigned wave = 0;
  unsigned thread = 0;
  call_chain site = call_chain::empty;
  step time = 0;
  step end = 0;  ///< Of a look-back, if it ended.
  std::uint64_t count = 1;
  std::optional<word> target{};
  std::uint64_t value = 0;  ///< What was stored.
  unsigned age = 0;
  std::optional<unsigned> tile{};
  unsigned depth = 0;
  unsigned windows = 0;
};

enum class wait_outcome : std::uint8_t { ended, abandoned, unfinished };

/// A wave polls a word, or a tile of the library's, until it changes.
struct wait {
  unsigned wave = 0;
  unsigned thread = 0;
  call_chain site = call_chain::empty;
  step begin = 0;
  step end = 0;
  std::uint64_t polls = 1;  ///< Those that failed.
  std::optional<word> target{};
  std::uint64_t value = 0;  ///< What they saw.
  std::optional<unsigned> tile{};
  wait_outcome outcome = wait_outcome::ended;
  std::optional<position_in_run> ended_by{};
};

struct wave_history {
  std::vector<std::pair<step, step>> runs;  ///< Half open.
  step last_run = 0;
  boost::unordered_flat_map<call_chain, step> last_access;  ///< By site, to place findings.
};

struct block_history {
  std::uint64_t launch = 0;
  std::uint64_t index = 0;
  step begin = 0;
  step end = 0;
  std::optional<step> cut{};  ///< From here on there was no room for details.
  std::vector<wave_history> waves{};
  std::vector<mark> marks{};
  std::vector<wait> waits{};
  std::size_t weight = 0;
  bool has_finding = false;
  bool stopped = false;  ///< Its launch ended before all its threads had.
};

struct launch_history {
  std::string kernel;
  std::uint64_t blocks = 0;
  xyz grid_shape{1, 1, 1};
  xyz block_shape{1, 1, 1};
  call_site site{};
  step begin = 0;
  step end = 0;
  std::uint64_t blocks_started = 0;
  std::uint64_t blocks_kept = 0;
  std::vector<index_range> never_started{};
  bool has_finding = false;
};

struct finding_place {
  std::optional<std::uint64_t> launch{};
  std::vector<std::optional<position_in_run>> sides{};
};

/// What each record takes of the history's room, in units of about 25 bytes of the page.
namespace weight_of {
inline constexpr std::size_t run = 1, site = 1, mark = 6, wait = 10, block = 8, range = 1, launch = 100;
}

/// Holds a run's beginning, its end and the blocks that findings name, and forgets what lies between.
class history {
 public:
  static constexpr std::size_t room = 200'000;
  static constexpr std::size_t room_in_block = room / 10;
  static constexpr std::size_t most_findings = 200;
  static constexpr std::size_t most_never_started_ranges = 1000;

  void begin_launch(const launch_info& launch);
  void end_launch(std::uint64_t id);

  /// Returns the block's key in `blocks`.
  std::uint64_t begin_block(const block_info& block);
  void end_block(std::uint64_t key);

  /// Whether one more record may be added to a running block. There is always room for what explains a hang.
  bool admit(block_history& block, std::size_t weight, bool explains_hang = false);

  std::map<std::uint64_t, launch_history> launches;  ///< By id.
  std::map<std::uint64_t, block_history> blocks;     ///< In the order in which they began.
  std::vector<finding_place> findings;               ///< In the reporter's order.
  step now = 0;
  std::uint64_t launches_begun = 0;
  std::uint64_t blocks_begun = 0;

 private:
  struct finished {
    bool is_launch;
    std::uint64_t key;
  };

  void retire(finished record, std::size_t weight);
  void make_room(std::size_t weight);
  void forget(finished record);

  std::size_t weight_ = 0;
  std::size_t retired_weight_ = 0;
  std::deque<finished> forgettable_;
  started_blocks started_;  ///< Of the running launch.
};

}  // namespace lanewise::sim::detail::tracing
