#include "runtime/device_variables.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>
#include <new>
#include <span>
#include <utility>
#include <vector>

#include "base/variable_entry.hpp"
#include "debuginfo/modules.hpp"
#include "engine/segments.hpp"

namespace lanewise::sim::detail {
namespace {

std::uintptr_t address_number(const void* address) { return reinterpret_cast<std::uintptr_t>(address); }

/// Keeps kernels from storing to a `__constant__` variable.
using constant_hook = void (*)(const void* variable, std::size_t size);

class variable_copies {
 public:
  void add(std::span<variable_entry> table, constant_hook on_constant) {
    on_constant_ = on_constant;
    tables_.push_back(table);
    selected_.reset();
    for (const variable_entry& each : table) {
      if (each.size == 0 || definitions_.contains(address_number(each.variable))) continue;
      const auto* const bytes = static_cast<const std::byte*>(each.variable);
      const std::size_t kept = (each.flags & variable_entry::starts_as_zeros) != 0 ? 0 : each.size;
      definitions_[address_number(each.variable)] = {&each, {bytes, bytes + kept}};
    }
  }

  void remove(std::span<variable_entry> table) {
    std::erase_if(tables_, [&](std::span<variable_entry> each) { return each.data() == table.data(); });
    for (const variable_entry& each : table) {
      const auto found = definitions_.find(address_number(each.variable));
      if (found != definitions_.end() && found->second.entry == &each) definitions_.erase(found);
    }
    // If the library is loaded again, its variables must not find their old values.
    for (mirror& each : mirrors_) {
      if (address_number(table.data()) - each.original.base < each.original.size) each.original.base = 0;
    }
  }

  void select(int device) {
    if (std::exchange(selected_, device) == device) return;
    for (const std::span<variable_entry> table : tables_) {
      for (variable_entry& each : table)
        each.current = reinterpret_cast<void*>(
            translate(device, address_number(each.variable)).value_or(address_number(each.variable)));
    }
  }

  void reset(int device) {
    for (auto& [original, each] : definitions_) {
      if (device == 0) {
        restore(each, original);
      } else if (const auto copy = each.copies.find(device); copy != each.copies.end()) {
        restore(each, copy->second);
        translate_pointers(*each.entry, copy->second, device);
      }
    }
  }

  std::optional<std::uintptr_t> translate(int device, std::uintptr_t address) {
    definition* const holder = find(address);
    if (holder == nullptr) return std::nullopt;
    return device == 0 ? address : copy_of(*holder, device) + (address - address_number(holder->entry->variable));
  }

  std::optional<int> owner_of(std::uintptr_t address) {
    for (const mirror& each : mirrors_) {
      if (address - each.base < each.original.size) return each.device;
    }
    return find(address) != nullptr ? std::optional(0) : std::nullopt;
  }

 private:
  struct definition {
    const variable_entry* entry = nullptr;
    std::vector<std::byte> start{};  ///< What it held as the program began, or nothing for zeros.
    std::map<int, std::uintptr_t> copies{};
  };

  struct mirror {
    int device;
    place original;
    std::uintptr_t base;
  };

  definition* find(std::uintptr_t address) {
    const auto after = definitions_.upper_bound(address);
    if (after == definitions_.begin()) return nullptr;
    auto& [base, below] = *std::prev(after);
    return address - base < below.entry->size ? &below : nullptr;
  }

  const mirror& mirror_of(const place& segment, int device) {
    const auto found = std::ranges::find_if(
        mirrors_, [&](const mirror& each) { return each.device == device && each.original.base == segment.base; });
    if (found != mirrors_.end()) return *found;
    const std::size_t into_page = segment.base % static_cast<std::size_t>(getpagesize());
    void* const pages = mmap(nullptr, into_page + segment.size, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    place copy = segment;
    copy.base = address_number(pages) + into_page;
    copy.module += copy.base - segment.base;
    add_segment(copy);
    add_module_alias(copy.module, segment.module);
    return mirrors_.emplace_back(mirror{device, segment, copy.base});
  }

  /// Stores only if it must, since a variable that cannot change may be on a read-only page.
  static void restore(const definition& wanted, std::uintptr_t address) {
    const std::span bytes(reinterpret_cast<std::byte*>(address), wanted.entry->size);
    if (!wanted.start.empty()) {
      if (!std::ranges::equal(wanted.start, bytes)) std::ranges::copy(wanted.start, bytes.begin());
    } else if (std::ranges::any_of(bytes, [](std::byte each) { return each != std::byte{}; })) {
      std::ranges::fill(bytes, std::byte{});
    }
  }

  // NOLINTNEXTLINE(misc-no-recursion): a variable may start with the address of another.
  std::uintptr_t copy_of(definition& wanted, int device) {
    if (const auto found = wanted.copies.find(device); found != wanted.copies.end()) return found->second;
    const variable_entry& entry = *wanted.entry;
    const mirror& home = mirror_of(find_segment(address_number(entry.variable)).value_or(place{}), device);
    const std::uintptr_t address = wanted.copies[device] =
        home.base + (address_number(entry.variable) - home.original.base);
    auto* const bytes = reinterpret_cast<std::byte*>(address);
    std::ranges::copy(wanted.start, bytes);
    if ((entry.flags & variable_entry::is_constant) != 0) on_constant_(bytes, entry.size);
    translate_pointers(entry, address, device);
    return address;
  }

  /// Makes a fresh copy point at its own device's variables.
  // NOLINTNEXTLINE(misc-no-recursion)
  void translate_pointers(const variable_entry& entry, std::uintptr_t address, int device) {
    if ((entry.flags & variable_entry::starts_with_addresses) == 0) return;
    auto* const bytes = reinterpret_cast<std::byte*>(address);
    for (std::size_t at = 0; at + sizeof address <= entry.size; at += sizeof address) {
      std::uintptr_t word = 0;
      std::memcpy(&word, bytes + at, sizeof word);
      // A pointer may stand just past its variable's end.
      word = find(word) != nullptr ? translate(device, word).value_or(word)
                                   : translate(device, word - 1).value_or(word - 1) + 1;
      std::memcpy(bytes + at, &word, sizeof word);
    }
  }

  std::vector<std::span<variable_entry>> tables_;
  std::map<std::uintptr_t, definition> definitions_;  ///< By their addresses on device 0.
  std::vector<mirror> mirrors_;
  std::optional<int> selected_;
  constant_hook on_constant_ = nullptr;
};

/// They have a lock of their own, since they fill before the device may be made.
struct locked_copies {
  std::mutex lock;
  variable_copies copies;
};

locked_copies& all_copies() {
  static auto* const instance = new locked_copies;  // Kernels may still run while statics are destroyed.
  return *instance;
}

template <class Use>
auto with_copies(Use use) {
  const std::scoped_lock guard(all_copies().lock);
  return use(all_copies().copies);
}

}  // namespace

void use_variables_of(int device) {
  with_copies([&](variable_copies& copies) { copies.select(device); });
}

void reset_variables_of(int device) {
  with_copies([&](variable_copies& copies) { copies.reset(device); });
}

std::optional<std::uintptr_t> address_on(int device, std::uintptr_t address) {
  return with_copies([&](variable_copies& copies) { return copies.translate(device, address); });
}

std::optional<int> owner_of_variable(std::uintptr_t address) {
  return with_copies([&](variable_copies& copies) { return copies.owner_of(address); });
}

extern "C" void lanewise_add_variables(variable_entry* table, std::size_t rows, constant_hook on_constant) {
  with_copies([&](variable_copies& copies) { copies.add({table, rows}, on_constant); });
}

extern "C" void lanewise_remove_variables(variable_entry* table, std::size_t rows) {
  with_copies([&](variable_copies& copies) { copies.remove({table, rows}); });
}

}  // namespace lanewise::sim::detail
