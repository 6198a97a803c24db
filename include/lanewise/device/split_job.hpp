#pragma once

// The arguments of select, unique and partition, as the one kernel behind them sees them.

#include <lanewise/core/tuple.hpp>
#include <lanewise/device/aliasing.hpp>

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

/// There is an output for each of Rule's counted parts. One more takes the rest, which are otherwise dropped.
template <class In, class Rule, class Values, class Counts, class... Outputs>
struct split_job {
  using key_type = value_t<In>;
  using values_type = Values;
  static constexpr unsigned parts = Rule::parts;
  static constexpr bool keeps_rest = sizeof...(Outputs) > parts;
  static constexpr bool has_values = Values::item_bytes > 0;
  static constexpr bool has_flags = requires { &Rule::flags; };
  static constexpr bool compares_neighbours = requires { &Rule::equal; };

  In input;
  Rule rule;
  Values values;
  Counts counts;
  tuple<Outputs...> outputs;

  /// Only the first part can be written in place: it alone never gets ahead of the input.
  bool may_overwrite_input(std::size_t size) const {
    const footprint kept = footprint_of(get<0>(outputs), size);
    bool overlaps = kept.overlaps(footprint_of(input, size));
    if constexpr (has_flags) overlaps = overlaps || kept.overlaps(footprint_of(rule.flags, size));
    if constexpr (has_values) {
      overlaps = overlaps || footprint_of(values.output, size).overlaps(footprint_of(values.input, size));
    }
    return overlaps;
  }
};

}  // namespace lanewise::detail
