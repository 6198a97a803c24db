#pragma once

#include <lanewise/sim/hip/device_calls.hpp>

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <string_view>
#include <type_traits>

namespace lanewise::sim::detail {

/// A kernel bound to its arguments, with its type erased.
struct kernel_body {
  const void* closure;
  std::size_t size;
  void (*run)(const void* closure);
  const void* (*clone)(const void* closure);  ///< For a graph, which outlives the call.
  void (*destroy)(const void* closure);
};

struct launch_request {
  std::string_view name;  ///< In static storage.
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  kernel_body body;
  unsigned wave_size;  ///< The only width that the kernel can run at, or 0.
};

/// Returns the launch's own error, and records it for hipGetLastError.
hipError_t submit_launch(const launch_request& request, hipStream_t stream);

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

/// Accepts the name of exactly one function.
struct single_function {
  template <class... Parameters>
  auto operator()(void (*kernel)(Parameters...)) const {
    return kernel;
  }
};

/// A launch that waits for its arguments. `Call` calls the kernel by name, which deduces its template arguments.
template <class Call>
struct deduced_launch {
  const char* name;
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  hipStream_t stream;
  Call call;

  template <class... Arguments>
  void operator()(Arguments... arguments) const {
    launch_body(name, grid, block, shared_bytes, stream, [kernel = call, arguments...] { kernel(arguments...); });
  }
};

/// The same where the parameters are known, so that arguments are converted once, on the host.
template <class Call, class... Parameters>
struct typed_launch : deduced_launch<Call> {
  void operator()(Parameters... arguments) const { deduced_launch<Call>::operator()(arguments...); }

  template <class... Arguments>
    requires(!std::is_invocable_v<void(Parameters...), Arguments...> && std::is_invocable_v<Call, Arguments...>)
  void operator()(Arguments&&... arguments) const {
    deduced_launch<Call>::operator()(arguments...);
  }
};

template <class Call, class... Parameters>
typed_launch<Call, Parameters...> with_parameters(const deduced_launch<Call>& launch,
                                                  void (* /*kernel*/)(Parameters...)) {
  return {launch};
}

template <class Find, class Call>
auto prepare_launch(const char* name, Find find, Call call, dim3 grid, dim3 block, std::size_t shared_bytes,
                    hipStream_t stream) {
  const deduced_launch<Call> launch{name, grid, block, shared_bytes, stream, call};
  if constexpr (std::is_invocable_v<Find, single_function>) {
    return with_parameters(launch, find(single_function{}));
  } else {
    return launch;
  }
}

}  // namespace lanewise::sim::detail

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(symbol) symbol
#define HIP_DYNAMIC_SHARED(type, name) \
  auto* const name = static_cast<std::add_pointer_t<type>>(::lanewise::sim::detail::dynamic_shared());

#define LANEWISE_SIM_QUOTE(...) #__VA_ARGS__
// NOLINTBEGIN(bugprone-macro-parentheses): a kernel's name is called as it stands.
#define hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, ...)                                \
  ::lanewise::sim::detail::prepare_launch(                                                                \
      LANEWISE_SIM_QUOTE(kernel),                                                                         \
      [=](auto lanewise_accept) -> decltype(lanewise_accept(kernel)) { return lanewise_accept(kernel); }, \
      [=](const auto&... lanewise_arguments) -> decltype(kernel(lanewise_arguments...)) {                 \
        kernel(lanewise_arguments...);                                                                    \
      },                                                                                                  \
      grid, block, shared_bytes, stream)(__VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)
