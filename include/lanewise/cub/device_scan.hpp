#pragma once

#include <lanewise/cub/device_arguments.hpp>
#include <lanewise/device/scan.hpp>
#include <lanewise/device/scan_by_key.hpp>

namespace lanewise::detail {

template <class Initial>
concept present_value = std::same_as<Initial, initial_t<Initial>>;

}  // namespace lanewise::detail

namespace lanewise::cub {

/// The accumulator is the operator's result type. The output's type has no say, even in a sum.
struct DeviceScan {
  template <detail::readable In, detail::random_access Out, detail::item_count Count>
  static hipError_t ExclusiveSum(void* scratch, std::size_t& bytes, In in, Out out, Count n,
                                 hipStream_t stream = nullptr, bool debug = false) {
    return ExclusiveScan(scratch, bytes, in, out, plus<>{}, detail::value_t<In>{}, n, stream, debug);
  }

  template <detail::readable Data, detail::item_count Count>
  static hipError_t ExclusiveSum(void* scratch, std::size_t& bytes, Data data, Count n, hipStream_t stream = nullptr,
                                 bool debug = false) {
    return ExclusiveSum(scratch, bytes, data, data, n, stream, debug);
  }

  template <detail::readable In, detail::random_access Out, detail::item_count Count>
  static hipError_t InclusiveSum(void* scratch, std::size_t& bytes, In in, Out out, Count n,
                                 hipStream_t stream = nullptr, bool debug = false) {
    return InclusiveScan(scratch, bytes, in, out, plus<>{}, n, stream, debug);
  }

  template <detail::readable Data, detail::item_count Count>
  static hipError_t InclusiveSum(void* scratch, std::size_t& bytes, Data data, Count n, hipStream_t stream = nullptr,
                                 bool debug = false) {
    return InclusiveSum(scratch, bytes, data, data, n, stream, debug);
  }

  template <detail::readable In, detail::random_access Out, class Op, detail::present_value Initial,
            detail::item_count Count>
  static hipError_t ExclusiveScan(void* scratch, std::size_t& bytes, In in, Out out, Op op, Initial initial, Count n,
                                  hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::exclusive_scan(scratch, bytes, in, out, initial, detail::size_of(n), op, stream, debug);
  }

  template <detail::readable In, detail::random_access Out, class Op, class Initial, class Source = Initial*,
            detail::item_count Count = int>
  static hipError_t ExclusiveScan(void* scratch, std::size_t& bytes, In in, Out out, Op op,
                                  FutureValue<Initial, Source> initial, Count n, hipStream_t stream = nullptr,
                                  bool debug = false) {
    return lanewise::exclusive_scan(scratch, bytes, in, out, initial, detail::size_of(n), op, stream, debug);
  }

  template <detail::readable Data, class Op, class Initial, detail::item_count Count>
    requires(!detail::random_access<Op>)
  static hipError_t ExclusiveScan(void* scratch, std::size_t& bytes, Data data, Op op, Initial initial, Count n,
                                  hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::exclusive_scan(scratch, bytes, data, data, initial, detail::size_of(n), op, stream, debug);
  }

  template <detail::readable In, detail::random_access Out, class Op, detail::item_count Count>
  static hipError_t InclusiveScan(void* scratch, std::size_t& bytes, In in, Out out, Op op, Count n,
                                  hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::inclusive_scan(scratch, bytes, in, out, detail::size_of(n), op, stream, debug);
  }

  template <detail::readable Data, class Op, detail::item_count Count>
  static hipError_t InclusiveScan(void* scratch, std::size_t& bytes, Data data, Op op, Count n,
                                  hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::inclusive_scan(scratch, bytes, data, data, detail::size_of(n), op, stream, debug);
  }

  template <detail::readable In, detail::random_access Out, class Op, class Initial, detail::item_count Count>
  static hipError_t InclusiveScanInit(void* scratch, std::size_t& bytes, In in, Out out, Op op, Initial initial,
                                      Count n, hipStream_t stream = nullptr, bool debug = false) {
    return lanewise::inclusive_scan(scratch, bytes, in, out, initial, detail::size_of(n), op, stream, debug);
  }

  template <detail::readable Keys, detail::readable Values, detail::random_access Out, class Equal = equal_to<>,
            detail::item_count Count = std::uint32_t>
  static hipError_t ExclusiveSumByKey(void* scratch, std::size_t& bytes, Keys keys, Values values, Out out, Count n,
                                      Equal equal = Equal(), hipStream_t stream = nullptr, bool debug = false) {
    return ExclusiveScanByKey(scratch, bytes, keys, values, out, plus<>{}, detail::value_t<Values>{}, n, equal, stream,
                              debug);
  }

  template <detail::readable Keys, detail::readable Values, detail::random_access Out, class Equal = equal_to<>,
            detail::item_count Count = std::uint32_t>
  static hipError_t InclusiveSumByKey(void* scratch, std::size_t& bytes, Keys keys, Values values, Out out, Count n,
                                      Equal equal = Equal(), hipStream_t stream = nullptr, bool debug = false) {
    return InclusiveScanByKey(scratch, bytes, keys, values, out, plus<>{}, n, equal, stream, debug);
  }

  template <detail::readable Keys, detail::readable Values, detail::random_access Out, class Op, class Initial,
            class Equal = equal_to<>, detail::item_count Count = std::uint32_t>
  static hipError_t ExclusiveScanByKey(void* scratch, std::size_t& bytes, Keys keys, Values values, Out out, Op op,
                                       Initial initial, Count n, Equal equal = Equal(), hipStream_t stream = nullptr,
                                       bool debug = false) {
    return lanewise::exclusive_scan_by_key(scratch, bytes, keys, values, out, initial, detail::size_of(n), op, equal,
                                           stream, debug);
  }

  template <detail::readable Keys, detail::readable Values, detail::random_access Out, class Op,
            class Equal = equal_to<>, detail::item_count Count = std::uint32_t>
  static hipError_t InclusiveScanByKey(void* scratch, std::size_t& bytes, Keys keys, Values values, Out out, Op op,
                                       Count n, Equal equal = Equal(), hipStream_t stream = nullptr,
                                       bool debug = false) {
    return lanewise::inclusive_scan_by_key(scratch, bytes, keys, values, out, detail::size_of(n), op, equal, stream,
                                           debug);
  }
};

}  // namespace lanewise::cub
