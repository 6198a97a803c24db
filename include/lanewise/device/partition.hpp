#pragma once

// Device-wide partition. Every call writes how many items it selected to `count[0]`. An output of a two-way or
// three-way partition may be the input. As with scans, each call has a form that takes scratch and a short form.

#include <lanewise/device/detail/split/job.hpp>

namespace lanewise {

/// The items whose flag is set come first, in order. The others fill the output from its end, and so are reversed.
template <select_configuration Config = default_config, detail::readable In, detail::flag_input Flags,
          detail::output_for<In> Out, detail::count_output Count>
hipError_t partition(void* scratch, std::size_t& scratch_bytes, In input, Flags flags, Out output, Count count,
                     std::size_t size, hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_partition<Config>(input, detail::by_flags<Flags>{flags}, output, count, size,
                                            {scratch, scratch_bytes, stream, debug_synchronous});
}

template <select_configuration Config = default_config, detail::readable In, detail::flag_input Flags,
          detail::output_for<In> Out, detail::count_output Count>
hipError_t partition(In input, Flags flags, Out output, Count count, std::size_t size, hipStream_t stream = nullptr,
                     bool debug_synchronous = false) {
  return detail::dispatch_partition<Config>(input, detail::by_flags<Flags>{flags}, output, count, size,
                                            {stream, debug_synchronous});
}

/// The same, for the items for which `predicate` holds.
template <select_configuration Config = default_config, detail::readable In, detail::output_for<In> Out,
          detail::count_output Count, detail::predicate_for<In> Predicate>
hipError_t partition(void* scratch, std::size_t& scratch_bytes, In input, Out output, Count count, std::size_t size,
                     Predicate predicate, hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_partition<Config>(input, detail::by_predicates<Predicate>{{predicate}}, output, count, size,
                                            {scratch, scratch_bytes, stream, debug_synchronous});
}

template <select_configuration Config = default_config, detail::readable In, detail::output_for<In> Out,
          detail::count_output Count, detail::predicate_for<In> Predicate>
hipError_t partition(In input, Out output, Count count, std::size_t size, Predicate predicate,
                     hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_partition<Config>(input, detail::by_predicates<Predicate>{{predicate}}, output, count, size,
                                            {stream, debug_synchronous});
}

/// The items whose flag is set go to `selected` and the others to `rejected`, both in order.
template <select_configuration Config = default_config, detail::readable In, detail::flag_input Flags,
          detail::output_for<In> Selected, detail::output_for<In> Rejected, detail::count_output Count>
hipError_t partition_two_way(void* scratch, std::size_t& scratch_bytes, In input, Flags flags, Selected selected,
                             Rejected rejected, Count count, std::size_t size, hipStream_t stream = nullptr,
                             bool debug_synchronous = false) {
  return detail::dispatch_split<Config>(input, detail::by_flags<Flags>{flags}, detail::no_values{},
                                        lanewise::make_tuple(selected, rejected), count, size,
                                        {scratch, scratch_bytes, stream, debug_synchronous});
}

template <select_configuration Config = default_config, detail::readable In, detail::flag_input Flags,
          detail::output_for<In> Selected, detail::output_for<In> Rejected, detail::count_output Count>
hipError_t partition_two_way(In input, Flags flags, Selected selected, Rejected rejected, Count count, std::size_t size,
                             hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_split<Config>(input, detail::by_flags<Flags>{flags}, detail::no_values{},
                                        lanewise::make_tuple(selected, rejected), count, size,
                                        {stream, debug_synchronous});
}

/// The same, for the items for which `predicate` holds.
template <select_configuration Config = default_config, detail::readable In, detail::output_for<In> Selected,
          detail::output_for<In> Rejected, detail::count_output Count, detail::predicate_for<In> Predicate>
hipError_t partition_two_way(void* scratch, std::size_t& scratch_bytes, In input, Selected selected, Rejected rejected,
                             Count count, std::size_t size, Predicate predicate, hipStream_t stream = nullptr,
                             bool debug_synchronous = false) {
  return detail::dispatch_split<Config>(input, detail::by_predicates<Predicate>{{predicate}}, detail::no_values{},
                                        lanewise::make_tuple(selected, rejected), count, size,
                                        {scratch, scratch_bytes, stream, debug_synchronous});
}

template <select_configuration Config = default_config, detail::readable In, detail::output_for<In> Selected,
          detail::output_for<In> Rejected, detail::count_output Count, detail::predicate_for<In> Predicate>
hipError_t partition_two_way(In input, Selected selected, Rejected rejected, Count count, std::size_t size,
                             Predicate predicate, hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_split<Config>(input, detail::by_predicates<Predicate>{{predicate}}, detail::no_values{},
                                        lanewise::make_tuple(selected, rejected), count, size,
                                        {stream, debug_synchronous});
}

/// Three outputs, each in order. `second_if` sees only the items that `first_if` refused. `count` gets two numbers: the
/// sizes of `first` and `second`.
template <select_configuration Config = default_config, detail::readable In, detail::output_for<In> First,
          detail::output_for<In> Second, detail::output_for<In> Rest, detail::count_output Count,
          detail::predicate_for<In> FirstIf, detail::predicate_for<In> SecondIf>
hipError_t partition_three_way(void* scratch, std::size_t& scratch_bytes, In input, First first, Second second,
                               Rest rest, Count count, std::size_t size, FirstIf first_if, SecondIf second_if,
                               hipStream_t stream = nullptr, bool debug_synchronous = false) {
  return detail::dispatch_split<Config>(input, detail::by_predicates<FirstIf, SecondIf>{{first_if, second_if}},
                                        detail::no_values{}, lanewise::make_tuple(first, second, rest), count, size,
                                        {scratch, scratch_bytes, stream, debug_synchronous});
}

template <select_configuration Config = default_config, detail::readable In, detail::output_for<In> First,
          detail::output_for<In> Second, detail::output_for<In> Rest, detail::count_output Count,
          detail::predicate_for<In> FirstIf, detail::predicate_for<In> SecondIf>
hipError_t partition_three_way(In input, First first, Second second, Rest rest, Count count, std::size_t size,
                               FirstIf first_if, SecondIf second_if, hipStream_t stream = nullptr,
                               bool debug_synchronous = false) {
  return detail::dispatch_split<Config>(input, detail::by_predicates<FirstIf, SecondIf>{{first_if, second_if}},
                                        detail::no_values{}, lanewise::make_tuple(first, second, rest), count, size,
                                        {stream, debug_synchronous});
}

}  // namespace lanewise
