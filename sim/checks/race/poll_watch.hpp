#pragma once

// Evidence of whether a volatile word is a flag that threads wait for, or data that they just read.

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <cstdint>
#include <vector>

#include "events/events.hpp"
#include "order/access_record.hpp"

namespace lanewise::sim::detail::race {

struct load_sites {
  boost::unordered_flat_set<call_chain> spinning;  ///< A thread has read one value there twice running.
  boost::unordered_flat_set<call_chain> straight;  ///< A thread has gone on from there to a store, with no branch.
};

/// Watches the atomic and volatile loads of one resident block.
class poll_watch {
 public:
  void clear();

  void on_signal_load(const access_event& access, call_chain site, moment last_barrier, load_sites& sites);

  void on_store(const access_event& access, load_sites& sites) {
    if (!last_loads_.empty()) end_poll(*access.lane, sites);
  }

  /// `load` has seen `store`, which another block made to the word at `address`.
  void hear(const access_record& store, const access_record& load, std::uintptr_t address);

  /// Whether the block has already seen a later signal from the writer, elsewhere. Then that was the flag.
  [[nodiscard]] bool was_announced(const access_record& store, const access_record& load, std::uintptr_t address) const;

 private:
  struct last_load {
    std::uintptr_t address = 0;
    std::uint64_t value = 0;
    std::uint64_t branches = 0;
    call_chain site = call_chain::empty;
    moment last_barrier = 0;
  };

  struct signal {
    moment when = 0;
    call_chain load_site = call_chain::empty;
    std::uintptr_t address = 0;
  };

  void end_poll(const lane_info& lane, load_sites& sites);

  std::vector<last_load> last_loads_;  ///< By thread. Empty until the block's first such load.
  boost::unordered_flat_map<block_serial, signal> heard_;
};

}  // namespace lanewise::sim::detail::race
