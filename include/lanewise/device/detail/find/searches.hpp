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

template <class Config, class In, class Out, class Predicate>
hipError_t dispatch_find_if(In input, Out output, std::size_t size, Predicate predicate, const call_options& call) {
  return dispatch_find<Config>(find_job<In, Predicate, Out>{input, predicate, output, size, false, size},
                               reading(input, size), call);
}

template <class Keys, class Equal>
struct is_among {
  Keys keys;
  std::size_t size;
  Equal equal;

  template <class T>
  LANEWISE_DEVICE bool operator()(const T& value) {
    std::size_t key = 0;
    while (key < size && !equal(value, item_at(keys, key))) ++key;
    return key < size;
  }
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
  const find_job<positions, equals_next<In, Equal>, Out> job{positions(0), {input, equal}, output,
                                                             size,         false,          size > 0 ? size - 1 : 0};
  return dispatch_find<Config>(job, reading(input, size), call);
}

enum class occurrence : bool { first, last };

template <class In, class Keys, class Equal>
struct matches_at {
  In input;
  Keys keys;
  std::size_t keys_size;
  Equal equal;
  occurrence wanted;
  std::size_t starts;

  LANEWISE_DEVICE bool operator()(std::size_t index) {
    const std::size_t start = wanted == occurrence::first ? index : starts - 1 - index;
    std::size_t key = 0;
    while (key < keys_size && equal(item_at(input, start + key), item_at(keys, key))) ++key;
    return key == keys_size;
  }
};

template <class Config, class In, class Keys, class Out, class Equal>
hipError_t dispatch_search(occurrence wanted, In input, Keys keys, Out output, std::size_t size, std::size_t keys_size,
                           Equal equal, const call_options& call) {
  // No keys occur first at 0, and last at the end.
  const std::size_t starts = keys_size == 0      ? (wanted == occurrence::first ? 1 : 0)
                             : keys_size <= size ? size - keys_size + 1
                                                 : 0;
  const find_job<positions, matches_at<In, Keys, Equal>, Out> job{
      positions(0), {input, keys, keys_size, equal, wanted, starts}, output, size, wanted == occurrence::last, starts};
  return dispatch_find<Config>(job, reading(input, size, keys, keys_size), call);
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

template <class Value, class Equal>
struct as_match_runs {
  Value value;
  std::size_t count;
  Equal equal;

  template <class T>
  LANEWISE_DEVICE match_runs operator()(const T& item) const {
    auto same = equal;
    const std::size_t matches = same(item, detail::read(value, 0)) ? 1 : 0;
    return {1, matches, matches, matches >= count ? 0U : 1U};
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
  using runs = transform_iterator<In, as_match_runs<Value, Equal>, match_runs>;
  using job = reduce_job<match_runs, runs, transform_output_iterator<Out, found_run>, match_runs, join_match_runs>;
  call_arrays all = reading(input, size, value, 1);
  all.output(output, 1, column::none);
  return detail::dispatch<Config>(
      listed_job<job>{{runs(input, {value, count, equal}), {{output, {}}, {}, {count}}, size}, std::move(all)}, call);
}

}  // namespace lanewise::detail
