#pragma once

#include <lanewise/core/concepts.hpp>
#include <lanewise/core/iterators/facade.hpp>
#include <lanewise/core/operators.hpp>

namespace lanewise {
namespace detail {

/// One position of an iterator, which is touched only if it is kept.
template <class Iterator>
class guarded_reference {
  using value = value_t<Iterator>;

 public:
  LANEWISE_HOST_DEVICE guarded_reference(Iterator at, bool kept) : at_(at), kept_(kept) {}
  guarded_reference(const guarded_reference&) = default;
  ~guarded_reference() = default;

  // NOLINTNEXTLINE(google-explicit-constructor): it stands in for the value.
  LANEWISE_HOST_DEVICE operator value() const { return kept_ ? static_cast<value>(at_[0]) : value{}; }

  template <class T>
  LANEWISE_HOST_DEVICE guarded_reference& operator=(const T& source) {
    if constexpr (std::is_arithmetic_v<value>) {
      if (kept_) at_[0] = static_cast<value>(source);
    } else {
      if (kept_) at_[0] = source;
    }
    return *this;
  }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment,cert-oop54-cpp): assigns the value, as a reference would.
  LANEWISE_HOST_DEVICE guarded_reference& operator=(const guarded_reference& source) {
    *this = static_cast<value>(source);
    return *this;
  }

 private:
  Iterator at_;
  bool kept_;
};

}  // namespace detail

/// Stands for `data[i]` where `predicate(tests[i])`. Elsewhere it reads a value-initialised item and drops writes.
template <detail::random_access Data, item_input Tests, class Predicate>
  requires std::is_copy_constructible_v<Predicate>
class predicate_iterator
    : public detail::iterator_facade<predicate_iterator<Data, Tests, Predicate>, detail::value_t<Data>,
                                     detail::guarded_reference<Data>, detail::difference_t<Data>> {
  using difference = detail::difference_t<Data>;

 public:
  LANEWISE_HOST_DEVICE predicate_iterator(Data data, Tests tests, Predicate predicate)
      : data_(data), tests_(tests), predicate_(predicate) {}

  LANEWISE_HOST_DEVICE Data base() const { return data_; }
  LANEWISE_HOST_DEVICE Tests tests() const { return tests_; }

  LANEWISE_HOST_DEVICE detail::guarded_reference<Data> operator*() const {
    return {data_, static_cast<bool>(predicate_(static_cast<detail::value_t<Tests>>(tests_[0])))};
  }
  LANEWISE_HOST_DEVICE predicate_iterator& operator+=(difference n) {
    data_ += n;
    tests_ += static_cast<detail::difference_t<Tests>>(n);
    return *this;
  }
  LANEWISE_HOST_DEVICE difference distance_from(const predicate_iterator& other) const { return data_ - other.data_; }

 private:
  Data data_;
  Tests tests_;
  Predicate predicate_;
};

template <detail::random_access Data, item_input Tests, class Predicate>
LANEWISE_HOST_DEVICE predicate_iterator<Data, Tests, Predicate> make_predicate_iterator(Data data, Tests tests,
                                                                                        Predicate predicate) {
  return {data, tests, predicate};
}

/// Tests the data itself.
template <item_input Data, class Predicate>
LANEWISE_HOST_DEVICE predicate_iterator<Data, Data, Predicate> make_predicate_iterator(Data data, Predicate predicate) {
  return {data, data, predicate};
}

/// Keeps the positions whose flag is true.
template <detail::random_access Data, item_input Flags>
LANEWISE_HOST_DEVICE predicate_iterator<Data, Flags, identity<>> make_mask_iterator(Data data, Flags flags) {
  return {data, flags, {}};
}

}  // namespace lanewise
