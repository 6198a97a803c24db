#include "properties/framework/registry.hpp"

namespace lanewise::properties {

std::vector<property>& all_properties() {
  static std::vector<property> all;
  return all;
}

suite::suite(std::initializer_list<property> members) { all_properties().insert(all_properties().end(), members); }

}  // namespace lanewise::properties
