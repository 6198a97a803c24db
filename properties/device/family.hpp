#pragma once

#include <lanewise/properties/trial.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>

#include "properties/device/prepared_call.hpp"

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

/// One choice of types, operator and config.
struct call_variant {
  std::string name;
  tiling (*tiling_on)(target);
  std::unique_ptr<prepared_call> (*prepare)(trial&, std::size_t size);
  std::size_t largest_size = SIZE_MAX;  ///< What its count can hold, if that is narrow.
};

struct family_traits {
  bool takes_scratch = true;
  bool one_launch = true;       ///< An input of one tile takes one launch; not so on a forced path.
  bool sees_its_arrays = true;  ///< Not so if the device finds them through pointers.
  bool repeatable = false;      ///< It promises the same bits on every run.
};

/// A constant of this type at namespace scope adds device/NAME/VARIANT for each variant, and rules/RULE/NAME, which
/// draws a variant, for each rule. A variant with a narrow count adds rules/narrow_count/NAME.
struct family {
  family(const std::string& name, family_traits traits, std::initializer_list<call_variant> variants);
};

}  // namespace lanewise::properties
