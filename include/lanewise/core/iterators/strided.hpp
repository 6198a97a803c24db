#pragma once

#include <lanewise/core/concepts.hpp>
#include <lanewise/core/iterators/facade.hpp>

namespace lanewise {

/// Reads and writes `first[i * stride]`, such as a column of a matrix. The stride may be negative or 0.
template <detail::random_access Iterator>
class strided_iterator
    : public detail::iterator_facade<strided_iterator<Iterator>, detail::value_t<Iterator>,
                                     decltype(std::declval<Iterator&>()[0]), detail::difference_t<Iterator>> {
  using difference = detail::difference_t<Iterator>;

 public:
  LANEWISE_HOST_DEVICE strided_iterator(Iterator first, difference stride) : first_(first), stride_(stride) {}

  LANEWISE_HOST_DEVICE Iterator base() const { return first_ + (index_ * stride_); }
  LANEWISE_HOST_DEVICE difference stride() const { return stride_; }

  LANEWISE_HOST_DEVICE decltype(std::declval<Iterator&>()[0]) operator*() const { return base()[0]; }
  LANEWISE_HOST_DEVICE strided_iterator& operator+=(difference n) {
    index_ += n;
    return *this;
  }
  LANEWISE_HOST_DEVICE difference distance_from(const strided_iterator& other) const {
    return (stride_ == 0 ? 0 : (first_ - other.first_) / stride_) + index_ - other.index_;
  }

 private:
  Iterator first_;
  difference stride_;
  difference index_ = 0;  ///< Kept apart, since the end of a column lies beyond the end of its matrix.
};

template <detail::random_access Iterator>
LANEWISE_HOST_DEVICE strided_iterator<Iterator> make_strided_iterator(Iterator first,
                                                                      detail::difference_t<Iterator> stride) {
  return {first, stride};
}

}  // namespace lanewise
