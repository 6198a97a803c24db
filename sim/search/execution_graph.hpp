#pragma once

// The steps of one launch, and what orders them: each wave's own order, barriers, the order of stores to a location,
// and the store that each load reads. A load need not come before the stores that it misses, since it may be stale.

#include <boost/container/small_vector.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "events/events.hpp"
#include "schedules/stepwise_order.hpp"

namespace lanewise::sim::detail {

/// The places that a step reads and writes. A read-modify-write and a compare-and-swap write, and so does a
/// sequentially consistent operation, to a place that stands for its scope.
struct footprint {
  boost::container::small_vector<std::uintptr_t, 4> reads;
  boost::container::small_vector<std::uintptr_t, 4> writes;

  footprint() = default;
  explicit footprint(std::span<const access_event> signals);

  [[nodiscard]] bool writes_with(const footprint& other) const;
};

/// Two steps whose order matters and could be reversed.
struct step_race {
  std::size_t earlier;
  wave_set openers;  ///< In place of the earlier step, any of these leads to the reverse order.
};

class execution_graph {
 public:
  void clear();
  [[nodiscard]] std::size_t size() const { return steps_.size(); }

  /// Appends a step, and returns its races with earlier ones.
  std::vector<step_race> add_step(unsigned wave, const footprint& touched);

  /// An atomic or volatile access of the latest step. Returns false if it overlaps one of another size.
  [[nodiscard]] bool add_access(const access_event& access);

  void add_barrier(unsigned first_wave, unsigned waves);

  /// How many stores to the address were made by step `first` and later ones.
  [[nodiscard]] unsigned stores_since(std::uintptr_t address, std::size_t first) const;

 private:
  /// For each wave, one more than the index of its last step that comes before.
  using clock = std::array<std::uint16_t, most_stepped_waves + 1>;

  struct step {
    unsigned wave;
    clock after;
  };

  struct place {
    std::size_t size = 0;
    std::optional<std::size_t> last_writer;
    std::vector<std::size_t> stores;
    std::vector<std::size_t> readers;
  };

  static void join(clock& into, const clock& other);
  [[nodiscard]] bool precedes(std::size_t index, const clock& later) const {
    return later.at(steps_[index].wave) > index;
  }
  [[nodiscard]] wave_set openers(std::size_t earlier) const;

  std::vector<step> steps_;
  std::array<clock, most_stepped_waves + 1> waves_{};
  std::map<std::uintptr_t, place> places_;
};

}  // namespace lanewise::sim::detail
