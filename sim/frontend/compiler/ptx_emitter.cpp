#include "ptx_emitter.hpp"

#include <bit>

namespace lanewise::frontend::ptx {
namespace {

llvm::Value* read_coordinate(builder& at, const llvm::Twine& name) {
  return call(at, ("llvm.nvvm.read.ptx.sreg." + name).str(), {}, at.getInt32Ty());
}

llvm::Value* read_lane_mask(builder& at, llvm::StringRef comparison) {
  llvm::Value* const own = at.CreateShl(at.getInt32(1), read_coordinate(at, "laneid"));
  llvm::Value* const below = at.CreateSub(own, at.getInt32(1));
  if (comparison == "eq") return own;
  if (comparison == "lt" || comparison == "ge") return comparison == "lt" ? below : at.CreateNot(below);
  if (comparison != "le" && comparison != "gt") return nullptr;
  return comparison == "le" ? at.CreateOr(below, own) : at.CreateNot(at.CreateOr(below, own));
}

/// Each block is a cluster of its own.
llvm::Value* read_axis(builder& at, llvm::StringRef name, llvm::StringRef axis) {
  if (name == "cluster_ctaid" || name == "cluster_nctaid") return at.getInt32(name == "cluster_ctaid" ? 0 : 1);
  name = name == "clusterid" ? "ctaid" : name == "nclusterid" ? "nctaid" : name;
  return llvm::is_contained({"tid", "ntid", "ctaid", "nctaid"}, name) ? read_coordinate(at, name + "." + axis)
                                                                      : nullptr;
}

/// Null if there is no such register.
llvm::Value* read_special(builder& at, llvm::StringRef name) {
  if (name == "WARP_SZ") return at.getInt32(32);
  if (!name.consume_front("%")) return nullptr;
  if (const auto [whole, axis] = name.split('.'); llvm::is_contained({"x", "y", "z"}, axis))
    return read_axis(at, whole, axis);
  if (name == "laneid") return read_coordinate(at, name);
  if (name == "cluster_ctarank" || name == "cluster_nctarank") return at.getInt32(name == "cluster_ctarank" ? 0 : 1);
  if (name == "dynamic_smem_size") return call(at, "lanewise_dynamic_shared_size", {}, at.getInt32Ty());
  if (name == "smid") return call(at, "lanewise_multiprocessor", {}, at.getInt32Ty());
  if (name == "clock" || name == "clock64" || name == "globaltimer")
    return call(at, "__lanewise_readcyclecounter", {}, at.getInt64Ty());
  if (name == "warpid") {
    llvm::Value* thread = read_coordinate(at, "tid.z");
    thread = at.CreateAdd(at.CreateMul(thread, read_coordinate(at, "ntid.y")), read_coordinate(at, "tid.y"));
    thread = at.CreateAdd(at.CreateMul(thread, read_coordinate(at, "ntid.x")), read_coordinate(at, "tid.x"));
    return at.CreateLShr(thread, 5);
  }
  return name.consume_front("lanemask_") ? read_lane_mask(at, name) : nullptr;
}

}  // namespace

std::optional<data_type> data_type::named(llvm::StringRef name) {
  using enum number_format;
  if (name == "pred") return predicate;
  const unsigned count = name.consume_back("x2") ? 2 : 1;
  for (const auto& [spelling, format] : {std::pair{"f16", f16},
                                         {"bf16", bf16},
                                         {"tf32", tf32},
                                         {"f32", f32},
                                         {"f64", f64},
                                         {"e4m3", e4m3},
                                         {"e5m2", e5m2}}) {
    if (name == spelling && count * width_of(format) <= 64)
      return data_type{'f', count * width_of(format), count, format};
  }
  unsigned bits = 0;
  if (name.empty() || !llvm::StringRef("bus").contains(name[0]) || name.drop_front().getAsInteger(10, bits))
    return std::nullopt;
  if (!std::has_single_bit(bits) || bits < 8 || bits > (name[0] == 'b' ? 128U : 64U) || (count == 2 && bits != 16))
    return std::nullopt;
  return data_type{name[0], count * bits, count};
}

llvm::Type* data_type::in(builder& at) const {
  if (!is_float() || count != 1) return at.getIntNTy(bits);
  if (format == number_format::f16) return at.getHalfTy();
  return format == number_format::f32   ? at.getFloatTy()
         : format == number_format::f64 ? at.getDoubleTy()
                                        : at.getIntNTy(bits);
}

llvm::Value* packed(builder& at, llvm::ArrayRef<llvm::Value*> parts) {
  const unsigned each = parts.front()->getType()->getIntegerBitWidth();
  llvm::Value* whole = at.getIntN(static_cast<unsigned>(parts.size()) * each, 0);
  for (const auto& [index, part] : llvm::enumerate(parts))
    whole = at.CreateOr(at.CreateShl(at.CreateZExt(part, whole->getType()), index * each), whole);
  return whole;
}

llvm::Value* clamped_or_wrapped(builder& at, llvm::Value* count, llvm::StringRef mode) {
  require(!mode.empty());
  return mode == "clamp" ? at.CreateBinaryIntrinsic(llvm::Intrinsic::umin, count, at.getInt32(32))
                         : at.CreateAnd(count, 31);
}

llvm::Value* to_integer(builder& at, llvm::Value* value) {
  const llvm::DataLayout& layout = at.GetInsertBlock()->getDataLayout();
  return at.CreateBitOrPointerCast(value,
                                   at.getIntNTy(static_cast<unsigned>(layout.getTypeSizeInBits(value->getType()))));
}

emitter::emitter(builder& where, const instruction& source, variables& known)
    : at(where), source_(&source), variables_(&known) {
  const auto [name, modifiers] = llvm::StringRef(source.opcode).split('.');
  name_ = name;
  modifiers.split(modifiers_, '.', -1, false);
}

bool emitter::has_float_type() const {
  return llvm::any_of(modifiers_, [](llvm::StringRef each) { return data_type::named(each).value_or(u32).is_float(); });
}

llvm::StringRef emitter::take_first(llvm::function_ref<bool(llvm::StringRef)> is_wanted) {
  auto* const found = llvm::find_if(modifiers_, is_wanted);
  if (found == modifiers_.end()) return {};
  const llvm::StringRef modifier = *found;
  modifiers_.erase(found);
  return modifier;
}

bool emitter::take(llvm::StringRef modifier) {
  return !take_first([modifier](llvm::StringRef each) { return each == modifier; }).empty();
}

llvm::StringRef emitter::take_any(std::initializer_list<llvm::StringRef> modifiers) {
  for (const llvm::StringRef each : modifiers) {
    if (take(each)) return each;
  }
  return {};
}

void emitter::ignore(llvm::StringRef prefix) {
  llvm::erase_if(modifiers_, [prefix](llvm::StringRef each) { return each.starts_with(prefix); });
}

data_type emitter::take_any_type() {
  const llvm::StringRef name = take_first([](llvm::StringRef each) { return data_type::named(each).has_value(); });
  require(!name.empty());
  return *data_type::named(name);
}

data_type emitter::take_type() {
  const data_type type = take_any_type();
  require(type.count == 1 && type.bits <= 64 && type.is_float() == type.in(at)->isFloatingPointTy());
  return type;
}

data_type emitter::take_integer_type() {
  const data_type type = take_type();
  require(!type.is_float());
  return type;
}

void emitter::finish() const { require(modifiers_.empty() && operands_used_ == operand_count()); }

const operand& emitter::operand_at(std::size_t index) {
  require(index < operand_count());
  operands_used_ = std::max(operands_used_, index + 1);
  return source_->operands[index];
}

bool emitter::is_predicate(std::size_t index) {
  const operand& named = operand_at(index);
  return named.is == operand::kind::negation ||
         (named.is == operand::kind::local && variable_of(named).storage->getAllocatedType()->isIntegerTy(1));
}

variable& emitter::variable_of(const operand& named) {
  if (named.is == operand::kind::name) throw unsupported{"the name " + named.name + " in inline assembly"};
  require(named.is == operand::kind::argument || named.is == operand::kind::local);
  variable& found = (named.is == operand::kind::argument ? variables_->arguments : variables_->locals)[named.number];
  require(found.storage != nullptr);
  return found;
}

llvm::Value* emitter::read_bits(const operand& source, unsigned bits) {
  llvm::IntegerType* const type = at.getIntNTy(bits);
  if (source.is == operand::kind::integer) return at.CreateSExtOrTrunc(at.getInt64(source.number), type);
  if (source.is == operand::kind::real) {
    require(bits == 16 || bits == 32 || bits == 64);
    llvm::Type* const real = bits == 16 ? at.getHalfTy() : bits == 32 ? at.getFloatTy() : at.getDoubleTy();
    return at.CreateBitCast(llvm::ConstantFP::get(real, std::bit_cast<double>(source.number)), type);
  }
  if (source.is == operand::kind::negation) return at.CreateNot(read_bits(source.parts.front(), bits));
  if (source.is == operand::kind::vector) {
    require(bits % source.parts.size() == 0);
    std::vector<llvm::Value*> parts;
    for (const operand& part : source.parts)
      parts.push_back(read_bits(part, static_cast<unsigned>(bits / source.parts.size())));
    return packed(at, parts);
  }
  if (llvm::Value* const special = source.is == operand::kind::name ? read_special(at, source.name) : nullptr)
    return at.CreateZExtOrTrunc(special, type);
  const variable& named = variable_of(source);
  // An "n" operand is a number, whatever its type in C++.
  if (auto* const constant = llvm::dyn_cast_or_null<llvm::ConstantInt>(named.input))
    return at.CreateIntCast(constant, type, constant->getBitWidth() != 1);
  return at.CreateZExtOrTrunc(at.CreateLoad(named.storage->getAllocatedType(), named.storage), type);
}

llvm::Value* emitter::read(const operand& source, data_type type) {
  require(source.is != operand::kind::real || type.bits / type.count >= 32 || type.in(at)->isHalfTy());
  return at.CreateBitCast(read_bits(source, type.bits), type.in(at));
}

void emitter::write(const operand& target, llvm::Value* value, bool is_signed) {
  if (target.is == operand::kind::sink) return;
  value = to_integer(at, value);
  if (target.is == operand::kind::vector) {
    const unsigned bits = value->getType()->getIntegerBitWidth();
    require(bits % target.parts.size() == 0);
    const auto each = static_cast<unsigned>(bits / target.parts.size());
    for (const auto& [index, part] : llvm::enumerate(target.parts))
      write(part, at.CreateTrunc(at.CreateLShr(value, index * each), at.getIntNTy(each)), is_signed);
    return;
  }
  variable& named = variable_of(target);
  named.input = nullptr;
  at.CreateStore(at.CreateIntCast(value, named.storage->getAllocatedType(), is_signed), named.storage);
}

void emitter::write_pair(llvm::Value* first, llvm::Value* second) {
  const operand& results = operand_at(0);
  const bool is_pair = results.is == operand::kind::pair;
  write(is_pair ? results.parts.front() : results, first);
  if (is_pair) write(results.parts.back(), second);
}

llvm::Value* emitter::address(std::size_t index, bool is_shared) {
  const operand& place = operand_at(index);
  require(place.is == operand::kind::address);
  const operand& base = place.parts.front();
  llvm::Value* start = base.is == operand::kind::argument ? variable_of(base).input : nullptr;
  // A pointer stays one, so that the checks know which array it is in.
  if (start != nullptr && start->getType()->isPointerTy()) {
    start = at.CreatePointerCast(start, at.getPtrTy());
  } else if (is_shared) {
    start = call(at, "__lanewise_ptx_from_shared", {read(base, u64)}, at.getPtrTy());
  } else {
    start = at.CreateIntToPtr(read(base, u64), at.getPtrTy());
  }
  return place.parts.size() == 1 ? start : at.CreatePtrAdd(start, read(place.parts.back(), u64));
}

}  // namespace lanewise::frontend::ptx
