#include "reference_model.hpp"

#include <algorithm>
#include <cstdint>

namespace race_test {
namespace {

/// For each thread of the grid, one more than the last position in the trace that is known of it.
using full_clock = std::vector<std::uint16_t>;

void join(full_clock& into, const full_clock& other) {
  std::ranges::transform(into, other, into.begin(), std::ranges::max);
}

std::size_t grid_thread(const step& taken) { return taken.block * block_threads + taken.thread; }

bool acquires(const step& taken) {
  return taken.order == memory_order::acquire || taken.order == memory_order::acq_rel;
}
bool releases(const step& taken) {
  return taken.order == memory_order::release || taken.order == memory_order::acq_rel;
}

bool same_memory(const step& a, const step& b) { return a.shared == b.shared && (!a.shared || a.block == b.block); }
bool touches(const step& access, unsigned byte) { return access.offset <= byte && byte < access.offset + access.size; }

/// Whether the scope of `taken` includes the thread of `other`.
bool includes(const step& taken, const step& other) {
  return taken.block == other.block || taken.scope != memory_scope::block;
}

bool mutually_atomic(const step& a, const step& b) { return a.atomic && b.atomic && includes(a, b) && includes(b, a); }

class model {
 public:
  explicit model(const trace& steps) : steps_{steps} {
    const std::size_t threads = (std::ranges::max(steps, {}, &step::block).block + 1) * block_threads;
    barriers_.threads.assign(threads, full_clock(threads));
    happens_.threads = barriers_.threads;
    for (std::size_t at = 0; at < steps.size(); ++at) {
      advance(barriers_, at);
      acquire(at);
      advance(happens_, at);
    }
  }

  [[nodiscard]] bool races(std::size_t first, std::size_t second) const {
    const step& a = steps_[first];
    const step& b = steps_[second];
    if (!a.accesses() || !b.accesses() || !same_memory(a, b) || !(a.writes() || b.writes())) return false;
    if (mutually_atomic(a, b) || before(happens_, first, second)) return false;
    for (unsigned byte = a.offset; byte < a.offset + a.size; ++byte)
      if (touches(b, byte) && !has_stand_in(first, second, byte)) return true;
    return false;
  }

 private:
  struct order {
    std::vector<full_clock> threads;
    std::vector<full_clock> steps;
  };

  [[nodiscard]] bool before(const order& by, std::size_t first, std::size_t second) const {
    return by.steps[second][grid_thread(steps_[first])] > first;
  }

  void advance(order& by, std::size_t at) const {
    const step& taken = steps_[at];
    std::vector<std::size_t> members;
    for (unsigned thread = 0; thread < block_threads; ++thread) {
      const bool named =
          thread / wave_size == taken.thread / wave_size && (taken.members >> thread % wave_size & 1U) != 0;
      if (taken.action == action::block_barrier || named) members.push_back(taken.block * block_threads + thread);
    }
    if (members.empty()) members.push_back(grid_thread(taken));
    full_clock met(by.threads.size());
    for (const std::size_t member : members) {
      join(met, by.threads[member]);
      met[member] = static_cast<std::uint16_t>(at + 1);
    }
    for (const std::size_t member : members) by.threads[member] = met;
    by.steps.push_back(met);
  }

  /// An acquiring load synchronises through itself, and a fence through every load before it.
  void acquire(std::size_t at) {
    const step& taken = steps_[at];
    if (!acquires(taken)) return;
    for (std::size_t load = 0; load <= at; ++load)
      if (steps_[load].atomic && steps_[load].reads() &&
          (load == at || (taken.action == action::fence && before(barriers_, load, at))))
        acquire_through(load, at);
  }

  /// Walks back along the release sequence that `load` reads.
  void acquire_through(std::size_t load, std::size_t acquirer) {
    for (std::size_t store = load; store-- > 0;) {
      const step& written = steps_[store];
      if (!written.writes() || !same_memory(written, steps_[load]) || !touches(written, steps_[load].offset)) continue;
      if (!written.atomic) return;
      for (std::size_t releaser = 0; releaser <= store; ++releaser)
        if (synchronises(releaser, store, load, acquirer))
          join(happens_.threads[grid_thread(steps_[acquirer])], happens_.steps[releaser]);
      if (written.action != action::update) return;
    }
  }

  [[nodiscard]] bool synchronises(std::size_t releaser, std::size_t store, std::size_t load,
                                  std::size_t acquirer) const {
    const step& from = steps_[releaser];
    const step& to = steps_[acquirer];
    return releases(from) &&
           (releaser == store || (from.action == action::fence && before(barriers_, releaser, store))) &&
           includes(from, to) && includes(to, from) && mutually_atomic(steps_[store], steps_[load]);
  }

  /// An atomic that reads a word stands in for the atomic writes before it: a load against writes, and an update
  /// against everything. One of device scope does not stand in for one of block scope in global memory.
  [[nodiscard]] bool has_stand_in(std::size_t first, std::size_t second, unsigned byte) const {
    const step& written = steps_[first];
    for (std::size_t between = first + 1; written.writes() && between < second; ++between) {
      const step& reader = steps_[between];
      const bool wider = !reader.shared && written.scope == memory_scope::block && reader.scope != memory_scope::block;
      if (reader.reads() && same_memory(reader, written) && touches(reader, byte) && mutually_atomic(written, reader) &&
          !wider && (reader.writes() || steps_[second].writes()))
        return true;
    }
    return false;
  }

  const trace& steps_;
  order barriers_;  ///< Program order and barriers alone.
  order happens_;
};

}  // namespace

std::vector<std::vector<std::size_t>> reference_races(const trace& steps) {
  const model reference{steps};
  std::vector<std::vector<std::size_t>> races(steps.size());
  for (std::size_t second = 0; second < steps.size(); ++second)
    for (std::size_t first = 0; first < second; ++first)
      if (reference.races(first, second)) races[second].push_back(first);
  return races;
}

}  // namespace race_test
