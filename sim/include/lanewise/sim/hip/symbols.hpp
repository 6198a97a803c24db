#pragma once

// The host's access to `__device__` and `__constant__` variables.

#include <lanewise/sim/hip/qualifiers.hpp>

#include <hip/driver_types.h>

#include <cstddef>
#include <type_traits>

namespace lanewise::sim::detail {

/// A `__device__` or `__constant__` variable.
struct symbol {
  const volatile void* address;
  std::size_t size;  ///< SIZE_MAX if only the address is known.
};

/// HIP takes either the variable itself, or its address as a temporary.
template <class T>
symbol as_symbol(T&& named) {
  if constexpr (std::is_pointer_v<T>) {
    return {named, ~std::size_t{0}};
  } else {
    return {__builtin_addressof(named), sizeof(named)};
  }
}

hipError_t find_symbol(void** address, symbol variable);
hipError_t copy_to_symbol(symbol variable, const void* source, std::size_t size, std::size_t offset, hipMemcpyKind kind,
                          hipStream_t stream, bool waits) __asm__("lanewise_copy_to_symbol");
hipError_t copy_from_symbol(void* destination, symbol variable, std::size_t size, std::size_t offset,
                            hipMemcpyKind kind, hipStream_t stream, bool waits) __asm__("lanewise_copy_from_symbol");

}  // namespace lanewise::sim::detail

template <class T>
LANEWISE_SIM_WRAPPER hipError_t hipGetSymbolAddress(void** address, T&& symbol) {
  return lanewise::sim::detail::find_symbol(address, lanewise::sim::detail::as_symbol(static_cast<T&&>(symbol)));
}

template <class T>
LANEWISE_SIM_WRAPPER hipError_t hipGetSymbolSize(std::size_t* size, const T& /*symbol*/) {
  *size = sizeof(T);
  return hipSuccess;
}

template <class T>
LANEWISE_SIM_WRAPPER hipError_t hipMemcpyToSymbol(T&& symbol, const void* source, std::size_t size,
                                                  std::size_t offset = 0, hipMemcpyKind kind = hipMemcpyHostToDevice) {
  namespace detail = lanewise::sim::detail;
  return detail::copy_to_symbol(detail::as_symbol(static_cast<T&&>(symbol)), source, size, offset, kind, nullptr, true);
}

template <class T>
LANEWISE_SIM_WRAPPER hipError_t hipMemcpyToSymbolAsync(T&& symbol, const void* source, std::size_t size,
                                                       std::size_t offset, hipMemcpyKind kind,
                                                       hipStream_t stream = nullptr) {
  namespace detail = lanewise::sim::detail;
  return detail::copy_to_symbol(detail::as_symbol(static_cast<T&&>(symbol)), source, size, offset, kind, stream, false);
}

template <class T>
LANEWISE_SIM_WRAPPER hipError_t hipMemcpyFromSymbol(void* destination, T&& symbol, std::size_t size,
                                                    std::size_t offset = 0,
                                                    hipMemcpyKind kind = hipMemcpyDeviceToHost) {
  namespace detail = lanewise::sim::detail;
  return detail::copy_from_symbol(destination, detail::as_symbol(static_cast<T&&>(symbol)), size, offset, kind, nullptr,
                                  true);
}

template <class T>
LANEWISE_SIM_WRAPPER hipError_t hipMemcpyFromSymbolAsync(void* destination, T&& symbol, std::size_t size,
                                                         std::size_t offset, hipMemcpyKind kind,
                                                         hipStream_t stream = nullptr) {
  namespace detail = lanewise::sim::detail;
  return detail::copy_from_symbol(destination, detail::as_symbol(static_cast<T&&>(symbol)), size, offset, kind, stream,
                                  false);
}
