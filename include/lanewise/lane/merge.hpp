#pragma once

// One thread's part in the stable merge of two sorted sequences, a and b. Among equivalent items, a's come first.

#include <lanewise/lane/choose.hpp>
#include <lanewise/lane/items.hpp>

namespace lanewise {

/// Says whether its first operand goes before its second. It must be a strict weak order, as for std::sort.
template <class Compare, class T>
concept comparison = detail::call_converts_to<bool, Compare, T, T>;

namespace detail {

/// `b_first(i, j)` says whether b[j] goes before a[i].
template <std::integral Index, class BFirst>
LANEWISE_DEVICE Index cross_diagonal(Index a_size, Index b_size, Index diagonal, BFirst b_first) {
  Index low = diagonal > b_size ? static_cast<Index>(diagonal - b_size) : Index{0};
  Index high = diagonal < a_size ? diagonal : a_size;
  while (low < high) {
    const auto middle = static_cast<Index>(low + ((high - low) >> 1U));
    if (b_first(middle, static_cast<Index>(diagonal - 1 - middle))) {
      high = middle;
    } else {
      low = static_cast<Index>(middle + 1);
    }
  }
  return low;
}

}  // namespace detail

/// How many of the merge's first `diagonal` items come from a. `diagonal` is at most the sum of the sizes.
template <item_input A, item_input B, std::integral ASize, std::integral BSize, std::integral Diagonal, class Compare>
  requires detail::call_converts_to<bool, Compare, detail::value_t<B>, detail::value_t<A>>
LANEWISE_DEVICE std::common_type_t<ASize, BSize, Diagonal> merge_path(A a, ASize a_size, B b, BSize b_size,
                                                                      Diagonal diagonal, Compare compare) {
  using index = std::common_type_t<ASize, BSize, Diagonal>;
  return detail::cross_diagonal(
      static_cast<index>(a_size), static_cast<index>(b_size), static_cast<index>(diagonal), [&](index i, index j) {
        return static_cast<bool>(compare(static_cast<detail::value_t<B>>(b[static_cast<detail::difference_t<B>>(j)]),
                                         static_cast<detail::value_t<A>>(a[static_cast<detail::difference_t<A>>(i)])));
      });
}

/// `sources` says where each key was read, so that values can follow.
template <item Key, unsigned Count>
struct merged_keys {
  item_array<Key, Count> keys;
  item_array<unsigned, Count> sources;
};

/// The first Count items of the merge of `keys[a, a_end)` and `keys[b, b_end)`. Nothing outside those is read. If they
/// hold fewer, the other results are unspecified. Both lie in one array so that each step takes one load.
template <unsigned Count, item_input In, comparison<detail::value_t<In>> Compare>
LANEWISE_DEVICE merged_keys<detail::value_t<In>, Count> serial_merge(In keys, unsigned a, unsigned a_end, unsigned b,
                                                                     unsigned b_end, Compare compare) {
  using Key = detail::value_t<In>;
  const auto read = [&](unsigned at) { return static_cast<Key>(keys[static_cast<detail::difference_t<In>>(at)]); };
  Key a_key = a < a_end ? read(a) : detail::blank<Key>();
  Key b_key = b < b_end ? read(b) : detail::blank<Key>();
  merged_keys<Key, Count> merged;
  LANEWISE_UNROLL
  for (unsigned i = 0; i < Count; ++i) {
    const bool from_b = b < b_end && (a >= a_end || compare(b_key, a_key));
    const unsigned source = from_b ? b : a;
    Key key = detail::choose(from_b, b_key, a_key);
    merged.keys[i] = key;
    merged.sources[i] = source;
    if (i + 1 < Count && source + 1 < (from_b ? b_end : a_end)) key = read(source + 1);
    a = from_b ? a : source + 1;
    b = from_b ? source + 1 : b;
    a_key = detail::choose(from_b, a_key, key);
    b_key = detail::choose(from_b, key, b_key);
  }
  return merged;
}

}  // namespace lanewise
