#pragma once

#include <lanewise/sim/hip/device_calls.hpp>
#include <lanewise/sim/hip/unsupported.hpp>

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>

namespace lanewise::sim::detail {

/// A kernel bound to its arguments, with its type erased.
struct kernel_body {
  const void* closure;
  std::size_t size;
  void (*run)(const void* closure);
  const void* (*clone)(const void* closure);  ///< For a graph, which outlives the call.
  void (*destroy)(const void* closure);
};

struct launch_environment;
struct launch_info;

struct launch_request {
  std::string_view name;  ///< In static storage.
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  kernel_body body;
  unsigned wave_size;             ///< The only width that the kernel can run at, or 0.
  bool cooperative = false;       ///< All its blocks are resident together.
  unsigned most_threads = 0;      ///< What its `__launch_bounds__` allow in a block, or 0 if that is not known.
  bool is_deterministic = false;  ///< Its code is known to do the same under every schedule, unless it has a race.
  std::string_view written{};     ///< The kernel as the launch names it, or empty. In static storage.
  /// Runs the whole launch in place of the engine, for a body that is no host code.
  hipError_t (*run_grid)(const launch_request&, const launch_info&, const launch_environment&) = nullptr;
  const void* handle = nullptr;    ///< What the host calls the kernel, if lanewise-hipcc has built it.
  std::size_t shared_limit = 0;    ///< Of static and dynamic shared memory together. The runtime fills it in.
  bool overlaps_previous = false;  ///< It may start before the launch that precedes it in its stream has ended.
};

/// Returns the launch's own error, and records it for hipGetLastError.
hipError_t submit_launch(const launch_request& request, hipStream_t stream) __asm__("lanewise_submit_launch");

/// Whether this is the handle of a kernel that lanewise-hipcc has built.
bool is_kernel_handle(const void* kernel);

/// Launches such a kernel. Fails by name for any other pointer.
hipError_t launch_by_handle(const void* kernel, dim3 grid, dim3 block, void** arguments, std::size_t shared_bytes,
                            hipStream_t stream, bool cooperative) __asm__("lanewise_launch_by_handle");

template <class Body>
void run_body(const void* closure) {
  (*static_cast<const Body*>(closure))();
}

template <class Body>
kernel_body erase_type(const Body& body) {
  return {&body, sizeof(Body), run_body<Body>,
          [](const void* closure) -> const void* { return new Body(*static_cast<const Body*>(closure)); },
          [](const void* closure) { delete static_cast<const Body*>(closure); }};
}

/// Runs `body()` in every thread of the grid.
template <class Body>
hipError_t launch_body(const char* name, dim3 grid, dim3 block, std::size_t shared_bytes, hipStream_t stream,
                       Body body) {
  return submit_launch({name, grid, block, shared_bytes, erase_type(body), 0}, stream);
}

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
inline constexpr bool converts_on_host = (std::is_integral_v<std::decay_t<Argument>> && std::is_pointer_v<Parameter>) ||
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

  template <class... Arguments, only_if<needs_call_as_written<Arguments...>()> = 0>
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
auto prepare_launch(const char* name, Pick pick, Call call, dim3 grid, dim3 block, std::size_t shared_bytes = 0,
                    hipStream_t stream = nullptr) {
  const deduced_launch<Call> launch{name, call, grid, block, shared_bytes, stream};
  if constexpr (std::is_invocable_v<Pick, single_function>) {
    return with_types<IsTemplate>(launch, pick(single_function{}));
  } else {
    return launch;
  }
}

/// Whether a kernel, as it is written, ends in template arguments.
constexpr bool names_template(std::string_view kernel) { return kernel[kernel.find_last_not_of(") ")] == '>'; }

/// A kernel's name from debug information, in static storage.
std::string_view name_of_kernel(const void* kernel);

template <class... Parameters, std::size_t... Index>
hipError_t launch_with_array(void (*kernel)(Parameters...), launch_request request, [[maybe_unused]] void** arguments,
                             hipStream_t stream, std::index_sequence<Index...> /*indices*/) {
  const auto body = [kernel, ... values = *static_cast<std::remove_reference_t<Parameters>*>(arguments[Index])] {
    kernel(values...);
  };
  request.name = name_of_kernel(reinterpret_cast<const void*>(kernel));
  request.body = erase_type(body);
  return submit_launch(request, stream);
}

}  // namespace lanewise::sim::detail

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(symbol) symbol
#define LANEWISE_SIM_QUOTE(...) #__VA_ARGS__

#ifndef LANEWISE_SIM_DEVICE_PASS
// If a host compiler has built the kernel too, only its type says what the array of arguments holds.
#define LANEWISE_SIM_ARRAY_LAUNCH(name, cooperative)                                                                   \
  inline hipError_t name(const void* kernel, dim3 grid, dim3 block, void** arguments, std::size_t shared_bytes = 0,    \
                         hipStream_t stream = nullptr) {                                                               \
    return lanewise::sim::detail::launch_by_handle(kernel, grid, block, arguments, shared_bytes, stream, cooperative); \
  }                                                                                                                    \
  template <class... Parameters>                                                                                       \
  hipError_t name(void (*kernel)(Parameters...), dim3 grid, dim3 block, void** arguments,                              \
                  std::size_t shared_bytes = 0, hipStream_t stream = nullptr) {                                        \
    if (lanewise::sim::detail::is_kernel_handle(reinterpret_cast<const void*>(kernel)))                                \
      return name(reinterpret_cast<const void*>(kernel), grid, block, arguments, shared_bytes, stream);                \
    return lanewise::sim::detail::launch_with_array(kernel, {{}, grid, block, shared_bytes, {}, 0, cooperative},       \
                                                    arguments, stream, std::index_sequence_for<Parameters...>{});      \
  }
LANEWISE_SIM_ARRAY_LAUNCH(hipLaunchKernel, false)
LANEWISE_SIM_ARRAY_LAUNCH(hipLaunchCooperativeKernel, true)
#undef LANEWISE_SIM_ARRAY_LAUNCH

// NOLINTBEGIN(bugprone-macro-parentheses): `name` is being declared.
#define HIP_DYNAMIC_SHARED(type, name) \
  auto* const name = static_cast<std::add_pointer_t<type>>(::lanewise::sim::detail::dynamic_shared());
// NOLINTEND(bugprone-macro-parentheses)

// NOLINTBEGIN(bugprone-macro-parentheses): a kernel's name is called as it stands.
#define hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, ...)                                      \
  ::lanewise::sim::detail::prepare_launch<::lanewise::sim::detail::names_template(LANEWISE_SIM_QUOTE(kernel))>( \
      LANEWISE_SIM_QUOTE(kernel),                                                                               \
      [&](auto lanewise_pick) -> decltype(lanewise_pick(kernel)) { return lanewise_pick(kernel); },             \
      [&](auto&... lanewise_arguments) { kernel(lanewise_arguments...); }, grid, block, shared_bytes,           \
      stream)(__VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)
#endif
