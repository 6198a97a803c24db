#pragma once

#include <lanewise/core/attributes.hpp>
#include <lanewise/core/concepts.hpp>

namespace lanewise {

/// An initial value that the device reads when the call runs, so that earlier work on the stream can produce it.
template <item T, item_input Iterator = T*>
class future_value {
 public:
  using value_type = T;
  using iterator_type = Iterator;

  LANEWISE_HOST_DEVICE explicit future_value(Iterator source) : source_(source) {}

  // NOLINTNEXTLINE(google-explicit-constructor): it stands in for a T.
  LANEWISE_HOST_DEVICE operator T() const { return static_cast<T>(source_[0]); }

  LANEWISE_HOST_DEVICE Iterator source() const { return source_; }

 private:
  Iterator source_;
};

template <item_input Iterator>
future_value(Iterator) -> future_value<detail::value_t<Iterator>, Iterator>;

namespace detail {

template <class Initial>
struct initial_type {
  using type = Initial;
};

template <class T, class Iterator>
struct initial_type<future_value<T, Iterator>> {
  using type = T;
};

/// The type of an initial value, given now or in the future.
template <class Initial>
using initial_t = typename initial_type<Initial>::type;

}  // namespace detail
}  // namespace lanewise
