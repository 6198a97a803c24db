#pragma once

#include <lanewise/core/attributes.hpp>
#include <lanewise/core/half_floats.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>

namespace lanewise {

/// Whether a copy of a T's bytes is a copy of the T. Some types are so without being trivially copyable, because they
/// spell out a copy that does nothing more. Specialise it for one of your own, such as a struct that holds a __half2.
template <class T>
inline constexpr bool is_bitwise_copyable = std::is_trivially_copyable_v<T> || detail::half_float_pair<T>;
template <class First, class Second>
inline constexpr bool is_bitwise_copyable<std::pair<First, Second>> =
    is_bitwise_copyable<First> && is_bitwise_copyable<Second>;
template <class T, std::size_t Count>
inline constexpr bool is_bitwise_copyable<std::array<T, Count>> = is_bitwise_copyable<T>;

/// What a primitive can hold: a type that moves as plain bytes. It needs no default constructor.
template <class T>
concept item = is_bitwise_copyable<T> && std::is_copy_constructible_v<T> && std::is_copy_assignable_v<T>;

namespace detail {

template <class Iterator>
using value_t = std::remove_cv_t<typename std::iterator_traits<Iterator>::value_type>;

template <class Iterator>
using difference_t = typename std::iterator_traits<Iterator>::difference_type;

/// HIP's clang finds std::convertible_to false in a __device__ function, because it calls a host function.
template <class From, class To>
concept implicitly_converts_to = std::is_convertible_v<From, To>;

/// HIP's clang hides a __device__ call operator from the host, even in a concept, but not from this function.
template <class Function, class... Values>
__host__ __device__ auto call_on_either_side(Function& function, const Values&... values)
    -> decltype(function(values...));

/// For `decltype` only. HIP's clang hides std::declval from a __device__ function.
template <class T>
__host__ __device__ T& some();

template <class Function, class... Values>
using call_result_t = decltype(detail::call_on_either_side(some<Function>(), some<const Values>()...));

template <class Result, class Function, class... Values>
concept call_converts_to = requires(Function& function, const Values&... values) {
  static_cast<Result>(detail::call_on_either_side(function, values...));
};

template <class Iterator>
concept random_access = requires(Iterator it, difference_t<Iterator> offset) {
  it[offset];
  { it + offset } -> implicitly_converts_to<Iterator>;
};

template <class T>
concept object = std::is_object_v<T>;

/// A device-level call asks no more of an input, so that it can say in a sentence why its values are no items.
template <class Iterator>
concept readable = random_access<Iterator> && object<value_t<Iterator>>;

template <class From, class To>
concept converts_to = requires(const From& from) { static_cast<To>(from); };

}  // namespace detail

/// A random-access iterator whose values are items.
template <class Iterator>
concept item_input = detail::readable<Iterator> && item<detail::value_t<Iterator>>;

/// A random-access iterator that can be assigned a T.
template <class Iterator, class T>
concept item_output = detail::random_access<Iterator> && requires(Iterator it, const T& value) { it[0] = value; };

namespace detail {

template <class Out, class In>
concept output_for = item_output<Out, value_t<In>>;

}  // namespace detail

/// Combines two items into one. It must be associative; it need not commute or have an identity.
template <class Op, class T>
concept associative_operator = detail::call_converts_to<T, Op, T, T>;

}  // namespace lanewise
