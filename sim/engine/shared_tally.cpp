#include "engine/shared_tally.hpp"

#include <algorithm>

#include "debuginfo/variables.hpp"

namespace lanewise::sim::detail {

std::size_t shared_tally::add(const access_event& access) {
  const std::uintptr_t offset = access.address - variable_origin(access.place);
  if (std::ranges::any_of(counted_, [offset](const variable* each) { return offset - each->offset < each->size; }))
    return bytes_;
  const variable* const touched = variable_at(access.address, access.place);
  if (touched != nullptr && touched->kind == variable_kind::ordinary) {
    counted_.push_back(touched);
    bytes_ += touched->size;
  }
  return bytes_;
}

}  // namespace lanewise::sim::detail
