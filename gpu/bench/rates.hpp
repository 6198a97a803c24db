#pragma once

// Inputs of which a chosen share is kept.

#include "device_array.hpp"

namespace lanewise::bench {

/// Shares are counted in these parts, so that an item's lowest byte can decide.
inline constexpr unsigned all_shares = 256;

template <class T>
struct in_share {
  unsigned shares;
  LANEWISE_HOST_DEVICE bool operator()(T value) const { return value % all_shares < shares; }
};

/// Keys whose runs begin at random, at the given share of positions.
template <class T>
struct run_key {
  unsigned shares;
  LANEWISE_HOST_DEVICE T operator()(std::uint64_t index) const {
    if (shares == 0) return 0;
    while (index > 0 && !in_share<std::uint32_t>{shares}(random_item<std::uint32_t>{}(index))) --index;
    return static_cast<T>(index);
  }
};

/// Half kept at every size, and other rates at the largest.
inline void add_rates(const std::string& name,
                      void (*body)(benchmark::State& state, std::size_t size, unsigned shares)) {
  const auto keeping = [body](unsigned shares) {
    return [=](benchmark::State& state, std::size_t size) { body(state, size, shares); };
  };
  add(name + "/half", keeping(all_shares / 2));
  add(name + "/none", keeping(0), largest_power);
  add(name + "/1%", keeping(3), largest_power);
  add(name + "/99%", keeping(all_shares - 3), largest_power);
  add(name + "/all", keeping(all_shares), largest_power);
}

/// Runs a call once, so that its counts say how much it writes.
inline void run_once(const scratch_call& call) {
  std::size_t bytes = 0;
  check(call(nullptr, bytes));
  const device_array<std::byte> scratch(bytes);
  check(call(scratch.data(), bytes));
  check(hipDeviceSynchronize());
}

}  // namespace lanewise::bench
