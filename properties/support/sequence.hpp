#pragma once

#include <lanewise/properties/trial.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "oracle/scan.hpp"
#include "properties/support/algebras.hpp"
#include "properties/support/arrays.hpp"

namespace lanewise::properties {

template <class Algebra>
using item_of = typename Algebra::item;

template <class Algebra>
using op_of = decltype(Algebra::op(nullptr));

/// An algebra's endless input, and the oracle's results over `count` items of it from `first` on. An initial value is
/// the item just before them.
template <class Algebra>
class sequence {
 public:
  using item = item_of<Algebra>;
  using reference = typename Algebra::reference;

  explicit sequence(std::uint64_t seed) : first_seed_(seed), seed_(seed) {}
  explicit sequence(trial& current) : sequence(current.seed("data")) {}

  /// Changes every item but item 0.
  void renew() { ++seed_; }

  item at(std::size_t index) const { return Algebra::make(index == 0 ? first_seed_ : seed_, index); }
  std::vector<item> items(std::size_t first, std::size_t count) const { return stretch<item>(first, count); }
  op_of<Algebra> op() const { return Algebra::op(misused_.data()); }

  std::vector<reference> inclusive(std::size_t first, std::size_t count) const {
    return oracle::inclusive_scan(stretch<reference>(first, count), Algebra::combine);
  }
  std::vector<reference> inclusive_with_initial(std::size_t first, std::size_t count) const {
    return oracle::inclusive_scan(stretch<reference>(first, count), reference(at(first - 1)), Algebra::combine);
  }
  std::vector<reference> exclusive(std::size_t first, std::size_t count) const {
    return oracle::exclusive_scan(stretch<reference>(first, count), reference(at(first - 1)), Algebra::combine);
  }
  reference total(std::size_t first, std::size_t count) const {
    return oracle::reduce(stretch<reference>(first, count), Algebra::combine);
  }

  void check_operands() const {
    require(!misused_.is_set(), "the operator was given something other than neighbouring items or their results");
  }

 private:
  template <class T>
  std::vector<T> stretch(std::size_t first, std::size_t count) const {
    std::vector<T> made(count, T(at(0)));
    for (std::size_t index = 0; index < count; ++index) made[index] = T(at(first + index));
    return made;
  }

  std::uint64_t first_seed_;
  std::uint64_t seed_;
  device_flag misused_;
};

}  // namespace lanewise::properties
