#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "events/events.hpp"

namespace lanewise::sim::detail {

/// Delivers each event to the observers, in their order.
class event_stream {
 public:
  void set_observers(std::vector<observer*> observers) { observers_ = std::move(observers); }
  [[nodiscard]] bool observed() const { return !observers_.empty(); }

  template <class... Parameters, class... Arguments>
  void publish(void (observer::*handler)(Parameters...), const Arguments&... event) {
    for (observer* each : observers_) (each->*handler)(event...);
  }

  /// Publishes something that is about to happen. Returns false as soon as an observer refuses it.
  template <class Event>
  [[nodiscard]] bool propose(void (observer::*handler)(const Event&), const Event& event) {
    refused_ = false;
    return std::ranges::all_of(observers_, [&](observer* each) {
      (each->*handler)(event);
      return !refused_;
    });
  }

  [[nodiscard]] bool all_trust_loads(const access_event& load, address_range& range) const {
    return std::ranges::all_of(observers_, [&](observer* each) { return each->trusts_loads(load, range); });
  }

  void refuse() { refused_ = true; }

 private:
  std::vector<observer*> observers_;
  bool refused_ = false;
};

}  // namespace lanewise::sim::detail
