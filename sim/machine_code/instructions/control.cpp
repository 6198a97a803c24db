// Branches, calls, barriers, the end of a wave, clocks, and the instructions that only steer timing.

#include <lanewise/sim/machine_code/protocol.hpp>

#include "machine_code/instructions/arithmetic.hpp"
#include "machine_code/instructions/families.hpp"
#include "machine_code/state/fault.hpp"

namespace lanewise::sim::machine_code {
namespace {

constexpr std::string_view hints =
    "s_nop v_nop s_clause s_delay_alu s_wait_alu s_waitcnt_depctr s_setprio s_inst_prefetch "
    "s_set_inst_prefetch_distance "
    "s_singleuse_vdst s_icache_inv s_dcache_inv s_dcache_wb s_prefetch_data s_prefetch_inst s_wakeup";

struct branch {
  std::string_view name;
  bool (*is_taken)(const wave&);
};

constexpr auto branches = std::to_array<branch>({
    {"s_branch", [](const wave& /*self*/) { return true; }},
    {"s_cbranch_scc0", [](const wave& self) { return self.scalars[scalar::scc] == 0; }},
    {"s_cbranch_scc1", [](const wave& self) { return self.scalars[scalar::scc] != 0; }},
    {"s_cbranch_vccz", [](const wave& self) { return self.lane_mask(scalar::vcc) == 0; }},
    {"s_cbranch_vccnz", [](const wave& self) { return self.lane_mask(scalar::vcc) != 0; }},
    {"s_cbranch_execz", [](const wave& self) { return self.exec() == 0; }},
    {"s_cbranch_execnz", [](const wave& self) { return self.exec() != 0; }},
});

void jump(wave& self, u64 target) {
  if (target <= self.current && --self.loop_credit == 0) self.set_aside();
  self.next = target;
}

/// A wave polls a few times in each turn, so that a loop's later loads also come before what they wait for.
void sleep(wave& self) {
  constexpr unsigned worth_in_loops = 64;
  self.pause = pause_reason::in_grid;
  if (self.loop_credit > worth_in_loops) {
    self.loop_credit -= worth_in_loops;
  } else {
    self.set_aside();
  }
}

void arrive(wave& self) {
  std::erase_if(self.lds_accesses,
                [&](const auto& each) { return self.waits.has_finished(counter::lds, each.number); });
  self.block->lds.note_arrival(self.index, ++self.barrier_arrivals, self.lds_accesses);
  ++self.block->arrived_waves;
  self.block->release_if_all_arrived();
  self.pause = pause_reason::in_block;
}

void await_barrier(wave& self) {
  self.status = wave_status::at_barrier;
  self.pause = pause_reason::in_block;
}

void end_wave(wave& self) {
  --self.block->live_waves;
  self.block->release_if_all_arrived();
  self.launch->has_progressed = true;
  self.launch->counts.round_trips += self.waits.round_trips();
  self.status = wave_status::ended;
  self.pause = pause_reason::in_block;
}

struct plain_instruction {
  std::string_view name;
  void (*run)(wave&);
};

constexpr auto plain_instructions = std::to_array<plain_instruction>({
    {"s_endpgm", end_wave},
    {"s_barrier",
     [](wave& self) {
       arrive(self);
       await_barrier(self);
     }},
    {"s_barrier_signal", arrive},
    {"s_barrier_wait", await_barrier},
    {"s_sleep", sleep},
    {"s_set_gpr_idx_off", [](wave& self) { self.indexing = {}; }},
});

std::unique_ptr<instruction> decode_jump(const statement& text) {
  const std::string& name = text.mnemonic;
  for (const branch& each : branches) {
    if (name != each.name) continue;
    const auto distance = static_cast<u64>(i64{static_cast<i16>(text.first_word)} * 4);
    return make_instruction(unit::scalar, {}, [distance, is_taken = each.is_taken](wave& self) {
      if (is_taken(self)) jump(self, self.next + distance);
    });
  }
  if (!is_among(name, "s_getpc_b64 s_setpc_b64 s_swappc_b64")) return nullptr;
  const operand link = name == "s_setpc_b64" ? scalar_operand(scalar::null, 2) : text.at(0);
  const operand target = name == "s_getpc_b64" ? operand{} : text.operands.back();
  return make_instruction(unit::scalar, text.operands, [=](wave& self) {
    const u64 following = self.next;
    if (target.is_register()) jump(self, self.scalar_value(target));
    self.set_scalar(link, following);
  });
}

std::unique_ptr<instruction> read_clock(const operand& destination, bool is_counted) {
  return make_instruction(unit::scalar, {}, [=](wave& self) {
    constexpr u64 cycles_per_reading = 1000;
    if (is_counted) self.waits.issue(counter::scalar, self.current, range_of(destination));
    self.set_scalar(destination, self.launch->clock += cycles_per_reading);
  });
}

std::unique_ptr<instruction> do_nothing() {
  return make_instruction(unit::scalar, {}, [](wave& /*self*/) {});
}

std::unique_ptr<instruction> trap(u64 code) {
  return make_instruction(unit::scalar, {}, [code](wave& /*self*/) {
    if (code != grid_sync_trap)
      throw fault(finding_kind::bad_launch, "traps", "s_trap", "the kernel has stopped itself");
    throw fault(finding_kind::bad_launch, "calls", "a grid-wide sync",
                "it needs a launch by hipLaunchCooperativeKernel");
  });
}

/// CDNA's HW_ID, of which only the compute unit and the shader engine are set.
u32 hardware_id(const wave& self) {
  const unsigned place = self.block->compute_unit;
  return place % 16 << 8U | place / 16 % 4 << 13U;
}

u32 high_half_of_clock(const wave& self) { return static_cast<u32>(self.launch->clock >> 32U); }

/// s_getreg_b32 says which bits of the register it wants.
std::unique_ptr<instruction> read_field(const statement& text, u32 (*whole)(const wave&)) {
  const u32 offset = bit_field(text.first_word, 6, 5);
  const u32 width = bit_field(text.first_word, 11, 5) + 1;
  return make_instruction(unit::scalar, text.operands, [=, destination = text.at(0)](wave& self) {
    self.set_scalar(destination, bit_field(whole(self), offset, width));
  });
}

/// Messages, traps, and the registers of the hardware.
std::unique_ptr<instruction> decode_special(statement& text) {
  const std::string& name = text.mnemonic;
  if (is_among(name, "s_memtime s_memrealtime")) return read_clock(text.at(0), true);
  if (name == "s_trap") return trap(text.at(0).integer);
  if (name.starts_with("s_sendmsg")) {
    const std::optional<std::string> message = text.take("sendmsg");
    if (message == "MSG_DEALLOC_VGPRS") return do_nothing();
    if (message == "MSG_RTN_GET_REALTIME") return read_clock(text.at(0), true);
  } else if (name == "s_getreg_b32") {
    const std::string which = text.take("hwreg").value_or("");
    if (which.starts_with("HW_REG_SHADER_CYCLES_HI")) return read_field(text, high_half_of_clock);
    if (which.starts_with("HW_REG_SHADER_CYCLES")) return read_clock(text.at(0), false);
    // By number, since HIP 5's __smid reads this register on RDNA too, where it has another name or none.
    if (bit_field(text.first_word, 0, 6) == 4) return read_field(text, hardware_id);
  } else if (name == "s_setreg_b32") {
    if (text.take("hwreg").value_or("").starts_with("HW_REG_FLAT_SCR")) return do_nothing();
  } else if (name == "s_set_gpr_idx_on") {
    const std::string mode = text.take("gpr_idx").value_or("");
    if (!is_among(mode, "SRC0 DST SRC0,DST")) return nullptr;
    const register_indexing indexing{mode.starts_with("SRC0"), mode.ends_with("DST")};
    return make_instruction(unit::scalar, text.operands, [indexing, index = text.at(0)](wave& self) {
      self.scalars[scalar::m0] = self.scalar_value(index) & 0xffU;
      self.indexing = indexing;
    });
  }
  return nullptr;
}

}  // namespace

std::unique_ptr<instruction> decode_control(statement& text, const architecture& /*gpu*/) {
  if (is_among(text.mnemonic, hints)) {
    text.take_all();
    return do_nothing();
  }
  for (const plain_instruction& each : plain_instructions)
    if (text.mnemonic == each.name) return make_instruction(unit::scalar, {}, each.run);
  std::unique_ptr<instruction> decoded = decode_jump(text);
  return decoded ? std::move(decoded) : decode_special(text);
}

}  // namespace lanewise::sim::machine_code
