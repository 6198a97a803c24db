#include "properties/device/prepared_call.hpp"

#include <algorithm>
#include <string>

namespace lanewise::properties {
namespace {

std::vector<std::byte> read(const arena& memory) {
  std::vector<std::byte> found(memory.buffer.size());
  memory.buffer.read(found.data());
  return found;
}

}  // namespace

void prepared_call::add(column& used) { columns_.push_back(&used); }

std::vector<arena*> prepared_call::arenas() const {
  std::vector<arena*> all;
  for (const column* each : columns_) {
    if (std::ranges::find(all, each->memory.get()) == all.end()) all.push_back(each->memory.get());
  }
  return all;
}

void prepared_call::reset(bool new_inputs) {
  generate(new_inputs);
  for (arena* each : arenas()) each->before.assign(each->buffer.size(), detail::poison_byte);
  for (const column* each : columns_) std::ranges::copy(each->contents, each->memory->before.data() + each->offset);
  for (const arena* each : arenas()) each->buffer.write(each->before.data());
}

void prepared_call::check_results() const {
  check_operands();
  for (const arena* memory : arenas()) {
    const std::vector<std::byte> found = read(*memory);
    std::vector<std::byte> allowed = memory->before;
    std::string names;
    for (const column* each : columns_) {
      if (each->memory.get() != memory) continue;
      names += (names.empty() ? "" : " and ") + std::string(each->name);
      if (!each->is_written()) continue;
      const auto written = std::span(found).subspan(each->offset, each->written * each->item_bytes);
      each->check(written, std::span(memory->before).subspan(each->offset, written.size()));
      std::ranges::copy(written, allowed.data() + each->offset);
    }
    if (const auto stray = std::ranges::mismatch(found, allowed).in1; stray != found.end()) {
      throw failure("byte " + std::to_string(stray - found.begin()) + " of " + names + " should not have changed");
    }
  }
}

void prepared_call::require_unchanged(const char* complaint) const {
  for (const arena* each : arenas()) require(read(*each) == each->before, complaint);
}

std::vector<std::byte> prepared_call::all_bytes() const {
  std::vector<std::byte> all;
  for (const arena* each : arenas()) {
    const std::vector<std::byte> found = read(*each);
    all.insert(all.end(), found.begin(), found.end());
  }
  return all;
}

}  // namespace lanewise::properties
