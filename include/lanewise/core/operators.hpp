#pragma once

#include <lanewise/core/attributes.hpp>

#include <type_traits>

// Each operator converts its operands to T. With no T, it takes them as they come.

namespace lanewise {

template <class T = void>
struct plus {
  LANEWISE_HOST_DEVICE constexpr T operator()(const T& a, const T& b) const { return static_cast<T>(a + b); }
};

template <>
struct plus<void> {
  template <class A, class B>
  LANEWISE_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const -> decltype(a + b) {
    return a + b;
  }
};

template <class T = void>
struct minus {
  LANEWISE_HOST_DEVICE constexpr T operator()(const T& a, const T& b) const { return static_cast<T>(a - b); }
};

template <>
struct minus<void> {
  template <class A, class B>
  LANEWISE_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const -> decltype(a - b) {
    return a - b;
  }
};

template <class T = void>
struct multiplies {
  LANEWISE_HOST_DEVICE constexpr T operator()(const T& a, const T& b) const { return static_cast<T>(a * b); }
};

template <>
struct multiplies<void> {
  template <class A, class B>
  LANEWISE_HOST_DEVICE constexpr auto operator()(const A& a, const B& b) const -> decltype(a * b) {
    return a * b;
  }
};

/// Of two equivalent operands, gives the first; so does `maximum`.
template <class T = void>
struct minimum {
  LANEWISE_HOST_DEVICE constexpr T operator()(const T& a, const T& b) const { return b < a ? b : a; }
};

template <>
struct minimum<void> {
  template <class A, class B>
  LANEWISE_HOST_DEVICE constexpr std::common_type_t<A, B> operator()(const A& a, const B& b) const {
    return minimum<std::common_type_t<A, B>>{}(a, b);
  }
};

template <class T = void>
struct maximum {
  LANEWISE_HOST_DEVICE constexpr T operator()(const T& a, const T& b) const { return a < b ? b : a; }
};

template <>
struct maximum<void> {
  template <class A, class B>
  LANEWISE_HOST_DEVICE constexpr std::common_type_t<A, B> operator()(const A& a, const B& b) const {
    return maximum<std::common_type_t<A, B>>{}(a, b);
  }
};

template <class T = void>
struct equal_to {
  LANEWISE_HOST_DEVICE constexpr bool operator()(const T& a, const T& b) const { return a == b; }
};

template <>
struct equal_to<void> {
  template <class A, class B>
  LANEWISE_HOST_DEVICE constexpr bool operator()(const A& a, const B& b) const {
    return a == b;
  }
};

template <class T = void>
struct not_equal_to {
  LANEWISE_HOST_DEVICE constexpr bool operator()(const T& a, const T& b) const { return a != b; }
};

template <>
struct not_equal_to<void> {
  template <class A, class B>
  LANEWISE_HOST_DEVICE constexpr bool operator()(const A& a, const B& b) const {
    return a != b;
  }
};

template <class T = void>
struct less {
  LANEWISE_HOST_DEVICE constexpr bool operator()(const T& a, const T& b) const { return a < b; }
};

template <>
struct less<void> {
  template <class A, class B>
  LANEWISE_HOST_DEVICE constexpr bool operator()(const A& a, const B& b) const {
    return a < b;
  }
};

template <class T = void>
struct less_equal {
  LANEWISE_HOST_DEVICE constexpr bool operator()(const T& a, const T& b) const { return a <= b; }
};

template <>
struct less_equal<void> {
  template <class A, class B>
  LANEWISE_HOST_DEVICE constexpr bool operator()(const A& a, const B& b) const {
    return a <= b;
  }
};

template <class T = void>
struct greater {
  LANEWISE_HOST_DEVICE constexpr bool operator()(const T& a, const T& b) const { return a > b; }
};

template <>
struct greater<void> {
  template <class A, class B>
  LANEWISE_HOST_DEVICE constexpr bool operator()(const A& a, const B& b) const {
    return a > b;
  }
};

template <class T = void>
struct greater_equal {
  LANEWISE_HOST_DEVICE constexpr bool operator()(const T& a, const T& b) const { return a >= b; }
};

template <>
struct greater_equal<void> {
  template <class A, class B>
  LANEWISE_HOST_DEVICE constexpr bool operator()(const A& a, const B& b) const {
    return a >= b;
  }
};

template <class T = void>
struct identity {
  LANEWISE_HOST_DEVICE constexpr T operator()(const T& a) const { return a; }
};

template <>
struct identity<void> {
  template <class A>
  LANEWISE_HOST_DEVICE constexpr A operator()(const A& a) const {
    return a;
  }
};

}  // namespace lanewise
