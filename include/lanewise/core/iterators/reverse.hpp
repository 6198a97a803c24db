#pragma once

#include <lanewise/core/concepts.hpp>
#include <lanewise/core/iterators/facade.hpp>

namespace lanewise {

/// Walks backwards, starting just before `end`.
template <detail::random_access Iterator>
class reverse_iterator
    : public detail::iterator_facade<reverse_iterator<Iterator>, detail::value_t<Iterator>,
                                     decltype(std::declval<Iterator&>()[0]), detail::difference_t<Iterator>> {
  using difference = detail::difference_t<Iterator>;

 public:
  reverse_iterator() = default;
  LANEWISE_HOST_DEVICE explicit reverse_iterator(Iterator end) : end_(end) {}

  LANEWISE_HOST_DEVICE Iterator base() const { return end_; }
  LANEWISE_HOST_DEVICE decltype(std::declval<Iterator&>()[0]) operator*() const { return base()[-1]; }
  LANEWISE_HOST_DEVICE reverse_iterator& operator+=(difference n) {
    end_ += -n;
    return *this;
  }
  LANEWISE_HOST_DEVICE difference distance_from(const reverse_iterator& other) const { return other.end_ - end_; }

 private:
  Iterator end_{};
};

template <detail::random_access Iterator>
LANEWISE_HOST_DEVICE reverse_iterator<Iterator> make_reverse_iterator(Iterator end) {
  return reverse_iterator<Iterator>(end);
}

}  // namespace lanewise
