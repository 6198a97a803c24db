#pragma once

// Passes read and write plain arrays. These classes stand between those and what the caller gave for one column.

#include <lanewise/core/double_buffer.hpp>
#include <lanewise/device/aliasing.hpp>
#include <lanewise/device/launch.hpp>
#include <lanewise/device/sort/columns.hpp>

namespace lanewise::detail {

/// One column of a sort_buffers.
template <class T>
struct column_buffers {
  const T* input;
  T* first;
  T* second;
};

inline constexpr std::size_t column_alignment = 256;

/// From an input iterator to an output iterator, with spare arrays in scratch.
template <class In, class Out>
struct iterator_column {
  using value_type = value_t<In>;
  using input_type = std::conditional_t<std::is_convertible_v<In, const value_type*>, const value_type*, In>;
  static constexpr bool writes_output_directly = std::same_as<Out, value_type*>;

  input_type input;
  Out output;

  static std::size_t array_bytes(std::size_t size) {
    return tile_count(size * sizeof(value_type), column_alignment) * column_alignment;
  }
  static std::size_t bytes(std::size_t size) { return (writes_output_directly ? 1 : 2) * array_bytes(size); }

  /// Chooses arrays so that the last pass ends in the output, if it can. The input is copied first if passes cannot
  /// read it, or if the first would overwrite it.
  template <class Copy>
  hipError_t prepare(std::size_t size, unsigned passes, std::byte* scratch, column_buffers<value_type>& buffers,
                     Copy copy) const {
    auto* const spare = reinterpret_cast<value_type*>(scratch);
    value_type* last = nullptr;
    if constexpr (writes_output_directly) {
      last = output;
    } else {
      last = reinterpret_cast<value_type*>(scratch + array_bytes(size));
    }
    buffers.first = passes % 2 == 1 ? last : spare;
    buffers.second = passes % 2 == 1 ? spare : last;
    if constexpr (std::same_as<input_type, const value_type*>) {
      buffers.input = input;
      if (!footprint_of(input, size).overlaps(footprint_of(buffers.first, size))) return hipSuccess;
    }
    buffers.input = buffers.second;
    return copy(input, buffers.second);
  }

  template <class Copy>
  hipError_t finish(unsigned passes, const column_buffers<value_type>& buffers, Copy copy) const {
    if constexpr (writes_output_directly) {
      return hipSuccess;
    } else {
      const value_type* const sorted = passes % 2 == 1 ? buffers.first : buffers.second;
      return copy(sorted, output);
    }
  }

  template <class Copy>
  hipError_t keep_order(Copy copy) const {
    return copy(input, output);
  }
};

/// Within the caller's double buffer. A single tile is sorted where it lies.
template <item T>
struct buffered_column {
  using value_type = T;

  double_buffer<T>* buffer;
  const T* input = buffer->current();
  T* output = buffer->current();

  static std::size_t bytes(std::size_t /*size*/) { return 0; }

  template <class Copy>
  hipError_t prepare(std::size_t /*size*/, unsigned /*passes*/, std::byte* /*scratch*/, column_buffers<T>& buffers,
                     Copy /*copy*/) const {
    buffers = {input, buffer->alternate(), output};
    return hipSuccess;
  }

  template <class Copy>
  hipError_t finish(unsigned passes, const column_buffers<T>& /*buffers*/, Copy /*copy*/) const {
    if (passes % 2 == 1) buffer->swap();
    return hipSuccess;
  }

  template <class Copy>
  hipError_t keep_order(Copy /*copy*/) const {
    return hipSuccess;
  }
};

template <class In, class Out>
iterator_column<In, Out> between(In input, Out output) {
  return {input, output};
}

template <item T>
buffered_column<T> buffered(double_buffer<T>& buffer) {
  return {&buffer};
}

/// The values of a sort of keys alone: a double buffer of nothing.
class absent_column : double_buffer<no_value>, public buffered_column<no_value> {
 public:
  absent_column() : buffered_column{this} {}
  absent_column(const absent_column&) = delete;
  absent_column& operator=(const absent_column&) = delete;
  ~absent_column() = default;
};

}  // namespace lanewise::detail
