#include "runtime/host_compiled_variables.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "debuginfo/describe.hpp"
#include "debuginfo/variables.hpp"
#include "runtime/device_variables.hpp"

namespace lanewise::sim::detail {
namespace {

struct first_value {
  std::string file;
  std::size_t size;
  std::vector<std::byte> bytes;  ///< Without the zeros at its end, which are all that most large arrays hold.
};

std::map<std::uintptr_t, first_value>& first_values() {
  static auto* const values = new std::map<std::uintptr_t, first_value>;
  return *values;
}

/// Tells when a library has been unloaded, and its variables with it.
std::string file_that_holds(std::uintptr_t address) {
  Dl_info module{};
  return dladdr(reinterpret_cast<void*>(address), &module) != 0 ? module.dli_fname : "";
}

/// Null for a `__managed__` variable, which a reset leaves alone, and for one that cannot change.
const variable* device_variable_at(std::uintptr_t address, const place& where) {
  const variable* const holder = variable_at(address, where);
  return holder != nullptr && holder->kind == variable_kind::ordinary ? holder : nullptr;
}

// AddressSanitizer counts a variable's red zone in its symbol's size. So these have loops of their own, which
// `volatile` keeps from becoming calls that it would check.

[[gnu::no_sanitize_address]] std::vector<std::byte> value_at(std::uintptr_t base, std::size_t size) {
  const auto* const bytes = reinterpret_cast<const volatile std::byte*>(base);
  while (size > 0 && bytes[size - 1] == std::byte{}) --size;
  std::vector<std::byte> value(size);
  for (std::size_t at = 0; at < size; ++at) value[at] = bytes[at];
  return value;
}

[[gnu::no_sanitize_address]] void restore(std::uintptr_t base, const first_value& first) {
  auto* const bytes = reinterpret_cast<volatile std::byte*>(base);
  for (std::size_t at = 0; at < first.size; ++at) {
    const std::byte wanted = at < first.bytes.size() ? first.bytes[at] : std::byte{};
    if (bytes[at] != wanted) bytes[at] = wanted;  // A page that nothing has stored to stays unmapped.
  }
}

class variable_observer final : public observer {
 public:
  variable_observer(const peer_access& peers, finding_sink& sink) : peers_(peers), sink_(sink) {}

  bool ignores_accesses(const access_event& first, address_range& range) override {
    if (!may_be_to_variable(first)) return true;
    const variable* const holder = variable_at(first.address, first.place);
    if (peers_.running != 0 || holder == nullptr) return false;
    const std::uintptr_t base = variable_origin(first.place) + holder->offset;
    range = {std::max(range.begin, base), std::min(range.end, base + holder->size)};
    return holder->kind != variable_kind::ordinary || first_values().contains(base);
  }

  bool trusts_loads(const access_event& load, address_range& /*range*/) override {
    return peers_.running == 0 || !may_be_to_variable(load);
  }

  void on_access(const access_event& access) override {
    if (!may_be_to_variable(access)) return;
    if (peers_.running == 0) {
      if (access.kind != access_kind::read) keep_first_value(access.address, access.place);
    } else if (device_variable_at(access.address, access.place) != nullptr) {
      sink_.report(finding_about(finding_kind::bad_launch, touch_of(access),
                                 fmt::format("the simulator does not support {}", variables_without_copies)));
      sink_.refuse();
    }
  }

 private:
  [[nodiscard]] bool may_be_to_variable(const access_event& access) const {
    return access.lane != nullptr && access.place.region == region::static_storage && peers_.is_host_compiled;
  }

  const peer_access& peers_;
  finding_sink& sink_;
};

}  // namespace

std::unique_ptr<observer> make_variable_observer(const peer_access& peers, finding_sink& sink) {
  return std::make_unique<variable_observer>(peers, sink);
}

void keep_first_value(std::uintptr_t address, const place& where) {
  const variable* const holder = device_variable_at(address, where);
  if (holder == nullptr) return;
  const std::uintptr_t base = variable_origin(where) + holder->offset;
  if (first_values().contains(base)) return;
  first_values()[base] = {file_that_holds(base), holder->size, value_at(base, holder->size)};
}

void restore_first_values() {
  std::erase_if(first_values(), [](const auto& each) { return file_that_holds(each.first) != each.second.file; });
  for (const auto& [base, first] : first_values()) restore(base, first);
}

}  // namespace lanewise::sim::detail
