#pragma once

// What tells select, unique and partition apart: the rule that gives each item its part, and the values that follow.

#include <lanewise/core/concepts.hpp>
#include <lanewise/core/tuple.hpp>

namespace lanewise::detail {

/// An item goes to the part of the first predicate that holds for it.
template <class... Predicates>
struct by_predicates {
  static constexpr unsigned parts = sizeof...(Predicates);
  tuple<Predicates...> predicates;
};

/// An item goes to the counted part if its flag is set.
template <class Flags>
struct by_flags {
  static constexpr unsigned parts = 1;
  Flags flags;
};

/// An item goes to the counted part if the predicate holds for its flag.
template <class Flags, class Predicate>
struct by_tested_flags {
  static constexpr unsigned parts = 1;

  Flags flags;
  Predicate predicate;
};

/// An item goes to the counted part if it begins a run of equal items.
template <class Equal>
struct by_run_heads {
  static constexpr unsigned parts = 1;
  Equal equal;
};

struct no_values {
  static constexpr std::size_t item_bytes = 0;
  using value_type = std::byte;
};

/// Values that follow their keys into the first part.
template <class In, class Out>
struct carried_values {
  static constexpr std::size_t item_bytes = sizeof(value_t<In>);
  using value_type = value_t<In>;

  In input;
  Out output;
};

}  // namespace lanewise::detail
