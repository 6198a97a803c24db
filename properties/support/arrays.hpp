#pragma once

#include <lanewise/properties/device_array.hpp>
#include <lanewise/properties/trial.hpp>

#include <cstddef>
#include <vector>

namespace lanewise::properties {

/// Half the time 0, or else any offset that keeps only the alignment that `T` asks for.
template <class T>
std::size_t draw_offset(trial& current, std::string_view name) {
  constexpr std::size_t steps = alignof(T) < 32 ? 32 / alignof(T) : 2;
  const std::size_t drawn = current.number(name, 2 * steps - 1);
  return drawn < steps ? 0 : (drawn - steps) * alignof(T);
}

/// A word that device code sets to complain.
class device_flag {
 public:
  unsigned* data() const { return word_.data(); }
  bool is_set() const { return word_.read().front() != 0; }

 private:
  device_array<unsigned> word_{std::vector<unsigned>{0}};
};

}  // namespace lanewise::properties
