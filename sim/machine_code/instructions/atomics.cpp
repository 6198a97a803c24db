// What the atomics of LDS and of global memory compute.

#include "machine_code/instructions/atomics.hpp"

#include "machine_code/instructions/arithmetic.hpp"
#include "machine_code/instructions/operation.hpp"

namespace lanewise::sim::machine_code {
namespace {

template <class T, class Function>
constexpr atomic_operation atomic(std::string_view names, Function /*update*/) {
  constexpr bool takes_two = std::is_invocable_v<Function, T, T, T>;
  return {names, sizeof(T), takes_two ? 2 : 1, [](u64 old, u64 first, [[maybe_unused]] u64 second) -> u64 {
            const auto typed = [](u64 bits) { return std::bit_cast<T>(static_cast<bits_of<T>>(bits)); };
            if constexpr (takes_two) {
              return std::bit_cast<bits_of<T>>(Function{}(typed(old), typed(first), typed(second)));
            } else {
              return std::bit_cast<bits_of<T>>(Function{}(typed(old), typed(first)));
            }
          }};
}

constexpr auto add = [](auto old, auto data) { return old + data; };
constexpr auto subtract = [](auto old, auto data) { return old - data; };
constexpr auto subtract_from = [](auto old, auto data) { return data - old; };
constexpr auto increment = [](auto old, auto limit) { return old >= limit ? 0 : old + 1; };
constexpr auto decrement = [](auto old, auto limit) { return old == 0 || old > limit ? limit : old - 1; };
constexpr auto least = [](auto old, auto data) { return std::min(old, data); };
constexpr auto greatest = [](auto old, auto data) { return std::max(old, data); };
constexpr auto least_float = [](auto old, auto data) { return least_number(old, data); };
constexpr auto greatest_float = [](auto old, auto data) { return greatest_number(old, data); };
constexpr auto both = [](auto old, auto data) { return old & data; };
constexpr auto either = [](auto old, auto data) { return old | data; };
constexpr auto unlike = [](auto old, auto data) { return old ^ data; };
constexpr auto exchange = [](auto /*old*/, auto data) { return data; };
constexpr auto mask_and_set = [](auto old, auto mask, auto data) { return (old & ~mask) | data; };
constexpr auto store_if_second = [](auto old, auto data, auto expected) { return old == expected ? data : old; };
constexpr auto store_if_first = [](auto old, auto expected, auto data) { return old == expected ? data : old; };

template <f32 (*Widen)(u32), u32 (*Narrow)(f32)>
constexpr auto add_pairs = [](u32 old, u32 data) {
  return Narrow(Widen(old) + Widen(data)) | Narrow(Widen(old >> 16U) + Widen(data >> 16U)) << 16U;
};

constexpr std::array table{
    atomic<u32>("add add_u32", add),
    atomic<u64>("add_x2 add_u64", add),
    atomic<f32>("add_f32", add),
    atomic<f64>("add_f64", add),
    atomic<u32>("pk_add_f16", add_pairs<from_half, to_half>),
    atomic<u32>("pk_add_bf16", add_pairs<from_bfloat, to_bfloat>),
    atomic<u32>("sub sub_u32", subtract),
    atomic<u64>("sub_x2 sub_u64", subtract),
    atomic<u32>("rsub_u32", subtract_from),
    atomic<u64>("rsub_u64", subtract_from),
    atomic<u32>("inc inc_u32", increment),
    atomic<u64>("inc_x2 inc_u64", increment),
    atomic<u32>("dec dec_u32", decrement),
    atomic<u64>("dec_x2 dec_u64", decrement),
    atomic<u32>("umin min_u32", least),
    atomic<u64>("umin_x2 min_u64", least),
    atomic<i32>("smin min_i32", least),
    atomic<i64>("smin_x2 min_i64", least),
    atomic<f32>("fmin min_f32 min_num_f32", least_float),
    atomic<f64>("fmin_x2 min_f64 min_num_f64", least_float),
    atomic<u32>("umax max_u32", greatest),
    atomic<u64>("umax_x2 max_u64", greatest),
    atomic<i32>("smax max_i32", greatest),
    atomic<i64>("smax_x2 max_i64", greatest),
    atomic<f32>("fmax max_f32 max_num_f32", greatest_float),
    atomic<f64>("fmax_x2 max_f64 max_num_f64", greatest_float),
    atomic<u32>("and and_b32", both),
    atomic<u64>("and_x2 and_b64", both),
    atomic<u32>("or or_b32", either),
    atomic<u64>("or_x2 or_b64", either),
    atomic<u32>("xor xor_b32", unlike),
    atomic<u64>("xor_x2 xor_b64", unlike),
    atomic<u32>("mskor_b32", mask_and_set),
    atomic<u64>("mskor_b64", mask_and_set),
    atomic<u32>("swap swap_b32 wrxchg_b32 storexchg_b32", exchange),
    atomic<u64>("swap_x2 swap_b64 wrxchg_b64 storexchg_b64", exchange),
    atomic<u32>("cmpswap cmpswap_b32 cmpstore_b32", store_if_second),
    atomic<u64>("cmpswap_x2 cmpswap_b64 cmpstore_b64", store_if_second),
    atomic<u32>("cmpst_b32", store_if_first),
    atomic<u64>("cmpst_b64", store_if_first),
};

}  // namespace

const atomic_operation* find_atomic(std::string_view name) {
  for (const atomic_operation& each : table)
    if (is_among(name, each.names)) return &each;
  return nullptr;
}

}  // namespace lanewise::sim::machine_code
