// The loads, stores and atomics of LDS.

#include "machine_code/instructions/access.hpp"
#include "machine_code/instructions/families.hpp"

namespace lanewise::sim::machine_code {
namespace {

/// An instruction such as ds_read2 makes two accesses from one address.
struct lds_instruction {
  operand address{};
  operand destination{};
  std::vector<std::pair<access, u32>> parts{};  ///< Each with its offset.

  void operator()(wave& self) const {
    const u64 number = self.waits.issue(counter::lds, self.current, range_of(destination));
    const lane_words addresses = self.vectors[address.index];
    for (const auto& [part, offset] : parts) {
      lane_accesses lanes;
      for (u64 left = self.exec(); left != 0; left &= left - 1)
        lanes.add(lowest_lane(left), addresses[lowest_lane(left)] + offset);
      part.in_lds(self, lanes.items(), number);
    }
  }
};

}  // namespace

std::unique_ptr<instruction> decode_lds_access(statement& text, const architecture& /*gpu*/) {
  if (!text.mnemonic.starts_with("ds_")) return nullptr;
  std::string name = text.mnemonic.substr(3);
  const unsigned stride = replace_part(name, "st64") || replace_part(name, "_stride64") ? 64 : 1;
  const bool is_pair =
      replace_part(name, "_2addr") || replace_part(name, "read2", "read") || replace_part(name, "write2", "write");
  const bool loads = replace_part(name, "read_") || replace_part(name, "load_");
  const bool returns = loads || replace_part(name, "_rtn");

  access made{.destination = returns ? text.at(0) : operand{}};
  made.atomic = loads ? nullptr : find_atomic(name);
  if (made.atomic != nullptr) {
    made.kind = access_kind::atomic;
    made.format.size = made.atomic->size;
  } else if (loads || replace_part(name, "write_") || replace_part(name, "store_")) {
    made.kind = loads ? access_kind::load : access_kind::store;
    made.format = data_format::named(name);
  } else {
    return nullptr;
  }
  lds_instruction whole{text.at(returns ? 1 : 0), made.destination};
  const std::vector<operand> used(text.operands.begin() + (returns ? 1 : 0), text.operands.end());
  for (std::size_t index = 1; index < used.size(); ++index) made.data.at(index - 1) = used[index].index;

  const auto offset = [&](std::string_view modifier) {
    return static_cast<u32>(text.take_number(modifier).value_or(0));
  };
  if (!is_pair) {
    whole.parts = {{made, offset("offset")}};
  } else if (made.kind != access_kind::atomic) {
    access second = made;
    second.data[0] = made.data[1];
    second.destination.index += made.format.size / 4;
    whole.parts = {{made, offset("offset0") * stride * made.format.size},
                   {second, offset("offset1") * stride * made.format.size}};
  } else {
    return nullptr;
  }
  return make_instruction(unit::lds, used, whole);
}

}  // namespace lanewise::sim::machine_code
