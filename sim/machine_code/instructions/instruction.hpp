#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "machine_code/code/statement.hpp"
#include "machine_code/state/wave.hpp"

namespace lanewise::sim::machine_code {

/// A decoded instruction.
class instruction {
 public:
  explicit instruction(machine_code::unit runs_on) : unit(runs_on) {}
  instruction(const instruction&) = delete;
  instruction& operator=(const instruction&) = delete;
  virtual ~instruction() = default;

  /// Throws a `fault`.
  virtual void execute(wave& self) const = 0;

  /// Says that no load may still be filling this operand. The registers that it loads into are not named here.
  void touches(const operand& used) {
    if (used.is_register()) touched.push_back(range_of(used));
  }

  machine_code::unit unit;
  unsigned size = 0;
  std::vector<register_range> touched;
};

/// An instruction that calls `action(wave)`, and touches `used`.
template <class Action>
std::unique_ptr<instruction> make_instruction(unit runs_on, const std::vector<operand>& used, Action action) {
  class calling final : public instruction {
   public:
    calling(machine_code::unit kind, Action&& call) : instruction(kind), action_(std::move(call)) {}
    void execute(wave& self) const override { action_(self); }

   private:
    Action action_;
  };
  std::unique_ptr<instruction> made(new calling(runs_on, std::move(action)));
  for (const operand& each : used) made->touches(each);
  return made;
}

}  // namespace lanewise::sim::machine_code
