#pragma once

#include <lanewise/cub/device_arguments.hpp>
#include <lanewise/device/transform.hpp>

namespace lanewise::detail {

/// For calls that need no scratch. An allocation of no bytes could be null, which would ask for the size again.
inline hipError_t ask_for_one_byte(std::size_t& bytes) {
  bytes = 1;
  return hipSuccess;
}

/// An iterator, or anyone's tuple of them.
template <class In>
concept transform_inputs = readable<In> || requires { sizeof(std::tuple_size<In>); };

template <class Tuple, std::size_t... Index>
auto as_tuple(const Tuple& inputs, std::index_sequence<Index...> /*indices*/) {
  return lanewise::make_tuple(get<Index>(inputs)...);
}

template <transform_inputs In>
auto as_inputs(const In& inputs) {
  if constexpr (readable<In>) {
    return inputs;
  } else {
    return detail::as_tuple(inputs, std::make_index_sequence<std::tuple_size_v<In>>{});
  }
}

}  // namespace lanewise::detail

namespace lanewise::cub {

struct DeviceFor {
  template <std::integral Count, class Op>
  static hipError_t Bulk(Count n, Op op, hipStream_t stream = nullptr, bool debug = false) {
    return ForEachN(counting_iterator<Count>(0), n, op, stream, debug);
  }

  template <std::integral Count, class Op>
  static hipError_t Bulk(void* scratch, std::size_t& bytes, Count n, Op op, hipStream_t stream = nullptr,
                         bool debug = false) {
    return scratch ? Bulk(n, op, stream, debug) : detail::ask_for_one_byte(bytes);
  }

  template <detail::readable In, detail::item_count Count, class Op>
  static hipError_t ForEachN(In first, Count n, Op op, hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::for_each(first, detail::size_of(n), op, stream, debug);
  }

  template <detail::readable In, detail::item_count Count, class Op>
  static hipError_t ForEachN(void* scratch, std::size_t& bytes, In first, Count n, Op op, hipStream_t stream = nullptr,
                             bool debug = false) {
    return scratch ? ForEachN(first, n, op, stream, debug) : detail::ask_for_one_byte(bytes);
  }

  template <detail::readable In, class Op>
  static hipError_t ForEach(In first, In last, Op op, hipStream_t stream = nullptr, bool debug = false) {
    return ForEachN(first, last - first, op, stream, debug);
  }

  template <detail::readable In, class Op>
  static hipError_t ForEach(void* scratch, std::size_t& bytes, In first, In last, Op op, hipStream_t stream = nullptr,
                            bool debug = false) {
    return scratch ? ForEach(first, last, op, stream, debug) : detail::ask_for_one_byte(bytes);
  }

  template <detail::readable In, detail::item_count Count, class Op>
  static hipError_t ForEachCopyN(In first, Count n, Op op, hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::for_each(first, detail::size_of(n), op, stream, debug);
  }

  template <detail::readable In, detail::item_count Count, class Op>
  static hipError_t ForEachCopyN(void* scratch, std::size_t& bytes, In first, Count n, Op op,
                                 hipStream_t stream = nullptr, bool debug = false) {
    return scratch ? ForEachCopyN(first, n, op, stream, debug) : detail::ask_for_one_byte(bytes);
  }

  template <detail::readable In, class Op>
  static hipError_t ForEachCopy(In first, In last, Op op, hipStream_t stream = nullptr, bool debug = false) {
    return ForEachN(first, last - first, op, stream, debug);
  }

  template <detail::readable In, class Op>
  static hipError_t ForEachCopy(void* scratch, std::size_t& bytes, In first, In last, Op op,
                                hipStream_t stream = nullptr, bool debug = false) {
    return scratch ? ForEachCopy(first, last, op, stream, debug) : detail::ask_for_one_byte(bytes);
  }
};

struct DeviceTransform {
  template <detail::transform_inputs In, detail::random_access Out, detail::item_count Count, class Op>
  static hipError_t Transform(In in, Out out, Count n, Op op, hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::transform(detail::as_inputs(in), out, detail::size_of(n), op, stream, debug);
  }

  template <detail::transform_inputs In, detail::random_access Out, detail::item_count Count, class Op>
  static hipError_t Transform(void* scratch, std::size_t& bytes, In in, Out out, Count n, Op op,
                              hipStream_t stream = nullptr, bool debug = false) {
    return scratch ? Transform(in, out, n, op, stream, debug) : detail::ask_for_one_byte(bytes);
  }
};

}  // namespace lanewise::cub
