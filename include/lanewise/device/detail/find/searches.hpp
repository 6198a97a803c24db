#pragma once

// Each search, as a test for `find_job` or as the operator of a reduction.

#include <lanewise/core/iterators.hpp>
#include <lanewise/device/detail/find/job.hpp>
#include <lanewise/device/detail/reduce/job.hpp>

namespace lanewise::detail {

template <class In>
call_arrays reading(const In& input, std::size_t size) {
  call_arrays all;
  all.input(input, size);
  return all;
}

template <class In, class Keys>
call_arrays reading(const In& input, std::size_t size, const Keys& keys, std::size_t keys_size) {
  call_arrays all = reading(input, size);
  all.input(keys, keys_size);
  return all;
}

template <class Predicate>
struct satisfies {
  Predicate predicate;

  template <class Visit>
  LANEWISE_DEVICE void for_each_predicate(Visit visit) {
    visit(predicate);
  }
  LANEWISE_DEVICE static bool confirms(std::size_t /*index*/) { return true; }
};

template <class Config, class In, class Out, class Predicate>
hipError_t dispatch_find_if(In input, Out output, std::size_t size, Predicate predicate, const call_options& call) {
  return dispatch_find<Config>(find_job<In, satisfies<Predicate>, Out>{input, {predicate}, output, size, false, size},
                               reading(input, size), call);
}

template <class Keys, class Equal>
struct equals_key {
  value_t<Keys> key;
  Equal& equal;

  template <class T>
  LANEWISE_DEVICE bool operator()(const T& value) const {
    return static_cast<bool>(equal(value, key));
  }
};

template <class Keys, class Equal>
struct is_among {
  Keys keys;
  std::size_t size;
  Equal equal;

  template <class Visit>
  LANEWISE_DEVICE void for_each_predicate(Visit visit) {
    for (std::size_t index = 0; index < size; ++index) visit(equals_key<Keys, Equal>{item_at(keys, index), equal});
  }
  LANEWISE_DEVICE static bool confirms(std::size_t /*index*/) { return true; }
};

template <class Config, class In, class Keys, class Out, class Equal>
hipError_t dispatch_find_first_of(In input, Keys keys, Out output, std::size_t size, std::size_t keys_size, Equal equal,
                                  const call_options& call) {
  const find_job<In, is_among<Keys, Equal>, Out> job{input, {keys, keys_size, equal}, output, size, false, size};
  return dispatch_find<Config>(job, reading(input, size, keys, keys_size), call);
}

template <class In, class Equal>
struct equals_next {
  In input;
  Equal equal;

  LANEWISE_DEVICE bool operator()(std::size_t index) { return equal(item_at(input, index), item_at(input, index + 1)); }
};

using positions = counting_iterator<std::size_t>;

template <class Config, class In, class Out, class Equal>
hipError_t dispatch_adjacent_find(In input, Out output, std::size_t size, Equal equal, const call_options& call) {
  const find_job<positions, satisfies<equals_next<In, Equal>>, Out> job{
      positions(0), {{input, equal}}, output, size, false, size > 0 ? size - 1 : 0};
  return dispatch_find<Config>(job, reading(input, size), call);
}

enum class occurrence : bool { first, last };

/// A `reverse_iterator` would ask more of the input than a call does.
template <class In>
struct item_from_end {
  In input;
  std::size_t size;

  LANEWISE_DEVICE value_t<In> operator()(std::size_t index) const { return item_at(input, size - 1 - index); }
};

template <occurrence Wanted, class In, class Keys, class Equal>
struct begins_match {
  In input;
  Keys keys;
  std::size_t keys_size;
  Equal equal;
  std::size_t starts;

  template <class Visit>
  LANEWISE_DEVICE void for_each_predicate(Visit visit) {
    if (keys_size > 0) visit(equals_key<Keys, Equal>{item_at(keys, 0), equal});
  }

  LANEWISE_DEVICE bool confirms(std::size_t index) {
    const std::size_t start = Wanted == occurrence::first ? index : starts - 1 - index;
    std::size_t key = 1;
    while (key < keys_size && equal(item_at(input, start + key), item_at(keys, key))) ++key;
    return key == keys_size;
  }
};

template <class Config, occurrence Wanted, class In, class Keys, class Out, class Equal>
hipError_t dispatch_search(In input, Keys keys, Out output, std::size_t size, std::size_t keys_size, Equal equal,
                           const call_options& call) {
  if (!can_count_to<Out>(size)) return hipErrorInvalidValue;
  constexpr bool backwards = Wanted == occurrence::last;
  const std::size_t starts = keys_size > 0 && keys_size <= size ? size - keys_size + 1 : 0;
  // No keys occur first at 0, and last at the end.
  const std::size_t missing = keys_size == 0 && !backwards ? 0 : size;
  const auto find_among = [&]<class Starts>(const Starts& each) {
    const find_job<Starts, begins_match<Wanted, In, Keys, Equal>, Out> job{
        each, {input, keys, keys_size, equal, starts}, output, missing, backwards, starts};
    return dispatch_find<Config>(job, reading(input, size, keys, keys_size), call);
  };
  if constexpr (backwards) {
    return find_among(transform_iterator<positions, item_from_end<In>, value_t<In>>(positions(0), {input, starts}));
  } else {
    return find_among(input);
  }
}

/// What a search for a run of matching items must know of a stretch of the input.
struct match_runs {
  std::size_t length;
  std::size_t leading;   ///< How many matches it begins with,
  std::size_t trailing;  ///< and ends with.
  std::size_t found;     ///< Where its first run that is long enough begins, or its length.
};

struct join_match_runs {
  std::size_t count;

  LANEWISE_HOST_DEVICE match_runs operator()(const match_runs& a, const match_runs& b) const {
    const bool across = a.trailing + b.leading >= count;
    return {a.length + b.length, a.leading == a.length ? a.length + b.leading : a.leading,
            b.trailing == b.length ? b.length + a.trailing : b.trailing,
            a.found < a.length ? a.found
            : across           ? a.length - a.trailing
                               : a.length + b.found};
  }
};

/// Sums up a few items at a time in a word of bits, which is far quicker than to join them one by one.
template <class In, class Value, class Equal>
struct match_runs_of_group {
  static constexpr unsigned group = 16;

  In input;
  std::size_t size;
  Value value;
  std::size_t count;
  Equal equal;

  LANEWISE_DEVICE match_runs operator()(std::size_t index) const {
    const unsigned length = at_most(size - (index * group), group);
    const std::uint32_t matches = matches_among(detail::advanced(input, index * group), length);
    std::uint32_t run_starts = count == 0 ? 1 : count <= group ? matches : 0;
    for (unsigned i = 1; i < count && run_starts != 0; ++i) run_starts &= matches >> i;
    return {length, lowest_bit(~matches), 31 - highest_lane(~(matches << (32 - length))),
            lowest_bit(run_starts | (1U << length))};
  }

  LANEWISE_DEVICE std::uint32_t matches_among(const In& items, unsigned length) const {
    auto same = equal;
    const equals_key<Value, Equal> matches{item_at(value, 0), same};
    std::uint32_t bits = 0;
    if constexpr (wide_pointer<In, group> && sizeof(value_t<In>) <= sizeof(std::uint64_t)) {
      if (length == group && allows_wide_access<group>(items)) {
        const auto loaded = from_words<slots<value_t<In>, group>>(read_wide<group>(items));
        LANEWISE_UNROLL
        for (unsigned i = 0; i < group; ++i) bits |= matches(loaded.at[i]) ? 1U << i : 0;
        return bits;
      }
    }
    LANEWISE_UNROLL
    for (unsigned i = 0; i < group; ++i) bits |= i < length && matches(detail::read(items, i)) ? 1U << i : 0;
    return bits;
  }
};

struct found_run {
  LANEWISE_HOST_DEVICE std::size_t operator()(const match_runs& all) const { return all.found; }
};

/// A reduction takes the same time however long the runs are.
template <class Config, class In, class Out, class Value, class Equal>
hipError_t dispatch_search_n(In input, Out output, std::size_t size, std::size_t count, Value value, Equal equal,
                             const call_options& call) {
  if (!can_count_to<Out>(size)) return hipErrorInvalidValue;
  using of_group = match_runs_of_group<In, Value, Equal>;
  using runs = transform_iterator<positions, of_group, match_runs>;
  using job = reduce_job<match_runs, runs, transform_output_iterator<Out, found_run>, match_runs, join_match_runs>;
  call_arrays all = reading(input, size, value, 1);
  all.output(output, 1, column::none);
  const runs groups(positions(0), {input, size, value, count, equal});
  return detail::dispatch<Config>(
      listed_job<job>{{groups, {{output, {}}, {}, {count}}, tile_count(size, of_group::group)}, std::move(all)}, call);
}

}  // namespace lanewise::detail
