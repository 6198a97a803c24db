#pragma once

#include <lanewise/core/concepts.hpp>
#include <lanewise/core/iterators/facade.hpp>
#include <lanewise/core/key_value_pair.hpp>

namespace lanewise {

/// Reads `{offset + i, source[i]}`, which is what `arg_min` and `arg_max` take.
template <item_input Iterator, std::signed_integral Difference = std::ptrdiff_t, item Value = detail::value_t<Iterator>>
class arg_index_iterator
    : public detail::iterator_facade<arg_index_iterator<Iterator, Difference, Value>, key_value_pair<Difference, Value>,
                                     key_value_pair<Difference, Value>, Difference> {
 public:
  LANEWISE_HOST_DEVICE explicit arg_index_iterator(Iterator source, std::type_identity_t<Difference> offset = 0)
      : source_(source), index_(offset) {}

  LANEWISE_HOST_DEVICE Iterator base() const { return source_; }
  LANEWISE_HOST_DEVICE Difference index() const { return index_; }
  /// Counts from 0 again, from where it stands.
  LANEWISE_HOST_DEVICE void normalize() { index_ = 0; }

  LANEWISE_HOST_DEVICE key_value_pair<Difference, Value> operator*() const {
    return {index_, static_cast<Value>(static_cast<detail::value_t<Iterator>>(source_[0]))};
  }
  LANEWISE_HOST_DEVICE arg_index_iterator& operator+=(Difference n) {
    source_ += static_cast<detail::difference_t<Iterator>>(n);
    index_ += n;
    return *this;
  }
  LANEWISE_HOST_DEVICE Difference distance_from(const arg_index_iterator& other) const {
    return static_cast<Difference>(source_ - other.source_);
  }

 private:
  Iterator source_;
  Difference index_;
};

template <item_input Iterator, std::signed_integral Difference = std::ptrdiff_t, item Value = detail::value_t<Iterator>>
LANEWISE_HOST_DEVICE arg_index_iterator<Iterator, Difference, Value> make_arg_index_iterator(
    Iterator source, std::type_identity_t<Difference> offset = 0) {
  return arg_index_iterator<Iterator, Difference, Value>(source, offset);
}

}  // namespace lanewise
