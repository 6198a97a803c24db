#include <lanewise/device/transform.hpp>

#include "properties/device/sequence_call.hpp"

namespace lanewise::properties {
namespace {

/// What an item is combined with: for an interval its right neighbour, so that the operator checks the item.
template <class T>
LANEWISE_HOST_DEVICE T partner_of(const T& value) {
  if constexpr (std::is_arithmetic_v<T>) {
    return static_cast<T>(value / 3);
  } else {
    using word = decltype(value.last());
    return T(static_cast<word>(value.last() + 1U), value.first());
  }
}

template <class Op>
struct combine_with_partner {
  Op op;

  template <class T>
  LANEWISE_HOST_DEVICE T operator()(const T& value) const {
    return op(value, partner_of(value));
  }
};

struct transform_call {
  static constexpr bool allows_in_place = true;
  static constexpr initial_value initial = initial_value::none;

  template <class Algebra, class T = item_of<Algebra>>
  using job = detail::transform_job<const T*, T*, combine_with_partner<op_of<Algebra>>>;

  template <class Algebra>
  static std::vector<item_of<Algebra>> expected(const sequence<Algebra>& data, std::size_t size) {
    std::vector<item_of<Algebra>> items = data.items(1, size);
    for (auto& item : items) item = Algebra::combine(item, partner_of(item));
    return items;
  }

  template <class Config, class Algebra>
  static hipError_t call(const sequence_arguments<Algebra>& given, hipStream_t stream) {
    return lanewise::transform<Config>(given.input, given.output, given.size,
                                       combine_with_partner<op_of<Algebra>>{given.op}, stream);
  }

  /// It has no long form, so this one takes a byte that it never uses.
  template <class Config, class Algebra>
  static hipError_t call(const sequence_arguments<Algebra>& given, hipStream_t stream, void* scratch,
                         std::size_t& bytes) {
    bytes = 1;
    if (scratch != nullptr || given.size > detail::largest_size) return call<Config>(given, stream);
    return hipSuccess;
  }
};

const family registered(
    "transform", {.takes_scratch = false},
    {
        variant_of<transform_call, wrapping_sum<std::uint8_t>>("u8"),
        variant_of<transform_call, checked<12>>("checked_12"),
        variant_of<transform_call, checked<512>>("checked_512"),
        variant_of<transform_call, checked<12>, transform_config<17, 4, 150>>("checked_12_17x4_many_launches"),
    });

}  // namespace
}  // namespace lanewise::properties
