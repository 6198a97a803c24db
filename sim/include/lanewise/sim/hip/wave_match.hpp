#pragma once

// HIP's wave functions that look at every lane's value: matches and reductions.

#include <lanewise/sim/hip/atomics.hpp>
#include <lanewise/sim/hip/wave.hpp>

#include <cstdint>
#include <type_traits>

namespace lanewise::sim::detail {

template <class T>
class wave_values {
  static_assert(std::is_trivially_copyable_v<T>, "lanes can exchange only what is trivially copyable");

 public:
  [[gnu::always_inline]] wave_values(wave_group group, T own)
      : members_(resume_with_wave_votes(wave_gather(group, &own, bytes_, sizeof(T))).voters) {}

  [[nodiscard]] std::uint64_t members() const { return members_; }
  [[nodiscard]] T of(int lane) const { return __builtin_bit_cast(T, bytes_[lane]); }

  /// The members whose bytes are the caller's.
  [[nodiscard]] sync_mask matches() const {
    sync_mask found = 0;
    for (std::uint64_t rest = members_; rest != 0; rest &= rest - 1) {
      const int lane = __builtin_ctzll(rest);
      if (__builtin_memcmp(bytes_[lane], bytes_[coordinates.lane], sizeof(T)) == 0) found |= sync_mask{1} << lane;
    }
    return found;
  }

  /// Combines the values of `lanes`, which are one or more of the members, from the lowest.
  template <class Combine>
  [[nodiscard]] T fold(std::uint64_t lanes, Combine combine) const {
    T total = of(__builtin_ctzll(lanes));
    while ((lanes &= lanes - 1) != 0) total = combine(total, of(__builtin_ctzll(lanes)));
    return total;
  }

 private:
  unsigned char bytes_[64][sizeof(T)];
  std::uint64_t members_;
};

template <class T>
sync_mask match_all(const wave_values<T>& values, int* all_match) {
  const sync_mask matches = values.matches();
  *all_match = matches == values.members() ? 1 : 0;
  return matches == values.members() ? matches : 0;
}

}  // namespace lanewise::sim::detail

template <class T>
LANEWISE_SIM_WRAPPER auto __match_any(T value) {
  return lanewise::sim::detail::wave_values<T>({}, value).matches();
}

template <class T>
LANEWISE_SIM_WRAPPER auto __match_any_sync(unsigned long long mask, T value) {
  return lanewise::sim::detail::wave_values<T>(lanewise::sim::detail::masked_group(mask), value).matches();
}

template <class T>
LANEWISE_SIM_WRAPPER auto __match_all(T value, int* all_match) {
  return lanewise::sim::detail::match_all<T>({{}, value}, all_match);
}

template <class T>
LANEWISE_SIM_WRAPPER auto __match_all_sync(unsigned long long mask, T value, int* all_match) {
  return lanewise::sim::detail::match_all<T>({lanewise::sim::detail::masked_group(mask), value}, all_match);
}

#define LANEWISE_SIM_REDUCTION(name, operation)                                                                        \
  template <class T, lanewise::sim::detail::only_if<lanewise::sim::detail::atomic_number<T>> = 0>                      \
  LANEWISE_SIM_WRAPPER T name(unsigned long long mask, T value) {                                                      \
    namespace detail = lanewise::sim::detail;                                                                          \
    const detail::wave_values<std::uint64_t> values(detail::masked_group(mask), detail::to_bits(value));               \
    return detail::from_bits<T>(values.fold(values.members(), detail::apply<detail::atomic_operation::operation, T>)); \
  }
LANEWISE_SIM_REDUCTION(__reduce_add_sync, add)
LANEWISE_SIM_REDUCTION(__reduce_min_sync, min)
LANEWISE_SIM_REDUCTION(__reduce_max_sync, max)
LANEWISE_SIM_REDUCTION(__reduce_and_sync, bit_and)
LANEWISE_SIM_REDUCTION(__reduce_or_sync, bit_or)
LANEWISE_SIM_REDUCTION(__reduce_xor_sync, bit_xor)
#undef LANEWISE_SIM_REDUCTION
