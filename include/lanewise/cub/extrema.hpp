#pragma once

// Minima and maxima as CUB gives them. A reduction starts from a value that no item loses to, such as +inf. Its output
// puts CUB's answer in the place of an empty input's: the largest finite value, at index 1.

#include <lanewise/cub/functors.hpp>
#include <lanewise/cub/iterators.hpp>

namespace lanewise::detail {

/// Every item's index is lower, so that the item wins a tie.
template <class Index>
inline constexpr Index no_index = std::numeric_limits<Index>::max();

template <class T>
concept may_be_nan = std::equality_comparable<T> && !std::integral<T>;

/// Chooses as Op does, but a NaN loses to every number. Otherwise it would hide the numbers that it met.
template <class Op>
struct past_nans {
  template <class T>
  LANEWISE_HOST_DEVICE static bool is_nan(const T& value) {
    return !(value == value);  // NOLINT(misc-redundant-expression): this serves halves and users' types too.
  }

  template <class T>
  LANEWISE_HOST_DEVICE T operator()(const T& a, const T& b) const {
    return is_nan(a) ? b : T(Op{}(a, b));
  }

  /// Among NaNs the first wins, and it beats the start, so that NaNs alone do not read as an empty input.
  template <class Index, class T>
  LANEWISE_HOST_DEVICE cub::KeyValuePair<Index, T> operator()(const cub::KeyValuePair<Index, T>& a,
                                                              const cub::KeyValuePair<Index, T>& b) const {
    const bool a_is_number = !is_nan(a.value) && a.key != no_index<Index>;
    const bool b_is_number = !is_nan(b.value) && b.key != no_index<Index>;
    const bool takes_b = b_is_number || (!a_is_number && b.key < a.key);
    return detail::either(a_is_number && b_is_number, detail::either(takes_b, a, b), Op{}(a, b));
  }
};

template <class Op, class T>
using extremum_op = std::conditional_t<may_be_nan<T>, past_nans<Op>, Op>;

template <class T>
struct smallest {
  using op = extremum_op<minimum<>, T>;
  using arg_op = extremum_op<cub::ArgMin, T>;
  LANEWISE_HOST_DEVICE static T start() { return number_range<T>::top(); }
  LANEWISE_HOST_DEVICE static T of_nothing() { return number_range<T>::largest(); }
};

template <class T>
struct greatest {
  using op = extremum_op<maximum<>, T>;
  using arg_op = extremum_op<cub::ArgMax, T>;
  LANEWISE_HOST_DEVICE static T start() { return number_range<T>::bottom(); }
  LANEWISE_HOST_DEVICE static T of_nothing() { return number_range<T>::lowest(); }
};

/// An output that calls `write(position, item)`.
template <class Write>
class calling_output {
 public:
  struct reference {
    Write write;
    std::ptrdiff_t position;

    template <class T>
    LANEWISE_HOST_DEVICE reference& operator=(const T& value) {
      write(position, value);
      return *this;
    }
  };
  using value_type = discarded;
  using pointer = void;
  using difference_type = std::ptrdiff_t;
  using iterator_category = std::random_access_iterator_tag;

  LANEWISE_HOST_DEVICE explicit calling_output(Write write, std::ptrdiff_t position = 0)
      : write_(write), position_(position) {}

  LANEWISE_HOST_DEVICE reference operator[](std::ptrdiff_t n) const { return {write_, position_ + n}; }
  LANEWISE_HOST_DEVICE calling_output operator+(std::ptrdiff_t n) const {
    return calling_output(write_, position_ + n);
  }

 private:
  Write write_;
  std::ptrdiff_t position_;
};

template <class Out, class T>
LANEWISE_HOST_DEVICE void store_result(Out out, std::ptrdiff_t position, const T& value) {
  const auto at = static_cast<difference_t<Out>>(position);
  if constexpr (std::is_arithmetic_v<value_t<Out>>) {
    out[at] = static_cast<value_t<Out>>(value);
  } else {
    out[at] = value;
  }
}

template <class Extremum, class Out, class Offsets>
struct write_segment_extremum {
  Out out;
  Offsets begins;
  Offsets ends;

  template <class T>
  LANEWISE_HOST_DEVICE void operator()(std::ptrdiff_t segment, const T& value) const {
    detail::store_result(out, segment, begins[segment] < ends[segment] ? value : Extremum::of_nothing());
  }
};

/// Counts the index from the segment's first item.
template <class Extremum, class Out, class Begins>
struct write_extremum_pair {
  Out out;
  Begins begins;

  template <class Index, class T>
  LANEWISE_HOST_DEVICE void operator()(std::ptrdiff_t segment, const cub::KeyValuePair<Index, T>& found) const {
    using pair = std::conditional_t<std::is_void_v<value_t<Out>> || std::same_as<value_t<Out>, discarded>,
                                    cub::KeyValuePair<int, T>, value_t<Out>>;
    const bool empty = found.key == no_index<Index>;
    const Index index = empty ? 1 : found.key - static_cast<Index>(begins[segment]);
    detail::store_result(out, segment,
                         pair(static_cast<decltype(pair::key)>(index),
                              static_cast<decltype(pair::value)>(empty ? Extremum::of_nothing() : found.value)));
  }
};

template <class Extremum, class ValueOut, class IndexOut>
struct write_extremum_and_index {
  ValueOut value_out;
  IndexOut index_out;

  template <class Index, class T>
  LANEWISE_HOST_DEVICE void operator()(std::ptrdiff_t position, const cub::KeyValuePair<Index, T>& found) const {
    const bool empty = found.key == no_index<Index>;
    detail::store_result(value_out, position, empty ? Extremum::of_nothing() : found.value);
    detail::store_result(index_out, position, empty ? 1 : found.key);
  }
};

}  // namespace lanewise::detail
