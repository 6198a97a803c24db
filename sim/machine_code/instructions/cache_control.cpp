// The cache bits and the invalidations of each generation, after "Memory Model" in LLVM's guide to the AMDGPU back end.

#include "machine_code/instructions/families.hpp"

namespace lanewise::sim::machine_code {
namespace {

struct levels {
  bool near = false;
  bool far = false;
};

std::optional<levels> take_invalidated(statement& text, const architecture& gpu) {
  const std::string& name = text.mnemonic;
  if (is_among(name, "buffer_wbinvl1 buffer_wbinvl1_vol")) return levels{true, true};
  if (name == "buffer_gl0_inv") return levels{true, false};
  if (name == "buffer_gl1_inv") return levels{false, true};
  if (name == "buffer_inv") {
    const bool for_block = text.take("sc0").has_value();
    const bool for_device = text.take("sc1").has_value();
    return levels{for_block || for_device, for_device};
  }
  if (name == "global_inv") {
    const bypass scope = take_cache_bits(text, gpu);
    return levels{scope != bypass::none, scope == bypass::both};
  }
  // Stores reach memory at once here, and the host is no other agent.
  if (!is_among(name, "buffer_wbl2 buffer_invl2 global_wb")) return std::nullopt;
  take_cache_bits(text, gpu);
  return levels{};
}

}  // namespace

bypass take_cache_bits(statement& text, const architecture& gpu) {
  // The first four are hints, or ask an atomic for its old value.
  for (const std::string_view name : {"slc", "nt", "th", "sc0"}) text.take(name);
  const bool glc = text.take("glc").has_value();
  const bool dlc = text.take("dlc").has_value();
  const bool sc1 = text.take("sc1").has_value();
  const std::string scope = text.take("scope").value_or("SCOPE_CU");
  switch (gpu.generation) {
    case generation::cdna2:
    case generation::rdna3:
      return glc ? bypass::both : bypass::none;
    case generation::cdna3:
      return sc1 ? bypass::both : bypass::none;
    case generation::rdna2:
      return !glc ? bypass::none : dlc ? bypass::both : bypass::near;
    case generation::rdna4:
      break;
  }
  return scope == "SCOPE_CU" ? bypass::none : scope == "SCOPE_SE" ? bypass::near : bypass::both;
}

std::unique_ptr<instruction> decode_cache_control(statement& text, const architecture& gpu) {
  const std::optional<levels> invalidated = take_invalidated(text, gpu);
  if (!invalidated) return nullptr;
  std::optional<counter> counted;
  if (text.mnemonic == "global_wb") counted = counter::store;
  if (is_among(text.mnemonic, "global_inv buffer_wbl2")) counted = counter::load;
  return make_instruction(unit::memory, {}, [counted, which = *invalidated](wave& self) {
    if (counted) self.waits.issue(*counted, self.current);
    if (which.near) self.caches.near->invalidate();
    if (which.far) self.caches.far->invalidate();
  });
}

}  // namespace lanewise::sim::machine_code
