#include "engine/diagnosis.hpp"

#include <utility>
#include <vector>

namespace lanewise::sim::detail {

finding_side side_of(const lane& party, std::string action) {
  return {.action = std::move(action),
          .thread = party.id,
          .stack = party.site.pc == 0 ? std::vector<std::uintptr_t>{} : return_addresses(party.site)};
}

finding diagnose_launch(call_site site, std::string message, std::string cause) {
  return {.kind = finding_kind::bad_launch,
          .message = std::move(message),
          .sides = {{.action = "launch", .stack = return_addresses(site)}},
          .cause = std::move(cause)};
}

}  // namespace lanewise::sim::detail
