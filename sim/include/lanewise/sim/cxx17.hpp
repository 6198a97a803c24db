#pragma once

// HIP's and CUDA's headers must serve a program in C++17. This has what they use in place of C++20's names.

#if __cplusplus < 201703L
#error "lanewise's HIP and CUDA headers need C++17"
#include <lanewise/stopped_for_lack_of_c++17>  // A compiler goes on after #error, but not after a missing file.
#endif

#include <cstdint>
#include <type_traits>

#if __cplusplus >= 202002L

#include <lanewise/core/dpp.hpp>
#include <lanewise/core/memory_model.hpp>
#include <lanewise/core/target.hpp>

#include <source_location>

#else

// The simulator's calls take these types of the library, whose headers refuse C++17. A test keeps the two the same.
namespace lanewise {
enum class target : std::uint8_t { gfx90a, gfx942, gfx1030, gfx1100, gfx1201, sm_90 };
enum class memory_order : std::uint8_t { relaxed, acquire, release, acq_rel };
enum class memory_scope : std::uint8_t { block, device, system };

namespace detail {
struct dpp_move {
  unsigned control;
  unsigned row_mask = 0xf;
  unsigned bank_mask = 0xf;
};
}  // namespace detail
}  // namespace lanewise

// They take this too. The compiler's builtin dictates its name and its members.
namespace std {
struct source_location {
  struct __impl {
    const char* _M_file_name;
    const char* _M_function_name;
    unsigned _M_line;
    unsigned _M_column;
  };

  [[gnu::always_inline]] static constexpr source_location current(
      decltype(__builtin_source_location()) here = __builtin_source_location()) {
    return {static_cast<const __impl*>(here)};
  }

  const __impl* _M_impl;
};
}  // namespace std

#endif

namespace lanewise::sim::detail {

/// A template's last parameter, as `only_if<condition> = 0`, in place of a constraint.
template <bool Condition>
using only_if = std::enable_if_t<Condition, int>;

/// `std::type_identity_t`: an argument of this type takes no part in deduction.
template <class T>
using same_type = std::enable_if_t<true, T>;

}  // namespace lanewise::sim::detail
