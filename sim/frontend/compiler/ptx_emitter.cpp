#include "ptx_emitter.hpp"

#include <bit>

namespace lanewise::frontend::ptx {

std::optional<data_type> data_type::named(llvm::StringRef name) {
  if (name == "pred") return predicate;
  unsigned bits = 0;
  if (name.empty() || !llvm::StringRef("busf").contains(name[0]) || name.drop_front().getAsInteger(10, bits))
    return std::nullopt;
  if (!std::has_single_bit(bits) || bits < (name[0] == 'f' ? 16U : 8U) || bits > 64) return std::nullopt;
  return data_type{name[0], bits};
}

llvm::Type* data_type::in(builder& at) const {
  if (!is_float()) return at.getIntNTy(bits);
  return bits == 16 ? at.getHalfTy() : bits == 32 ? at.getFloatTy() : at.getDoubleTy();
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

bool emitter::take(llvm::StringRef modifier) {
  auto* const found = llvm::find(modifiers_, modifier);
  if (found == modifiers_.end()) return false;
  modifiers_.erase(found);
  return true;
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

data_type emitter::take_type() {
  for (const llvm::StringRef each : modifiers_) {
    if (const std::optional<data_type> type = data_type::named(each); type && take(each)) return *type;
  }
  throw unsupported{};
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

variable& emitter::variable_of(const operand& named) {
  if (named.is == operand::kind::name) throw unsupported{"the name " + named.name + " in inline assembly"};
  require(named.is == operand::kind::argument || named.is == operand::kind::local);
  variable& found = (named.is == operand::kind::argument ? variables_->arguments : variables_->locals)[named.number];
  require(found.storage != nullptr);
  return found;
}

/// Null if there is no such register.
llvm::Value* emitter::read_special(llvm::StringRef name) {
  const auto intrinsic = [&](const llvm::Twine& which) {
    return call(at, ("llvm.nvvm.read.ptx.sreg." + which).str(), {}, at.getInt32Ty());
  };
  if (name == "WARP_SZ") return at.getInt32(32);
  if (!name.consume_front("%")) return nullptr;
  if (const auto [whole, axis] = name.split('.');
      name == "laneid" ||
      (llvm::is_contained({"tid", "ntid", "ctaid", "nctaid"}, whole) && llvm::is_contained({"x", "y", "z"}, axis)))
    return intrinsic(name);
  if (name == "clock" || name == "clock64" || name == "globaltimer")
    return call(at, "__lanewise_readcyclecounter", {}, at.getInt64Ty());
  if (name == "warpid") {
    llvm::Value* thread = intrinsic("tid.z");
    thread = at.CreateAdd(at.CreateMul(thread, intrinsic("ntid.y")), intrinsic("tid.y"));
    thread = at.CreateAdd(at.CreateMul(thread, intrinsic("ntid.x")), intrinsic("tid.x"));
    return at.CreateLShr(thread, 5);
  }
  if (!name.consume_front("lanemask_")) return nullptr;
  llvm::Value* const own = at.CreateShl(at.getInt32(1), intrinsic("laneid"));
  llvm::Value* const below = at.CreateSub(own, at.getInt32(1));
  if (name == "eq") return own;
  if (name == "lt" || name == "ge") return name == "lt" ? below : at.CreateNot(below);
  if (name != "le" && name != "gt") return nullptr;
  return name == "le" ? at.CreateOr(below, own) : at.CreateNot(at.CreateOr(below, own));
}

llvm::Value* emitter::read_bits(const operand& source, unsigned bits) {
  llvm::IntegerType* const type = at.getIntNTy(bits);
  if (source.is == operand::kind::integer) return at.CreateTrunc(at.getInt64(source.number), type);
  if (source.is == operand::kind::negation) return at.CreateNot(read_bits(source.parts.front(), bits));
  if (source.is == operand::kind::vector) {
    require(bits % source.parts.size() == 0);
    const auto each = static_cast<unsigned>(bits / source.parts.size());
    llvm::Value* packed = llvm::ConstantInt::get(type, 0);
    for (const auto& [index, part] : llvm::enumerate(source.parts))
      packed = at.CreateOr(at.CreateShl(at.CreateZExt(read_bits(part, each), type), index * each), packed);
    return packed;
  }
  if (llvm::Value* const special = source.is == operand::kind::name ? read_special(source.name) : nullptr)
    return at.CreateZExtOrTrunc(special, type);
  const variable& named = variable_of(source);
  // An "n" operand is a number, whatever its type in C++.
  if (auto* const constant = llvm::dyn_cast_or_null<llvm::ConstantInt>(named.input))
    return at.CreateIntCast(constant, type, constant->getBitWidth() != 1);
  return at.CreateZExtOrTrunc(at.CreateLoad(named.storage->getAllocatedType(), named.storage), type);
}

llvm::Value* emitter::read(const operand& source, data_type type) {
  if (source.is != operand::kind::real) return at.CreateBitCast(read_bits(source, type.bits), type.in(at));
  require(type.bits >= 16);
  llvm::Type* const real = data_type{'f', type.bits}.in(at);
  return at.CreateBitCast(llvm::ConstantFP::get(real, std::bit_cast<double>(source.number)), type.in(at));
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
