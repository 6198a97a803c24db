// Branches, calls, barriers, the end of a wave, clocks, and the instructions that only steer timing.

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
  std::erase_if(self.lds_stores,
                [&](const auto& store) { return self.waits.has_finished(counter::lds, store.number); });
  self.block->lds.note_arrival(self.index, ++self.barrier_arrivals, self.lds_stores);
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
    {"s_trap",
     [](wave& /*self*/) { throw fault(finding_kind::bad_launch, "traps", "s_trap", "the kernel has stopped itself"); }},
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

/// Messages, and the registers of the hardware.
std::unique_ptr<instruction> decode_special(statement& text) {
  const std::string& name = text.mnemonic;
  if (is_among(name, "s_memtime s_memrealtime")) return read_clock(text.at(0), true);
  if (name.starts_with("s_sendmsg")) {
    const std::optional<std::string> message = text.take("sendmsg");
    if (message == "MSG_DEALLOC_VGPRS") return do_nothing();
    if (message == "MSG_RTN_GET_REALTIME") return read_clock(text.at(0), true);
  } else if (is_among(name, "s_getreg_b32 s_setreg_b32")) {
    const std::string which = text.take("hwreg").value_or("");
    if (which.starts_with("HW_REG_SHADER_CYCLES_HI")) return nullptr;
    if (which.starts_with("HW_REG_SHADER_CYCLES")) return read_clock(text.at(0), false);
    if (which.starts_with("HW_REG_FLAT_SCR") && name == "s_setreg_b32") return do_nothing();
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
