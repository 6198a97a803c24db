#pragma once

// What lanewise-hipcc's rewriter turns HIP's own syntax into. It is included ahead of every source.

#include <hip/hip_runtime.h>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace lanewise::sim::detail {

/// A launch of a kernel whose overload or template arguments depend on what it is called with.
template <class Call>
struct deduced_launch {
  const char* name;
  Call call;
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  hipStream_t stream;

  template <class... Arguments>
  void operator()(Arguments... arguments) const {
    start(call, arguments...);
  }

  template <class Kernel, class... Arguments>
  void start(Kernel kernel, Arguments&... arguments) const {
    launch_body(name, grid, block, shared_bytes, stream, [kernel, arguments...] { kernel(arguments...); });
  }
};

/// Whether an argument would not survive being copied as it is and converted in each thread: an owning buffer that
/// converts to a pointer, say, or a literal 0 for a pointer.
template <class Argument, class Parameter>
concept converts_on_host = (std::is_integral_v<std::decay_t<Argument>> && std::is_pointer_v<Parameter>) ||
                           (std::is_class_v<std::decay_t<Argument>> && std::is_scalar_v<Parameter> &&
                            std::is_convertible_v<Argument, Parameter>);

/// A launch of one known function. Its arguments convert once, on the host, as they do for a GPU.
template <bool IsTemplate, class Call, class... Parameters>
struct typed_launch {
  deduced_launch<Call> launch;
  void (*kernel)(Parameters...);

  /// Default arguments, and template arguments that deduction takes over from their defaults, need the call as written.
  template <class... Arguments>
  static constexpr bool needs_call_as_written() {
    if constexpr (sizeof...(Arguments) != sizeof...(Parameters)) {
      return true;
    } else {
      return IsTemplate && !(converts_on_host<Arguments, Parameters> || ...);
    }
  }

  void operator()(Parameters... arguments) const { launch.start(kernel, arguments...); }

  template <class... Arguments>
    requires(needs_call_as_written<Arguments...>())
  void operator()(Arguments&&... arguments) const {
    launch(std::forward<Arguments>(arguments)...);
  }
};

template <bool IsTemplate, class Call, class... Parameters>
typed_launch<IsTemplate, Call, Parameters...> with_types(deduced_launch<Call> launch, void (*kernel)(Parameters...)) {
  return {launch, kernel};
}

/// Accepts a kernel's name only if it names one function.
struct single_function {
  template <class Function>
  Function* operator()(Function* kernel) const {
    return kernel;
  }
};

/// `kernel<<<grid, block, shared_bytes, stream>>>`. `pick(f)` is `f(kernel)`, and `call(x...)` is `kernel(x...)`.
template <bool IsTemplate, class Pick, class Call>
auto chevrons(const char* name, Pick pick, Call call, dim3 grid, dim3 block, std::size_t shared_bytes = 0,
              hipStream_t stream = nullptr) {
  const deduced_launch<Call> launch{name, call, grid, block, shared_bytes, stream};
  if constexpr (std::is_invocable_v<Pick, single_function>) {
    return with_types<IsTemplate>(launch, pick(single_function{}));
  } else {
    return launch;
  }
}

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
