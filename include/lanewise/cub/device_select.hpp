#pragma once

#include <lanewise/cub/device_arguments.hpp>
#include <lanewise/device/partition.hpp>
#include <lanewise/device/select.hpp>

namespace lanewise::cub {

struct DeviceSelect {
  template <detail::readable In, detail::readable Flags, detail::random_access Out, detail::random_access CountOut>
  static hipError_t Flagged(void* scratch, std::size_t& bytes, In in, Flags flags, Out out, CountOut count,
                            std::int64_t n, hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::select(scratch, bytes, in, flags, out, count, detail::size_of(n), stream, debug);
  }

  template <detail::readable Data, detail::readable Flags, detail::random_access CountOut>
  static hipError_t Flagged(void* scratch, std::size_t& bytes, Data data, Flags flags, CountOut count, std::int64_t n,
                            hipStream_t stream = nullptr, bool debug = false) {
    return Flagged(scratch, bytes, data, flags, data, count, n, stream, debug);
  }

  template <detail::readable In, detail::random_access Out, detail::random_access CountOut, class Predicate>
  static hipError_t If(void* scratch, std::size_t& bytes, In in, Out out, CountOut count, std::int64_t n,
                       Predicate predicate, hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::select(scratch, bytes, in, out, count, detail::size_of(n), predicate, stream, debug);
  }

  template <detail::readable Data, detail::random_access CountOut, class Predicate>
  static hipError_t If(void* scratch, std::size_t& bytes, Data data, CountOut count, std::int64_t n,
                       Predicate predicate, hipStream_t stream = nullptr, bool debug = false) {
    return If(scratch, bytes, data, data, count, n, predicate, stream, debug);
  }

  template <detail::readable In, detail::readable Flags, detail::random_access Out, detail::random_access CountOut,
            class Predicate>
  static hipError_t FlaggedIf(void* scratch, std::size_t& bytes, In in, Flags flags, Out out, CountOut count,
                              std::int64_t n, Predicate predicate, hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::select(scratch, bytes, in, flags, out, count, detail::size_of(n), predicate, stream, debug);
  }

  template <detail::readable Data, detail::readable Flags, detail::random_access CountOut, class Predicate>
  static hipError_t FlaggedIf(void* scratch, std::size_t& bytes, Data data, Flags flags, CountOut count, std::int64_t n,
                              Predicate predicate, hipStream_t stream = nullptr, bool debug = false) {
    return FlaggedIf(scratch, bytes, data, flags, data, count, n, predicate, stream, debug);
  }

  template <detail::readable In, detail::random_access Out, detail::random_access CountOut>
  static hipError_t Unique(void* scratch, std::size_t& bytes, In in, Out out, CountOut count, std::int64_t n,
                           hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::unique(scratch, bytes, in, out, count, detail::size_of(n), equal_to<>{}, stream, debug);
  }

  template <detail::readable Keys, detail::readable Values, detail::random_access KeysOut,
            detail::random_access ValuesOut, detail::random_access CountOut, detail::item_count Count,
            detail::relation_for<Keys> Equal>
  static hipError_t UniqueByKey(void* scratch, std::size_t& bytes, Keys keys, Values values, KeysOut keys_out,
                                ValuesOut values_out, CountOut count, Count n, Equal equal,
                                hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::unique_by_key(scratch, bytes, keys, values, keys_out, values_out, count, detail::size_of(n), equal,
                                   stream, debug);
  }

  template <detail::readable Keys, detail::readable Values, detail::random_access KeysOut,
            detail::random_access ValuesOut, detail::random_access CountOut, detail::item_count Count>
  static hipError_t UniqueByKey(void* scratch, std::size_t& bytes, Keys keys, Values values, KeysOut keys_out,
                                ValuesOut values_out, CountOut count, Count n, hipStream_t stream = nullptr,
                                bool debug = false) {
    return UniqueByKey(scratch, bytes, keys, values, keys_out, values_out, count, n, equal_to<>{}, stream, debug);
  }
};

struct DevicePartition {
  template <detail::readable In, detail::readable Flags, detail::random_access Out, detail::random_access CountOut,
            detail::item_count Count>
  static hipError_t Flagged(void* scratch, std::size_t& bytes, In in, Flags flags, Out out, CountOut count, Count n,
                            hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::partition(scratch, bytes, in, flags, out, count, detail::size_of(n), stream, debug);
  }

  template <detail::readable In, detail::random_access Out, detail::random_access CountOut, class Predicate,
            detail::item_count Count>
  static hipError_t If(void* scratch, std::size_t& bytes, In in, Out out, CountOut count, Count n, Predicate predicate,
                       hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::partition(scratch, bytes, in, out, count, detail::size_of(n), predicate, stream, debug);
  }

  template <detail::readable In, detail::random_access First, detail::random_access Second, detail::random_access Rest,
            detail::random_access CountsOut, class FirstIf, class SecondIf, detail::item_count Count>
  static hipError_t If(void* scratch, std::size_t& bytes, In in, First first, Second second, Rest rest,
                       CountsOut counts, Count n, FirstIf first_if, SecondIf second_if, hipStream_t stream = nullptr,
                       bool debug = false) {
    return lanewise::partition_three_way(scratch, bytes, in, first, second, rest, counts, detail::size_of(n), first_if,
                                         second_if, stream, debug);
  }
};

}  // namespace lanewise::cub
