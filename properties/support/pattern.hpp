#pragma once

#include <lanewise/properties/trial.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "properties/support/noise.hpp"

namespace lanewise::properties {

/// Which of `size` items are picked: to be kept, or to begin a run.
class pattern {
 public:
  pattern(trial& current, std::string_view name, std::size_t size, std::size_t tile_items)
      : rate_(static_cast<rate>(current.number(name, static_cast<std::uint64_t>(rate::none)))),
        mark_(current.count("mark", size > 0 ? size - 1 : 0, {current.wave_size(), tile_items})) {}

  bool picks(std::uint64_t seed, std::size_t index) const {
    const std::uint64_t chance = noise(seed, index) % 100;
    switch (rate_) {
      case rate::half:
        return chance < 50;
      case rate::one_percent:
        return chance < 1;
      case rate::all_but_one_percent:
        return chance >= 1;
      case rate::only_mark:
        return index == mark_;
      case rate::all_but_mark:
        return index != mark_;
      case rate::long_stretches:
        return noise(seed, index / (mark_ / 2 + 1)) % 2 == 0;
      case rate::all:
        return true;
      case rate::none:
        break;
    }
    return false;
  }

 private:
  enum class rate : std::uint8_t {
    half,
    one_percent,
    all_but_one_percent,
    only_mark,
    all_but_mark,
    long_stretches,
    all,
    none
  };

  rate rate_;
  std::size_t mark_;
};

}  // namespace lanewise::properties
