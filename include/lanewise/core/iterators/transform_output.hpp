#pragma once

#include <lanewise/core/concepts.hpp>
#include <lanewise/core/iterators/facade.hpp>
#include <lanewise/core/iterators/generated.hpp>

namespace lanewise {
namespace detail {

template <class Iterator, class Function>
class transforming_reference {
 public:
  LANEWISE_HOST_DEVICE transforming_reference(Iterator at, Function function) : at_(at), function_(function) {}

  template <class T>
  LANEWISE_HOST_DEVICE transforming_reference& operator=(const T& value) {
    if constexpr (std::is_arithmetic_v<value_t<Iterator>>) {
      at_[0] = static_cast<value_t<Iterator>>(function_(value));
    } else {
      at_[0] = function_(value);
    }
    return *this;
  }

 private:
  Iterator at_;
  Function function_;
};

}  // namespace detail

/// An output that stores `function(item)`. It cannot be read, and has no say in the type of a sum.
template <detail::random_access Iterator, class Function>
  requires std::is_copy_constructible_v<Function>
class transform_output_iterator
    : public detail::iterator_facade<transform_output_iterator<Iterator, Function>, detail::discarded,
                                     detail::transforming_reference<Iterator, Function>,
                                     detail::difference_t<Iterator>> {
  using difference = detail::difference_t<Iterator>;

 public:
  LANEWISE_HOST_DEVICE transform_output_iterator(Iterator target, Function function)
      : target_(target), function_(function) {}

  LANEWISE_HOST_DEVICE Iterator base() const { return target_; }
  LANEWISE_HOST_DEVICE detail::transforming_reference<Iterator, Function> operator*() const {
    return {target_, function_};
  }
  LANEWISE_HOST_DEVICE transform_output_iterator& operator+=(difference n) {
    target_ += n;
    return *this;
  }
  LANEWISE_HOST_DEVICE difference distance_from(const transform_output_iterator& other) const {
    return target_ - other.target_;
  }

 private:
  Iterator target_;
  Function function_;
};

template <detail::random_access Iterator, class Function>
LANEWISE_HOST_DEVICE transform_output_iterator<Iterator, Function> make_transform_output_iterator(Iterator target,
                                                                                                  Function function) {
  return {target, function};
}

}  // namespace lanewise
