#pragma once

#include <lanewise/properties/trial.hpp>

#include <concepts>
#include <cstddef>
#include <cstring>
#include <string>
#include <vector>

namespace lanewise::detail {

/// Stands for any result within an error bound of a value.
template <class T>
concept approximation = requires(const T& expected) {
  { expected.value() } -> std::convertible_to<long double>;
  { expected.error_bound() } -> std::convertible_to<long double>;
};

std::string float_text(long double value);
std::string bytes_text(const void* bytes, std::size_t size);

template <class T>
std::string text_of(const T& item) {
  if constexpr (std::floating_point<T>) {
    return float_text(item);
  } else if constexpr (std::integral<T> && sizeof(T) <= sizeof(long long)) {
    return std::to_string(item);
  } else if constexpr (approximation<T>) {
    return float_text(item.value()) + " +- " + float_text(item.error_bound());
  } else {
    return bytes_text(&item, sizeof item);
  }
}

template <class T>
bool agrees(const T& expected, const T& found) {
  return std::memcmp(static_cast<const void*>(&expected), static_cast<const void*>(&found), sizeof(T)) == 0;
}

template <approximation Expected, std::floating_point Float>
bool agrees(const Expected& expected, const Float& found) {
  return expected.admits(found);
}

[[noreturn]] void fail_at(const char* what, std::size_t index, const std::string& expected, const std::string& found);

}  // namespace lanewise::detail

namespace lanewise::properties {

/// `T` itself, compared bit for bit, so it must have no padding. For a float, also a type with `admits(found)`, and
/// with `value()` and `error_bound()` for the report.
template <class Expected, class T>
concept expectation_of = requires(const Expected& expected, const T& found) { detail::agrees(expected, found); };

/// Throws `failure`, naming item `index` of `what`, unless the two agree.
template <class T, expectation_of<T> Expected>
void expect_item(const char* what, std::size_t index, const Expected& expected, const T& found) {
  if (!detail::agrees(expected, found)) detail::fail_at(what, index, detail::text_of(expected), detail::text_of(found));
}

/// Checks `found` from index `first` on against all of `expected`.
template <class T, expectation_of<T> Expected>
void expect_items(const char* what, const std::vector<Expected>& expected, const std::vector<T>& found,
                  std::size_t first = 0) {
  for (std::size_t index = 0; index < expected.size(); ++index) {
    expect_item(what, first + index, expected[index], found.at(first + index));
  }
}

}  // namespace lanewise::properties
