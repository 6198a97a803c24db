#pragma once

#include <concepts>
#include <cstddef>
#include <cstring>
#include <string>
#include <vector>

#include "oracle/float_sum.hpp"
#include "properties/framework/trial.hpp"

namespace lanewise::properties {

std::string float_text(long double value);
std::string bytes_text(const void* bytes, std::size_t size);

template <class T>
std::string text_of(const T& item) {
  if constexpr (std::floating_point<T>) {
    return float_text(item);
  } else if constexpr (std::integral<T>) {
    return std::to_string(item);
  } else {
    return bytes_text(&item, sizeof item);
  }
}

template <class Float>
std::string text_of(const oracle::float_sum<Float>& sum) {
  return float_text(sum.value()) + " +- " + float_text(sum.error_bound());
}

/// Bit for bit. The properties' items have no padding.
template <class T>
bool agrees(const T& expected, const T& found) {
  return std::memcmp(static_cast<const void*>(&expected), static_cast<const void*>(&found), sizeof(T)) == 0;
}

template <class Float>
bool agrees(const oracle::float_sum<Float>& expected, const Float& found) {
  return expected.admits(found);
}

[[noreturn]] void fail_at(const char* what, std::size_t index, const std::string& expected, const std::string& found);

/// Throws `failure`, naming item `index` of `what`, unless the two agree.
template <class Expected, class T>
void expect_item(const char* what, std::size_t index, const Expected& expected, const T& found) {
  if (!agrees(expected, found)) fail_at(what, index, text_of(expected), text_of(found));
}

/// Checks `found` from index `first` on against all of `expected`.
template <class Expected, class T>
void expect_items(const char* what, const std::vector<Expected>& expected, const std::vector<T>& found,
                  std::size_t first = 0) {
  for (std::size_t index = 0; index < expected.size(); ++index) {
    expect_item(what, first + index, expected[index], found.at(first + index));
  }
}

}  // namespace lanewise::properties
