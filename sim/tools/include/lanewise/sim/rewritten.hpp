#pragma once

// What lanewise-hipcc's rewriter turns HIP's own syntax into, beside `prepare_launch`. It is included ahead of every
// source.

#include <hip/hip_runtime.h>

#include <type_traits>

namespace lanewise::sim::detail {

/// `__launch_bounds__`. What follows the thread count only guides a GPU's register allocation.
template <class Count, class... Hints>
void launch_bounds(Count threads, Hints... /*hints*/) {
  check_launch_bounds(static_cast<unsigned>(threads));
}

/// `extern __shared__`, as a pointer or as a reference to an array.
template <class View>
View dynamic_shared_as() {
  if constexpr (std::is_pointer_v<View>) {
    return static_cast<View>(dynamic_shared());
  } else {
    return *static_cast<std::remove_reference_t<View>*>(dynamic_shared());
  }
}

}  // namespace lanewise::sim::detail
