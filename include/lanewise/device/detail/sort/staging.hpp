#pragma once

// Passes read and write plain arrays. These classes stand between those and what the caller gave for one column.

#include <lanewise/core/double_buffer.hpp>
#include <lanewise/device/detail/call_arrays.hpp>
#include <lanewise/device/detail/scratch_layout.hpp>
#include <lanewise/device/detail/sort/columns.hpp>
#include <lanewise/device/transform.hpp>

namespace lanewise::detail {

/// One column of a sort_buffers.
template <class T>
struct column_buffers {
  const T* input;
  T* first;
  T* second;
  T* last;  ///< Whichever of the two the last pass writes.
};

/// A double buffer can change sides only if the passes move every item.
enum class moved_items : bool { all, those_in_segments };

/// From an input iterator to an output iterator, with spare arrays in scratch.
template <class In, class Out>
struct iterator_column {
  using value_type = value_t<In>;
  using input_type = std::conditional_t<std::is_convertible_v<In, const value_type*>, const value_type*, In>;
  static constexpr bool reads_input_directly = std::same_as<input_type, const value_type*>;
  static constexpr bool writes_output_directly = std::same_as<Out, value_type*>;

  input_type input;
  Out output;

  void list(call_arrays& arrays, std::size_t size, column of) const {
    arrays.input(input, size, of);
    arrays.output(output, size, of);
  }

  /// Chooses arrays so that the last pass ends in the output, if it can. Passes start from a copy of the input if they
  /// cannot read it, if the first would overwrite it, or if the other column's output lies on it.
  column_buffers<value_type> buffers(std::size_t size, unsigned passes, bool overwritten,
                                     scratch_layout& scratch) const {
    const auto take = [&] { return scratch.take<value_type>(size, std::max(column_alignment, alignof(value_type))); };
    value_type* const spare = take();
    value_type* last = nullptr;
    if constexpr (writes_output_directly) {
      last = output;
    } else {
      last = take();
    }
    column_buffers<value_type> chosen{nullptr, passes % 2 == 1 ? last : spare, passes % 2 == 1 ? spare : last, last};
    chosen.input = chosen.second;
    if constexpr (reads_input_directly) {
      if (input != chosen.first && !overwritten) chosen.input = input;
    }
    return chosen;
  }

  template <class Copy>
  hipError_t begin(const column_buffers<value_type>& buffers, Copy copy) const {
    if constexpr (reads_input_directly) {
      if (buffers.input == input) return hipSuccess;
    }
    return copy(input, buffers.second);
  }

  template <class Copy>
  hipError_t finish(const column_buffers<value_type>& buffers, moved_items /*moved*/, Copy copy) const {
    if constexpr (writes_output_directly) {
      return hipSuccess;
    } else {
      return copy(static_cast<const value_type*>(buffers.last), output);
    }
  }

  template <class Copy>
  hipError_t keep_order(Copy copy) const {
    return copy(input, output);
  }
};

/// Within the caller's double buffer. A single tile is sorted where it lies.
template <class T>
struct buffered_column {
  using value_type = T;

  double_buffer<T>* buffer;
  const T* input = buffer->current();
  T* output = buffer->current();

  void list(call_arrays& arrays, std::size_t size, column /*of*/) const {
    arrays.output(buffer->current(), size, column::none);
    arrays.output(buffer->alternate(), size, column::none);
  }

  column_buffers<T> buffers(std::size_t /*size*/, unsigned passes, bool /*overwritten*/,
                            scratch_layout& /*scratch*/) const {
    return {input, buffer->alternate(), output, passes % 2 == 1 ? buffer->alternate() : output};
  }

  template <class Copy>
  hipError_t begin(const column_buffers<T>& /*buffers*/, Copy /*copy*/) const {
    return hipSuccess;
  }

  template <class Copy>
  hipError_t finish(const column_buffers<T>& buffers, moved_items moved, Copy copy) const {
    if (buffers.last == output) return hipSuccess;
    if (moved == moved_items::those_in_segments) return copy(static_cast<const T*>(buffers.last), output);
    buffer->swap();
    return hipSuccess;
  }

  template <class Copy>
  hipError_t keep_order(Copy /*copy*/) const {
    return hipSuccess;
  }
};

/// The values of a sort of keys alone.
struct absent_column {
  using value_type = no_value;

  const no_value* input = nullptr;
  no_value* output = nullptr;
};

template <class In, class Out>
iterator_column<In, Out> between(In input, Out output) {
  return {input, output};
}

template <class T>
buffered_column<T> buffered(double_buffer<T>& buffer) {
  return {&buffer};
}

struct column_copier {
  std::size_t size;
  launcher launch;

  template <class From, class To>
  hipError_t operator()(From from, To to) const {
    return lanewise::transform(from, to, size, convert<value_t<From>>{}, launch.stream, launch.debug_synchronous);
  }
};

/// The keys and the values of one call.
template <class Keys, class Values>
struct sort_columns {
  using key_type = typename Keys::value_type;
  using value_type = typename Values::value_type;
  static constexpr std::size_t item_bytes = std::max(sizeof(key_type), sizeof(value_type));

  Keys keys;
  Values values;

  /// One column's output may be the other's input, as when keys are computed from values that are sorted in place. That
  /// input is then copied first, which cannot work both ways.
  call_arrays arrays(std::size_t size) const {
    call_arrays all;
    keys.list(all, size, column::keys);
    if constexpr (has_values<value_type>) {
      const bool one_way = overwrites(keys, values, size) != overwrites(values, keys, size);
      values.list(all, size, one_way ? column::keys : column::values);
    }
    return all;
  }

  /// For a sort of one tile, which needs no plain arrays.
  auto ends() const {
    using source = columns<decltype(keys.input), decltype(values.input)>;
    using target = columns<decltype(keys.output), decltype(values.output)>;
    return sort_ends<source, target>{{keys.input, values.input}, {keys.output, values.output}};
  }

  /// For a sort that moves nothing. `copy(from, to)` moves one column.
  template <class Copy>
  hipError_t keep_order(std::size_t size, Copy copy) const {
    const auto keep = [&](const auto& one) { return one.keep_order(copy); };
    return reading_first(size, keep, keep);
  }

  /// Takes scratch for the passes and, unless that only measures, calls `run(buffers)` between the copies in and out.
  template <class Copy, class Run>
  hipError_t through_passes(std::size_t size, unsigned passes, moved_items moved, scratch_layout& scratch, Copy copy,
                            Run run) const {
    const column_buffers<key_type> k = keys.buffers(size, passes, overwrites(values, keys, size), scratch);
    column_buffers<value_type> v{};
    if constexpr (has_values<value_type>) v = values.buffers(size, passes, overwrites(keys, values, size), scratch);
    if (scratch.only_measures()) return hipSuccess;

    hipError_t error = reading_first(
        size, [&](const auto& one) { return one.begin(k, copy); }, [&](const auto& one) { return one.begin(v, copy); });
    if (error == hipSuccess) {
      error = run(sort_buffers<key_type, value_type>{{k.input, v.input}, {k.first, v.first}, {k.second, v.second}});
    }
    if constexpr (has_values<value_type>) {
      if (error == hipSuccess) error = values.finish(v, moved, copy);
    }
    return error != hipSuccess ? error : keys.finish(k, moved, copy);
  }

 private:
  template <class Writer, class Reader>
  static bool overwrites(const Writer& writer, const Reader& reader, std::size_t size) {
    if constexpr (has_values<value_type>) {
      call_arrays two;
      two.output(writer.output, size, column::none);
      two.input(reader.input, size);
      return two.sizes_fit() && two.clash();
    } else {
      return false;
    }
  }

  /// Does a step for each column, and first for one whose input the other would overwrite.
  template <class OnKeys, class OnValues>
  hipError_t reading_first(std::size_t size, OnKeys on_keys, OnValues on_values) const {
    if constexpr (has_values<value_type>) {
      const bool values_first = overwrites(keys, values, size);
      const hipError_t error = values_first ? on_values(values) : on_keys(keys);
      return error != hipSuccess ? error : values_first ? on_keys(keys) : on_values(values);
    } else {
      return on_keys(keys);
    }
  }
};

}  // namespace lanewise::detail
