#pragma once

#include <lanewise/core/attributes.hpp>

#include <cstddef>
#include <iterator>

namespace lanewise::detail {

/// Makes a random-access iterator of a class that has `*it`, `it += n` and `it.distance_from(other)`.
template <class Derived, class Value, class Reference, class Difference = std::ptrdiff_t>
class iterator_facade {
 public:
  using value_type = Value;
  using reference = Reference;
  using pointer = void;
  using difference_type = Difference;
  using iterator_category = std::random_access_iterator_tag;

  LANEWISE_HOST_DEVICE Reference operator[](Difference n) const { return *(static_cast<const Derived&>(*this) + n); }

  friend LANEWISE_HOST_DEVICE Derived operator+(Derived it, Difference n) { return it += n; }
  friend LANEWISE_HOST_DEVICE Derived operator+(Difference n, Derived it) { return it += n; }
  friend LANEWISE_HOST_DEVICE Derived operator-(Derived it, Difference n) { return it += -n; }
  friend LANEWISE_HOST_DEVICE Derived& operator-=(Derived& it, Difference n) { return it += -n; }
  friend LANEWISE_HOST_DEVICE Derived& operator++(Derived& it) { return it += 1; }
  friend LANEWISE_HOST_DEVICE Derived& operator--(Derived& it) { return it += -1; }
  friend LANEWISE_HOST_DEVICE Derived operator++(Derived& it, int) { return ++it - 1; }
  friend LANEWISE_HOST_DEVICE Derived operator--(Derived& it, int) { return --it + 1; }

  friend LANEWISE_HOST_DEVICE Difference operator-(const Derived& a, const Derived& b) { return a.distance_from(b); }
  friend LANEWISE_HOST_DEVICE bool operator==(const Derived& a, const Derived& b) { return a - b == 0; }
  friend LANEWISE_HOST_DEVICE bool operator<(const Derived& a, const Derived& b) { return a - b < 0; }
  friend LANEWISE_HOST_DEVICE bool operator>(const Derived& a, const Derived& b) { return a - b > 0; }
  friend LANEWISE_HOST_DEVICE bool operator<=(const Derived& a, const Derived& b) { return a - b <= 0; }
  friend LANEWISE_HOST_DEVICE bool operator>=(const Derived& a, const Derived& b) { return a - b >= 0; }

 private:
  friend Derived;
  iterator_facade() = default;
};

}  // namespace lanewise::detail
