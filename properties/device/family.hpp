#pragma once

#include <lanewise/properties/trial.hpp>

#include <hip/hip_runtime.h>

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <string>
#include <vector>

// A device-level call joins the properties as a family of variants. family.cpp holds it to the rules that all share.
namespace lanewise::properties {

/// How a call cuts up its input on one target.
struct tiling {
  std::size_t threads;
  std::size_t tile_items;
  std::size_t launch_items;
};

/// A size that spans several tiles, with weight on the edges of waves, tiles and launches.
std::size_t draw_size(trial& current, const tiling& cut);

/// One call with its inputs and outputs in device memory.
class prepared_call {
 public:
  virtual ~prepared_call() = default;

  virtual hipError_t call(void* scratch, std::size_t& scratch_bytes, hipStream_t stream) const = 0;
  virtual hipError_t call_short_form(hipStream_t stream) const = 0;

  /// Writes the inputs again, the same or new ones, and poisons the outputs.
  virtual void reset(bool new_inputs) = 0;

  /// Throws `failure` unless the outputs agree with the oracle and nothing else has changed.
  virtual void check_results() const = 0;

  /// All that the call may write.
  virtual std::vector<std::byte> output_bytes() const = 0;
};

/// One choice of types, operator and config.
struct call_variant {
  std::string name;
  tiling (*tiling_on)(target);
  std::unique_ptr<prepared_call> (*prepare)(trial&, std::size_t size);
};

struct family_traits {
  bool takes_scratch = true;
  bool one_launch = true;   ///< An input of one tile takes one launch; not so on a forced path.
  bool repeatable = false;  ///< It promises the same bits on every run.
};

/// A constant of this type at namespace scope adds device/NAME/VARIANT for each variant, and rules/RULE/NAME, which
/// draws a variant, for each rule.
struct family {
  family(const std::string& name, family_traits traits, std::initializer_list<call_variant> variants);
};

}  // namespace lanewise::properties
