#pragma once

#include <lanewise/core/iterators/facade.hpp>
#include <lanewise/core/iterators/generated.hpp>
#include <lanewise/core/iterators/transform.hpp>
#include <lanewise/cub/types.hpp>

namespace lanewise::cub {

template <std::integral T, std::integral Offset = std::ptrdiff_t>
using CountingInputIterator = counting_iterator<T>;

template <item T, std::integral Offset = std::ptrdiff_t>
using ConstantInputIterator = constant_iterator<T>;

template <item Value, class Function, item_input Iterator, std::integral Offset = std::ptrdiff_t>
using TransformInputIterator = transform_iterator<Iterator, Function, Value>;

template <std::integral Offset = std::ptrdiff_t>
using DiscardOutputIterator = discard_iterator;

/// Reads `{i, source[i]}`, which is what `ArgMin` and `ArgMax` take.
template <item_input Iterator, std::integral Offset = std::ptrdiff_t, item Value = detail::value_t<Iterator>>
class ArgIndexInputIterator : public detail::iterator_facade<ArgIndexInputIterator<Iterator, Offset, Value>,
                                                             KeyValuePair<Offset, Value>, KeyValuePair<Offset, Value>> {
 public:
  LANEWISE_HOST_DEVICE explicit ArgIndexInputIterator(Iterator source, std::type_identity_t<Offset> offset = 0)
      : source_(source), index_(static_cast<std::ptrdiff_t>(offset)) {}

  /// Counts from 0 again, from where it stands.
  LANEWISE_HOST_DEVICE void normalize() {
    source_ += static_cast<detail::difference_t<Iterator>>(index_);
    index_ = 0;
  }

  LANEWISE_HOST_DEVICE KeyValuePair<Offset, Value> operator*() const {
    const detail::value_t<Iterator> value = source_[static_cast<detail::difference_t<Iterator>>(index_)];
    return {static_cast<Offset>(index_), static_cast<Value>(value)};
  }
  LANEWISE_HOST_DEVICE ArgIndexInputIterator& operator+=(std::ptrdiff_t n) {
    index_ += n;
    return *this;
  }
  LANEWISE_HOST_DEVICE std::ptrdiff_t distance_from(const ArgIndexInputIterator& other) const {
    return (source_ - other.source_) + index_ - other.index_;
  }

 private:
  Iterator source_;
  std::ptrdiff_t index_;
};

}  // namespace lanewise::cub
