#pragma once

// Iterators with no memory behind them.

#include <lanewise/core/concepts.hpp>
#include <lanewise/core/iterators/facade.hpp>

#include <cstdint>

namespace lanewise {

/// first, first + 1, first + 2, ... Counts wrap round as unsigned numbers do.
template <std::integral T, std::signed_integral Difference = std::ptrdiff_t>
class counting_iterator : public detail::iterator_facade<counting_iterator<T, Difference>, T, T, Difference> {
 public:
  counting_iterator() = default;
  LANEWISE_HOST_DEVICE explicit counting_iterator(T first) : count_(static_cast<std::uint64_t>(first)) {}

  LANEWISE_HOST_DEVICE T operator*() const { return static_cast<T>(count_); }
  LANEWISE_HOST_DEVICE counting_iterator& operator+=(Difference n) {
    count_ += static_cast<std::uint64_t>(n);
    return *this;
  }
  LANEWISE_HOST_DEVICE Difference distance_from(const counting_iterator& other) const {
    return static_cast<Difference>(count_ - other.count_);
  }

 private:
  static_assert(sizeof(T) <= sizeof(std::uint64_t), "counting_iterator counts in at most 64 bits");
  std::uint64_t count_ = 0;
};

/// The same value at every position.
template <item T, std::signed_integral Difference = std::ptrdiff_t>
class constant_iterator : public detail::iterator_facade<constant_iterator<T, Difference>, T, T, Difference> {
 public:
  LANEWISE_HOST_DEVICE explicit constant_iterator(const T& value, std::size_t index = 0)
      : value_(value), index_(static_cast<Difference>(index)) {}

  LANEWISE_HOST_DEVICE T operator*() const { return value_; }
  LANEWISE_HOST_DEVICE constant_iterator& operator+=(Difference n) {
    index_ += n;
    return *this;
  }
  LANEWISE_HOST_DEVICE Difference distance_from(const constant_iterator& other) const { return index_ - other.index_; }

 private:
  T value_;
  Difference index_;
};

namespace detail {

struct discarded {
  discarded() = default;
  template <class T>
  LANEWISE_HOST_DEVICE discarded(const T& /*value*/) {}  // NOLINT(google-explicit-constructor): takes anything.
};

}  // namespace detail

/// An output that drops whatever it is given.
class discard_iterator : public detail::iterator_facade<discard_iterator, detail::discarded, detail::discarded> {
 public:
  LANEWISE_HOST_DEVICE explicit discard_iterator(std::size_t index = 0) : index_(static_cast<std::ptrdiff_t>(index)) {}

  LANEWISE_HOST_DEVICE detail::discarded operator*() const { return {}; }
  LANEWISE_HOST_DEVICE discard_iterator& operator+=(std::ptrdiff_t n) {
    index_ += n;
    return *this;
  }
  LANEWISE_HOST_DEVICE std::ptrdiff_t distance_from(const discard_iterator& other) const {
    return index_ - other.index_;
  }

 private:
  std::ptrdiff_t index_;
};

template <std::integral T, std::signed_integral Difference = std::ptrdiff_t>
LANEWISE_HOST_DEVICE counting_iterator<T, Difference> make_counting_iterator(T first) {
  return counting_iterator<T, Difference>(first);
}

template <item T, std::signed_integral Difference = std::ptrdiff_t>
LANEWISE_HOST_DEVICE constant_iterator<T, Difference> make_constant_iterator(T value, std::size_t index = 0) {
  return constant_iterator<T, Difference>(value, index);
}

LANEWISE_HOST_DEVICE discard_iterator make_discard_iterator(std::size_t index = 0) { return discard_iterator(index); }

}  // namespace lanewise
