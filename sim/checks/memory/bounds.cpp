#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <string>

#include "checks/memory/observers.hpp"
#include "debuginfo/describe.hpp"
#include "debuginfo/variables.hpp"

namespace lanewise::sim::detail {
namespace {

struct extent {
  std::uintptr_t base = 0;
  std::size_t size = 0;

  bool holds(std::uintptr_t address, std::size_t count) const {
    return address - base <= size && count <= size - (address - base);
  }
};

bool is_mapped(std::uintptr_t address) {
  const auto page = static_cast<std::uintptr_t>(getpagesize());
  unsigned char in_memory = 0;
  return mincore(reinterpret_cast<void*>(address / page * page), 1, &in_memory) == 0 || errno != ENOMEM;
}

std::string overrun(const touch& touched, extent valid, std::string_view whole) {
  if (touched.address < valid.base)
    return fmt::format("it starts {} before {}", byte_count(valid.base - touched.address), whole);
  const std::size_t excess = touched.address - valid.base + touched.size - valid.size;
  return fmt::format("it ends {} past the end of {}", byte_count(excess), whole);
}

class bounds_observer final : public observer {
 public:
  explicit bounds_observer(finding_sink& sink) : sink_(sink) {}

  void on_access(const access_event& access) override {
    const place& where = access.place;
    if (where.region == region::allocation || where.region == region::dynamic_shared) {
      if (extent{where.base, where.size}.holds(access.address, access.size)) return;
    } else if (const recent_variable& recent = recent_at(access.site);
               recent.module == where.module && recent.region == where.region &&
               recent.bytes.holds(access.address - variable_origin(where), access.size)) {
      return;
    }
    check(touch_of(access));
  }

  bool ignores_accesses(const access_event& first, address_range& range) override {
    if (first.place.region != region::static_shared && first.place.region != region::static_storage) return true;
    const variable* const holder = variable_at(first.address, first.place);
    if (holder == nullptr) return false;
    range.begin = variable_origin(first.place) + holder->offset;
    range.end = range.begin + holder->size;
    return true;
  }

  void on_transfer(const transfer_event& transfer) override {
    if (transfer.size == 0) return;
    const auto on_device = [](const place& where, bool claimed) {
      return where.region == region::allocation || where.region == region::unallocated ||
             (where.region == region::static_storage && claimed);
    };
    if (!transfer.is_memset && on_device(transfer.source_place, transfer.source_on_device)) check(source_of(transfer));
    if (on_device(transfer.destination_place, transfer.destination_on_device)) check(destination_of(transfer));
  }

  void on_free(const free_event& freed) override {
    const region where = freed.place.region;
    if (where == region::unallocated || (where == region::allocation && freed.address != freed.place.base))
      refuse(touch_of(freed), "only the pointer that an allocation returned can be freed");
  }

 private:
  /// An instruction mostly touches the variable that it touched last, which saves a search.
  struct recent_variable {
    std::uintptr_t module = 0;
    detail::region region = detail::region::other;
    extent bytes{};
  };

  recent_variable& recent_at(call_site site) { return recent_[site.pc / 4 % recent_.size()]; }

  [[gnu::noinline]] void check(const touch& touched) {
    const extent valid{touched.place.base, touched.place.size};
    switch (touched.place.region) {
      case region::allocation:
        if (!valid.holds(touched.address, touched.size)) refuse(touched, overrun(touched, valid, "the allocation"));
        break;
      case region::dynamic_shared:
        refuse(touched,
               overrun(touched, valid, fmt::format("the {} that the launch asked for", byte_count(valid.size))));
        break;
      case region::static_shared:
      case region::static_storage:
        check_variable(touched);
        break;
      case region::unallocated:
        refuse(touched, "an index is far out of range, or the memory was freed long ago");
        break;
      case region::lane_stack:
        refuse(touched, "a thread's local variables are private to it");
        break;
      case region::other:
        if (!is_mapped(touched.address)) refuse_wild(touched);
        break;
      case region::lane_constants:
        break;
    }
  }

  void check_variable(const touch& touched) {
    const variable* const nearest = nearest_variable(touched.address, touched.place);
    if (!nearest) return;
    const extent valid{variable_origin(touched.place) + nearest->offset, nearest->size};
    if (valid.holds(touched.address, touched.size)) {
      recent_at(touched.site) = {touched.place.module, touched.place.region, {nearest->offset, nearest->size}};
    } else {
      refuse(touched, overrun(touched, valid, fmt::format("{}, which has {}", name(*nearest), byte_count(valid.size))));
    }
  }

  void refuse_wild(const touch& touched) {
    const bool is_null = touched.address < (std::uintptr_t{1} << 20U);
    finding found = finding_about(finding_kind::out_of_bounds, touched,
                                  is_null ? "the pointer was never set, or its allocation failed"
                                          : "the pointer was never set, or an index is far out of range");
    found.message = is_null ? "a null pointer" : "an address where nothing lies";
    sink_.report(std::move(found));
    sink_.refuse();
  }

  void refuse(const touch& touched, std::string cause) {
    sink_.report(finding_about(finding_kind::out_of_bounds, touched, std::move(cause)));
    sink_.refuse();
  }

  finding_sink& sink_;
  std::array<recent_variable, 256> recent_{};
};

}  // namespace

std::unique_ptr<observer> make_bounds_observer(finding_sink& sink) { return std::make_unique<bounds_observer>(sink); }

}  // namespace lanewise::sim::detail
