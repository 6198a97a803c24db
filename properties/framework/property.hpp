#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <vector>

#include "properties/framework/trial.hpp"

namespace lanewise::properties {

enum class extent : std::uint8_t {
  fuzzed,           ///< As many cases as the run asks for.
  once_per_target,  ///< The input is fixed, and often large.
};

struct property {
  std::string name;  ///< Letters, digits, '_' and '/', so that it needs no quoting in a filter or a token.
  std::function<void(trial&)> check;  ///< Throws `failure` if the case does not hold.
  extent cases = extent::fuzzed;
};

/// Every property linked into this program.
inline std::vector<property>& all_properties() {
  static std::vector<property> all;
  return all;
}

/// A constant of this type at namespace scope adds its properties to the program.
struct suite {
  suite(std::initializer_list<property> members) { all_properties().insert(all_properties().end(), members); }
};

}  // namespace lanewise::properties
