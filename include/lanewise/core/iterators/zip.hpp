#pragma once

#include <lanewise/core/concepts.hpp>
#include <lanewise/core/iterators/facade.hpp>
#include <lanewise/core/tuple.hpp>

namespace lanewise {
namespace detail {

/// One position of several iterators, read and assigned as a tuple.
template <class Indices, class... Iterators>
class zip_reference;

template <std::size_t... Index, class... Iterators>
class zip_reference<std::index_sequence<Index...>, Iterators...> {
  using values = tuple<value_t<Iterators>...>;

 public:
  LANEWISE_HOST_DEVICE explicit zip_reference(const tuple<Iterators...>& at) : at_(at) {}
  zip_reference(const zip_reference&) = default;
  ~zip_reference() = default;

  // NOLINTNEXTLINE(google-explicit-constructor): it stands in for the values.
  LANEWISE_HOST_DEVICE operator values() const { return {static_cast<value_t<Iterators>>(field<Index>())...}; }

  template <class... Ts>
    requires(sizeof...(Ts) == sizeof...(Iterators))
  LANEWISE_HOST_DEVICE zip_reference& operator=(const tuple<Ts...>& source) {
    ((field<Index>() = get<Index>(source)), ...);
    return *this;
  }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment,cert-oop54-cpp): assigns the values, as a reference would.
  LANEWISE_HOST_DEVICE zip_reference& operator=(const zip_reference& source) {
    *this = static_cast<values>(source);
    return *this;
  }

  template <std::size_t Field>
  LANEWISE_HOST_DEVICE decltype(auto) field() const {
    return get<Field>(at_)[0];
  }

 private:
  tuple<Iterators...> at_;
};

template <class... Iterators>
using zip_reference_t = zip_reference<std::index_sequence_for<Iterators...>, Iterators...>;

}  // namespace detail

template <std::size_t Index, class Indices, class... Iterators>
LANEWISE_HOST_DEVICE decltype(auto) get(const detail::zip_reference<Indices, Iterators...>& position) {
  return position.template field<Index>();
}

/// Moves a tuple of iterators together. Its values are tuples.
template <class IteratorTuple>
class zip_iterator;

template <detail::random_access... Iterators>
class zip_iterator<tuple<Iterators...>>
    : public detail::iterator_facade<zip_iterator<tuple<Iterators...>>, tuple<detail::value_t<Iterators>...>,
                                     detail::zip_reference_t<Iterators...>> {
 public:
  LANEWISE_HOST_DEVICE explicit zip_iterator(tuple<Iterators...> iterators) : at_(iterators) {}

  LANEWISE_HOST_DEVICE tuple<Iterators...> iterators() const { return at_; }
  LANEWISE_HOST_DEVICE detail::zip_reference_t<Iterators...> operator*() const {
    return detail::zip_reference_t<Iterators...>(at_);
  }
  LANEWISE_HOST_DEVICE zip_iterator& operator+=(std::ptrdiff_t n) {
    advance(n, std::index_sequence_for<Iterators...>{});
    return *this;
  }
  LANEWISE_HOST_DEVICE std::ptrdiff_t distance_from(const zip_iterator& other) const {
    return get<0>(at_) - get<0>(other.at_);
  }

 private:
  template <std::size_t... Index>
  LANEWISE_HOST_DEVICE void advance(std::ptrdiff_t n, std::index_sequence<Index...> /*fields*/) {
    ((get<Index>(at_) += static_cast<detail::difference_t<Iterators>>(n)), ...);
  }

  tuple<Iterators...> at_;
};

template <detail::random_access... Iterators>
LANEWISE_HOST_DEVICE zip_iterator<tuple<Iterators...>> make_zip_iterator(tuple<Iterators...> iterators) {
  return zip_iterator<tuple<Iterators...>>(iterators);
}

}  // namespace lanewise
