#pragma once

#include <lanewise/sim/cxx17.hpp>

#include <cstddef>
#include <type_traits>

namespace lanewise::sim::detail {

template <class T, unsigned Size>
struct vector_members;

template <class T>
struct vector_members<T, 1> {
  T x;
};

template <class T>
struct alignas(2 * sizeof(T)) vector_members<T, 2> {
  T x, y;
};

template <class T>
struct vector_members<T, 3> {
  T x, y, z;
};

template <class T>
struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) vector_members<T, 4> {
  T x, y, z, w;
};

/// Calls `visit` on each pair of members, in order.
template <class T, unsigned Size, class Left, class Visit>
constexpr void for_each_member(Left& a, const vector_members<T, Size>& b, Visit visit) {
  visit(a.x, b.x);
  if constexpr (Size > 1) visit(a.y, b.y);
  if constexpr (Size > 2) visit(a.z, b.z);
  if constexpr (Size > 3) visit(a.w, b.w);
}

}  // namespace lanewise::sim::detail

template <class T, unsigned Size>
struct HIP_vector_type : lanewise::sim::detail::vector_members<T, Size> {
  using value_type = T;

  HIP_vector_type() = default;

  // `First` keeps clang from counting this as a default constructor, which would make the type non-trivial.
  template <
      class First, class... Rest, lanewise::sim::detail::only_if<1 + sizeof...(Rest) == Size> = 0,
      lanewise::sim::detail::only_if<(std::is_convertible_v<First, T> && ... && std::is_convertible_v<Rest, T>)> = 0>
  constexpr HIP_vector_type(First first, Rest... rest)
      : lanewise::sim::detail::vector_members<T, Size>{static_cast<T>(first), static_cast<T>(rest)...} {}

  template <class Value, lanewise::sim::detail::only_if<(Size > 1 && std::is_convertible_v<Value, T>)> = 0>
  constexpr explicit HIP_vector_type(Value all) : lanewise::sim::detail::vector_members<T, Size>{} {
    lanewise::sim::detail::for_each_member(*this, *this, [all](T& member, T) { member = static_cast<T>(all); });
  }
};

// Templates, so that a program's own operators for these types take precedence.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators.
#define LANEWISE_SIM_VECTOR_OPERATOR(op, assign)                                                                      \
  template <class T, unsigned Size>                                                                                   \
  constexpr HIP_vector_type<T, Size>& operator assign(HIP_vector_type<T, Size>& a,                                    \
                                                      const HIP_vector_type<T, Size>& b) {                            \
    lanewise::sim::detail::for_each_member(a, b, [](T& left, T right) { left = static_cast<T>(left op right); });     \
    return a;                                                                                                         \
  }                                                                                                                   \
  template <class T, unsigned Size>                                                                                   \
  constexpr HIP_vector_type<T, Size>& operator assign(HIP_vector_type<T, Size>& a,                                    \
                                                      lanewise::sim::detail::same_type<T> b) {                        \
    return a assign HIP_vector_type<T, Size>(b);                                                                      \
  }                                                                                                                   \
  template <class T, unsigned Size>                                                                                   \
  constexpr HIP_vector_type<T, Size> operator op(HIP_vector_type<T, Size> a, HIP_vector_type<T, Size> b) {            \
    return operator assign<T, Size>(a, b);                                                                            \
  }                                                                                                                   \
  template <class T, unsigned Size>                                                                                   \
  constexpr HIP_vector_type<T, Size> operator op(HIP_vector_type<T, Size> a, lanewise::sim::detail::same_type<T> b) { \
    return operator assign<T, Size>(a, b);                                                                            \
  }                                                                                                                   \
  template <class T, unsigned Size>                                                                                   \
  constexpr HIP_vector_type<T, Size> operator op(lanewise::sim::detail::same_type<T> a, HIP_vector_type<T, Size> b) { \
    return operator op<T, Size>(HIP_vector_type<T, Size>(a), b);                                                      \
  }

// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
LANEWISE_SIM_VECTOR_OPERATOR(+, +=)
LANEWISE_SIM_VECTOR_OPERATOR(-, -=)
LANEWISE_SIM_VECTOR_OPERATOR(*, *=)
LANEWISE_SIM_VECTOR_OPERATOR(/, /=)
LANEWISE_SIM_VECTOR_OPERATOR(%, %=)
LANEWISE_SIM_VECTOR_OPERATOR(&, &=)
LANEWISE_SIM_VECTOR_OPERATOR(|, |=)
LANEWISE_SIM_VECTOR_OPERATOR(^, ^=)
LANEWISE_SIM_VECTOR_OPERATOR(<<, <<=)
LANEWISE_SIM_VECTOR_OPERATOR(>>, >>=)
// clang-format on
#undef LANEWISE_SIM_VECTOR_OPERATOR

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators.
#define LANEWISE_SIM_VECTOR_STEP(op, assign)                                         \
  template <class T, unsigned Size>                                                  \
  constexpr HIP_vector_type<T, Size>& operator op(HIP_vector_type<T, Size>& a) {     \
    return a assign 1;                                                               \
  }                                                                                  \
  template <class T, unsigned Size>                                                  \
  constexpr HIP_vector_type<T, Size> operator op(HIP_vector_type<T, Size>& a, int) { \
    const HIP_vector_type<T, Size> before = a;                                       \
    a assign 1;                                                                      \
    return before;                                                                   \
  }
// NOLINTEND(bugprone-macro-parentheses)
LANEWISE_SIM_VECTOR_STEP(++, +=)
LANEWISE_SIM_VECTOR_STEP(--, -=)
#undef LANEWISE_SIM_VECTOR_STEP

template <class T, unsigned Size>
constexpr HIP_vector_type<T, Size> operator-(HIP_vector_type<T, Size> a) {
  lanewise::sim::detail::for_each_member(a, a, [](T& member, T value) { member = static_cast<T>(-value); });
  return a;
}

template <class T, unsigned Size>
constexpr HIP_vector_type<T, Size> operator~(HIP_vector_type<T, Size> a) {
  lanewise::sim::detail::for_each_member(a, a, [](T& member, T value) { member = static_cast<T>(~value); });
  return a;
}

template <class T, unsigned Size>
constexpr bool operator==(const HIP_vector_type<T, Size>& a, const HIP_vector_type<T, Size>& b) {
  bool equal = true;
  lanewise::sim::detail::for_each_member(a, b, [&equal](T left, T right) { equal = equal && left == right; });
  return equal;
}

template <class T, unsigned Size>
constexpr bool operator==(const HIP_vector_type<T, Size>& a, lanewise::sim::detail::same_type<T> all) {
  return a == HIP_vector_type<T, Size>(all);
}

// From C++20 on, the compiler derives these.
#if __cplusplus < 202002L
template <class T, unsigned Size>
constexpr bool operator==(lanewise::sim::detail::same_type<T> all, const HIP_vector_type<T, Size>& b) {
  return b == all;
}

template <class T, unsigned Size>
constexpr bool operator!=(const HIP_vector_type<T, Size>& a, const HIP_vector_type<T, Size>& b) {
  return !(a == b);
}

template <class T, unsigned Size>
constexpr bool operator!=(const HIP_vector_type<T, Size>& a, lanewise::sim::detail::same_type<T> all) {
  return !(a == all);
}

template <class T, unsigned Size>
constexpr bool operator!=(lanewise::sim::detail::same_type<T> all, const HIP_vector_type<T, Size>& b) {
  return !(b == all);
}
#endif

#define LANEWISE_SIM_VECTORS(name, type)                                         \
  using name##1 = HIP_vector_type<type, 1>;                                      \
  using name##2 = HIP_vector_type<type, 2>;                                      \
  using name##3 = HIP_vector_type<type, 3>;                                      \
  using name##4 = HIP_vector_type<type, 4>;                                      \
  constexpr name##1 make_##name##1(type x) { return {x}; }                       \
  constexpr name##2 make_##name##2(type x, type y) { return {x, y}; }            \
  constexpr name##3 make_##name##3(type x, type y, type z) { return {x, y, z}; } \
  constexpr name##4 make_##name##4(type x, type y, type z, type w) { return {x, y, z, w}; }

LANEWISE_SIM_VECTORS(char, char)
LANEWISE_SIM_VECTORS(uchar, unsigned char)
LANEWISE_SIM_VECTORS(short, short)
LANEWISE_SIM_VECTORS(ushort, unsigned short)
LANEWISE_SIM_VECTORS(int, int)
LANEWISE_SIM_VECTORS(uint, unsigned)
LANEWISE_SIM_VECTORS(long, long)
LANEWISE_SIM_VECTORS(ulong, unsigned long)
LANEWISE_SIM_VECTORS(longlong, long long)
LANEWISE_SIM_VECTORS(ulonglong, unsigned long long)
LANEWISE_SIM_VECTORS(float, float)
LANEWISE_SIM_VECTORS(double, double)
#undef LANEWISE_SIM_VECTORS

struct dim3 {
  unsigned x, y, z;

  constexpr dim3(unsigned width = 1, unsigned height = 1, unsigned depth = 1) : x(width), y(height), z(depth) {}
  constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
  constexpr operator uint3() const { return {x, y, z}; }
};
