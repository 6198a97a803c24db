// The loads, stores and atomics named global_, flat_, scratch_ and buffer_, and scalar loads.

#include <lanewise/sim/machine_code/protocol.hpp>

#include <algorithm>
#include <cstring>

#include "machine_code/instructions/access.hpp"
#include "machine_code/instructions/families.hpp"
#include "machine_code/state/fault.hpp"

namespace lanewise::sim::machine_code {
namespace {

enum class segment : u8 { global, flat, scratch, buffer };

std::string read_string(wave& self, u64 address, unsigned lane) {
  if (address == 0) return "(null)";
  for (std::string text;; ++address) {
    const auto* letter = reinterpret_cast<const std::byte*>(address);
    if (address >> 32U == shared_aperture) {
      letter = self.block->lds.at(static_cast<u32>(address), 1, "read", lane);
    } else if (address >> 32U == private_aperture) {
      letter = private_bytes_at(self, {lane, static_cast<u32>(address)}, 1, "read");
    } else {
      self.launch->memory.require(address, 1, "read", lane);
    }
    if (*letter == std::byte{0}) return text;
    text += static_cast<char>(*letter);
  }
}

void print(wave& self, unsigned lane, print_port port, u64 value) {
  printed_message& message = self.messages[lane];
  if (port == print_port::to_errors) message.stream = stderr;
  if (port == print_port::number) message.arguments.push_back({value});
  if (port == print_port::string) message.arguments.push_back({value, read_string(self, value, lane)});
  if (port != print_port::end) return;
  const std::string text = message.formatted();
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), message.stream));
  self.messages.erase(lane);
}

struct memory_instruction {
  segment space = segment::global;
  access made{};
  counter counted = counter::load;
  operand vector_address{};
  operand scalar_address{};
  operand buffer{};
  u64 offset = 0;

  /// The compiler uses a buffer only for the stack, whose scalar offsets count the bytes of a whole wave. That buffer
  /// starts at zero here.
  [[nodiscard]] u64 base(const wave& self) const {
    if (space != segment::buffer) return self.scalar_value(scalar_address) + offset;
    if (self.scalar_pair(buffer.index) != 0) {
      throw fault(finding_kind::bad_launch, "runs", "an access through a buffer resource",
                  "the interpreter knows no buffer but the stack");
    }
    return self.scalar_value(scalar_address) / self.lanes + offset;
  }

  void operator()(wave& self) const {
    lane_accesses global;
    lane_accesses shared;
    lane_accesses own;
    const u64 start = base(self);
    for (u64 left = self.exec(); left != 0; left &= left - 1) {
      const unsigned lane = lowest_lane(left);
      const u64 address = start + self.lane_value(vector_address, lane);
      if (space >= segment::scratch || (space == segment::flat && address >> 32U == private_aperture)) {
        own.add(lane, static_cast<u32>(address));
      } else if (space == segment::flat && address >> 32U == shared_aperture) {
        shared.add(lane, static_cast<u32>(address));
      } else if (address >> 32U == print_aperture && made.kind == access_kind::store && made.format.size == 8) {
        print(self, lane, static_cast<print_port>(address % 256),
              self.lane_value({operand::kind::vector, made.data[0], 2}, lane));
      } else {
        global.add(lane, address);
      }
    }
    // A flat access counts as both kinds, and its result waits for the one that serves it.
    const register_range result = range_of(made.destination);
    const bool is_shared = !shared.items().empty();
    self.waits.issue(counted, self.current, is_shared ? register_range{} : result);
    if (space == segment::flat)
      made.in_lds(self, shared.items(),
                  self.waits.issue(counter::lds, self.current, is_shared ? result : register_range{}));
    made.in_private_memory(self, own.items());
    made.in_global_memory(self, global.items());
  }
};

std::optional<segment> take_segment(std::string& name) {
  constexpr auto prefixes = std::to_array<std::string_view>({"global_", "flat_", "scratch_", "buffer_"});
  for (std::size_t index = 0; index < prefixes.size(); ++index)
    if (name.starts_with(prefixes[index]) && replace_part(name, prefixes[index])) return static_cast<segment>(index);
  return std::nullopt;
}

access access_named(std::string name) {
  if (replace_part(name, "load_")) return {access_kind::load, data_format::named(name)};
  if (replace_part(name, "store_")) return {access_kind::store, data_format::named(name)};
  const atomic_operation* const atomic = replace_part(name, "atomic_") ? find_atomic(name) : nullptr;
  if (atomic == nullptr) throw unsupported_form{};
  return {access_kind::atomic, {atomic->size}, atomic};
}

}  // namespace

std::unique_ptr<instruction> decode_memory_access(statement& text, const architecture& gpu) {
  std::string name = text.mnemonic;
  const std::optional<segment> space = take_segment(name);
  if (!space) return nullptr;
  memory_instruction whole{*space, access_named(name)};
  access& made = whole.made;
  made.skipped = take_cache_bits(text, gpu);
  whole.offset = static_cast<u64>(text.take_number("offset").value_or(0));

  const bool loads = made.kind == access_kind::load;
  const bool returns = loads || (made.atomic != nullptr && text.operands.size() == (space == segment::flat ? 3 : 4));
  if (returns) made.destination = text.at(0);
  operand data;
  if (space == segment::buffer) {
    if (made.atomic != nullptr) throw unsupported_form{};
    text.take("offen");
    data = text.at(0);
    whole.vector_address = text.at(1);
    whole.buffer = text.at(2);
    whole.scalar_address = text.at(3);
  } else {
    std::size_t next = returns ? 1 : 0;
    whole.vector_address = text.at(next++);
    if (!loads) data = text.at(next++);
    if (space != segment::flat) whole.scalar_address = text.at(next);
  }
  made.data = {data.index, data.index + made.format.size / 4};
  whole.counted = returns || gpu.is_cdna() ? counter::load : counter::store;
  return make_instruction(unit::memory, {text.operands.begin() + (returns ? 1 : 0), text.operands.end()}, whole);
}

// The compiler uses these only on memory that no wave changes, so the scalar cache is left out.
std::unique_ptr<instruction> decode_scalar_load(statement& text, const architecture& gpu) {
  std::string name = text.mnemonic;
  if (!name.starts_with("s_load_")) return nullptr;
  const data_format format = data_format::named(name.substr(7));
  take_cache_bits(text, gpu);
  const auto offset = static_cast<u64>(text.take_number("offset").value_or(0));
  return make_instruction(
      unit::scalar, {text.at(1), text.at(2)}, [=, to = text.at(0), base = text.at(1), index = text.at(2)](wave& self) {
        const u64 address =
            (self.scalar_value(base) + self.scalar_value(index) + offset) & ~u64{std::min(format.size, 4U) - 1};
        // The compiler widens a load within its alignment, so only its first byte has to be the program's.
        const bool may_be_widened = address % std::min(std::bit_ceil(format.size), 16U) == 0;
        self.launch->memory.require(address, may_be_widened ? 1 : format.size, "read", lowest_lane(self.exec()));
        self.waits.issue(counter::scalar, self.current, range_of(to));
        std::array<u32, 16> words{};
        std::memcpy(words.data(), reinterpret_cast<const void*>(address), format.size);
        if (format.size < 4) words[0] = format.merge(0, words[0]);
        std::copy_n(words.begin(), range_of(to).count, &self.scalars[to.index]);
      });
}

}  // namespace lanewise::sim::machine_code
