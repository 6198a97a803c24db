// Scalar arithmetic: operations on one lane, whose flag is SCC.

#include "machine_code/instructions/arithmetic.hpp"
#include "machine_code/instructions/families.hpp"
#include "machine_code/instructions/operation.hpp"

namespace lanewise::sim::machine_code {
namespace {

constexpr carried<i32> with_overflow(i64 exact) { return {static_cast<i32>(exact), exact != static_cast<i32>(exact)}; }
constexpr carried<u32> with_carry(u64 exact) { return {static_cast<u32>(exact), exact >> 32U != 0}; }

template <class T>
constexpr auto copy = [](T a) { return a; };
template <class T>
constexpr auto choose = [](T a, T b, flag first) { return first.is_set ? a : b; };
template <class T>
constexpr auto invert = [](T a) { return ~a; };
template <class T>
constexpr auto both = [](T a, T b) { return a & b; };
template <class T>
constexpr auto either = [](T a, T b) { return a | b; };
template <class T>
constexpr auto unlike = [](T a, T b) { return a ^ b; };
template <class T>
constexpr auto not_both = [](T a, T b) { return ~(a & b); };
template <class T>
constexpr auto neither = [](T a, T b) { return ~(a | b); };
template <class T>
constexpr auto alike = [](T a, T b) { return ~(a ^ b); };
template <class T>
constexpr auto and_not_first = [](T a, T b) { return ~a & b; };
template <class T>
constexpr auto and_not_second = [](T a, T b) { return a & ~b; };
template <class T>
constexpr auto or_not_first = [](T a, T b) { return ~a | b; };
template <class T>
constexpr auto or_not_second = [](T a, T b) { return a | ~b; };
template <class T>
constexpr auto left = [](T a, u32 count) { return shift_left(a, count); };
template <class T>
constexpr auto right = [](T a, u32 count) { return shift_right(a, count); };
template <class T>
constexpr auto field = [](T a, u32 place) { return bit_field(a, place, place >> 16U & 0x7fU); };
template <class T>
constexpr auto field_mask = [](u32 width, u32 offset) { return shift_left<T>(shift_left(T{1}, width) - 1, offset); };
template <class T>
constexpr auto reversed = [](T a) { return reverse_bits(a); };
template <class T>
constexpr auto ones = [](T a) { return std::popcount(a); };
template <class T>
constexpr auto zeros = [](T a) { return std::popcount(~a); };
template <class T>
constexpr auto lowest_one = [](T a) { return first_one_from_bottom(a); };
template <class T>
constexpr auto lowest_zero = [](T a) { return first_one_from_bottom(~a); };
template <class T>
constexpr auto highest_one = [](T a) { return first_one_from_top(a); };
template <class T>
constexpr auto sign_bits = [](T a) { return first_unlike_sign(a); };
template <class T>
constexpr auto clear_bit = [](u32 bit, T old) { return old & ~shift_left(T{1}, bit); };
template <class T>
constexpr auto set_bit = [](u32 bit, T old) { return old | shift_left(T{1}, bit); };
template <class T>
constexpr auto bit_is_clear = [](T a, u32 bit) { return shift_right(a, bit) % 2 == 0; };
template <class T>
constexpr auto bit_is_set = [](T a, u32 bit) { return shift_right(a, bit) % 2 != 0; };
template <class T>
constexpr auto least = [](T a, T b) { return carried<T>{std::min(a, b), a < b}; };
template <class T>
constexpr auto greatest = [](T a, T b) { return carried<T>{std::max(a, b), a >= b}; };
template <unsigned Count>
constexpr auto shift_and_add = [](u32 a, u32 b) { return with_carry((u64{a} << Count) + b); };
template <unsigned First, unsigned Second>
constexpr auto pack = [](u32 a, u32 b) { return (a >> First & 0xffffU) | b >> Second << 16U; };

// A row for names that end in _b32, and one for _b64. The second name is that of RDNA 3 and later.
// NOLINTBEGIN(bugprone-macro-parentheses): `function` names a template.
#define LANEWISE_BITWISE(name, newer_name, function)               \
  row<tested<u32>>(name "_b32 " newer_name "_b32", function<u32>), \
      row<tested<u64>>(name "_b64 " newer_name "_b64", function<u64>)
// NOLINTEND(bugprone-macro-parentheses)

// A source that the text does not name is the destination's old value.
constexpr std::array table{
    row<u32>("mov_b32", copy<u32>),
    row<u64>("mov_b64", copy<u64>),
    row<i32>("movk_i32 sext_i32_i16", copy<i16>),
    row<i32>("sext_i32_i8", [](i32 a) { return bit_field(a, 0, 8); }),
    row<u32>("cselect_b32 cmov_b32", choose<u32>),
    row<u64>("cselect_b64 cmov_b64", choose<u64>),
    row<i32>("cmovk_i32", [](i16 a, i32 old, flag moves) { return moves.is_set ? a : old; }),

    row<carried<u32>>("add_u32 add_co_u32", [](u32 a, u32 b) { return with_carry(u64{a} + b); }),
    row<carried<u32>>("sub_u32 sub_co_u32", [](u32 a, u32 b) { return with_carry(u64{a} - b); }),
    row<carried<u32>>("addc_u32 add_co_ci_u32",
                      [](u32 a, u32 b, flag c) { return with_carry(u64{a} + b + (c.is_set ? 1 : 0)); }),
    row<carried<u32>>("subb_u32 sub_co_ci_u32",
                      [](u32 a, u32 b, flag c) { return with_carry(u64{a} - b - (c.is_set ? 1 : 0)); }),
    row<carried<i32>>("add_i32 add_co_i32", [](i32 a, i32 b) { return with_overflow(i64{a} + b); }),
    row<carried<i32>>("sub_i32 sub_co_i32", [](i32 a, i32 b) { return with_overflow(i64{a} - b); }),
    row<carried<i32>>("addk_i32 addk_co_i32", [](i16 a, i32 old) { return with_overflow(i64{a} + old); }),
    row<u64>("add_nc_u64", [](u64 a, u64 b) { return a + b; }),
    row<u64>("sub_nc_u64", [](u64 a, u64 b) { return a - b; }),
    row<carried<u32>>("lshl1_add_u32", shift_and_add<1>),
    row<carried<u32>>("lshl2_add_u32", shift_and_add<2>),
    row<carried<u32>>("lshl3_add_u32", shift_and_add<3>),
    row<carried<u32>>("lshl4_add_u32", shift_and_add<4>),
    row<u32>("mul_i32", [](u32 a, u32 b) { return a * b; }),
    row<u64>("mul_u64", [](u64 a, u64 b) { return a * b; }),
    row<i32>("mulk_i32", [](i16 a, i32 old) { return i64{a} * old; }),
    row<u32>("mul_hi_u32", [](u32 a, u32 b) { return u64{a} * b >> 32U; }),
    row<i32>("mul_hi_i32", [](i32 a, i32 b) { return i64{a} * b >> 32U; }),
    row<tested<i32>>("abs_i32", [](i32 a) { return std::abs(i64{a}); }),
    row<tested<i32>>("absdiff_i32", [](u32 a, u32 b) { return std::abs(i64{static_cast<i32>(a - b)}); }),
    row<carried<u32>>("min_u32", least<u32>),
    row<carried<i32>>("min_i32", least<i32>),
    row<carried<u32>>("max_u32", greatest<u32>),
    row<carried<i32>>("max_i32", greatest<i32>),

    LANEWISE_BITWISE("not", "not", invert),
    LANEWISE_BITWISE("and", "and", both),
    LANEWISE_BITWISE("or", "or", either),
    LANEWISE_BITWISE("xor", "xor", unlike),
    LANEWISE_BITWISE("nand", "nand", not_both),
    LANEWISE_BITWISE("nor", "nor", neither),
    LANEWISE_BITWISE("xnor", "xnor", alike),
    LANEWISE_BITWISE("andn1", "and_not0", and_not_first),
    LANEWISE_BITWISE("andn2", "and_not1", and_not_second),
    LANEWISE_BITWISE("orn1", "or_not0", or_not_first),
    LANEWISE_BITWISE("orn2", "or_not1", or_not_second),
    LANEWISE_BITWISE("lshl", "lshl", left),
    LANEWISE_BITWISE("lshr", "lshr", right),
    row<tested<i32>>("ashr_i32", right<i32>),
    row<tested<i64>>("ashr_i64", right<i64>),

    row<tested<u32>>("bfe_u32", field<u32>),
    row<tested<i32>>("bfe_i32", field<i32>),
    row<tested<u64>>("bfe_u64", field<u64>),
    row<tested<i64>>("bfe_i64", field<i64>),
    row<u32>("bfm_b32", field_mask<u32>),
    row<u64>("bfm_b64", field_mask<u64>),
    row<u32>("brev_b32", reversed<u32>),
    row<u64>("brev_b64", reversed<u64>),
    row<tested<i32>>("bcnt1_i32_b32", ones<u32>),
    row<tested<i32>>("bcnt1_i32_b64", ones<u64>),
    row<tested<i32>>("bcnt0_i32_b32", zeros<u32>),
    row<tested<i32>>("bcnt0_i32_b64", zeros<u64>),
    row<i32>("ff1_i32_b32 ctz_i32_b32", lowest_one<u32>),
    row<i32>("ff1_i32_b64 ctz_i32_b64", lowest_one<u64>),
    row<i32>("ff0_i32_b32", lowest_zero<u32>),
    row<i32>("ff0_i32_b64", lowest_zero<u64>),
    row<i32>("flbit_i32_b32 clz_i32_u32", highest_one<u32>),
    row<i32>("flbit_i32_b64 clz_i32_u64", highest_one<u64>),
    row<i32>("flbit_i32 cls_i32", sign_bits<i32>),
    row<i32>("flbit_i32_i64 cls_i32_i64", sign_bits<i64>),
    row<u32>("bitset0_b32", clear_bit<u32>),
    row<u64>("bitset0_b64", clear_bit<u64>),
    row<u32>("bitset1_b32", set_bit<u32>),
    row<u64>("bitset1_b64", set_bit<u64>),
    row<bool>("bitcmp0_b32", bit_is_clear<u32>),
    row<bool>("bitcmp0_b64", bit_is_clear<u64>),
    row<bool>("bitcmp1_b32", bit_is_set<u32>),
    row<bool>("bitcmp1_b64", bit_is_set<u64>),
    row<u32>("pack_ll_b32_b16", pack<0, 0>),
    row<u32>("pack_lh_b32_b16", pack<0, 16>),
    row<u32>("pack_hl_b32_b16", pack<16, 0>),
    row<u32>("pack_hh_b32_b16", pack<16, 16>),
};

#undef LANEWISE_BITWISE

/// The forms that compute a new EXEC from a source and the old one differ in what their destination gets.
enum class exec_form : u8 { none, saves_old, gives_new };

struct scalar_step {
  comparison function;
  operand destination{};
  std::array<operand, 3> sources{};
  exec_form form = exec_form::none;

  void operator()(wave& self) const {
    std::array<std::array<u32, 2>, 4> words{};
    operation_data data{.low = words[3].data(),
                        .high = &words[3][1],
                        .flags_in = self.scalars[scalar::scc],
                        .lanes = 1,
                        .immediate = function.outcomes};
    for (unsigned index = 0; index < function.row->source_count; ++index) {
      words[index] = std::bit_cast<std::array<u32, 2>>(self.scalar_value(sources[index]));
      data.sources[index] = {words[index].data(), &words[index][1]};
    }
    function.row->compute(data);
    const auto result = std::bit_cast<u64>(words[3]);
    if (form != exec_form::none) self.set_scalar(sources[1], result);
    if (function.row->result.bits != 0)
      self.set_scalar(destination, form == exec_form::saves_old ? std::bit_cast<u64>(words[1]) : result);
    if (function.row->writes_flag) self.scalars[scalar::scc] = static_cast<u32>(data.flags_out);
  }
};

comparison find_function(const std::string& name) {
  if (name.starts_with("cmp_")) return find_comparison(name.substr(4));
  if (const operation* const own = find_row(table, name)) return {own};
  const operation* const arithmetic = find_float_operation(name);
  return {arithmetic ? arithmetic : find_conversion(name)};
}

/// Scalar registers that M0 picks from an array.
std::unique_ptr<instruction> decode_indexed_move(const statement& text) {
  const bool indexes_source = text.mnemonic.starts_with("s_movrels");
  return make_instruction(unit::scalar, text.operands, [=, to = text.at(0), from = text.at(1)](wave& self) {
    std::array moved{to, from};
    unsigned& index = moved[indexes_source ? 1 : 0].index;
    index = (index + self.scalars[scalar::m0]) % scalar::vcc;
    self.set_scalar(moved[0], self.scalar_value(moved[1]));
  });
}

}  // namespace

std::unique_ptr<instruction> decode_scalar_arithmetic(statement& text, const architecture& /*gpu*/) {
  if (is_among(text.mnemonic, "s_movrels_b32 s_movrels_b64 s_movreld_b32 s_movreld_b64"))
    return decode_indexed_move(text);
  std::string name = text.mnemonic;
  if (name.starts_with("v_s_")) name.erase(0, 2);  // RDNA 4's approximations of a scalar.
  if (!name.starts_with("s_")) return nullptr;
  name.erase(0, 2);
  replace_part(name, "_num_", "_");
  const bool has_short_constant = replace_part(name, "cmpk_", "cmp_");
  const exec_form form = replace_part(name, "_saveexec") ? exec_form::saves_old
                         : replace_part(name, "_wrexec") ? exec_form::gives_new
                                                         : exec_form::none;
  scalar_step step{.function = find_function(name), .form = form};
  const operation* const function = step.function.row;
  if (function == nullptr) return nullptr;

  std::size_t next = 0;
  if (function->result.bits != 0) step.destination = text.at(next++);
  const operand unnamed = form == exec_form::none ? step.destination : scalar_operand(scalar::exec, text.at(0).count);
  for (unsigned index = 0; index < function->source_count; ++index) {
    operand& source = step.sources[index] = next < text.operands.size() ? text.operands[next++] : unnamed;
    if (source.negated || source.absolute) throw unsupported_form{};
    if (!source.is_register()) source.integer = constant_bits(source, function->sources[index]);
  }
  if (has_short_constant && function->sources[1].is_signed)
    step.sources[1].integer = static_cast<u64>(i64{static_cast<i16>(step.sources[1].integer)});
  return make_instruction(text.mnemonic[0] == 's' ? unit::scalar : unit::vector, text.operands, step);
}

}  // namespace lanewise::sim::machine_code
