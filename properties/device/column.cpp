#include "properties/device/column.hpp"

namespace lanewise::properties {

using edges = detail::device_buffer::edges;

column::column(const char* name, role use, std::size_t size, std::size_t item_bytes, std::size_t alignment,
               std::size_t misalignment)
    : name(name),
      use(use),
      size(size),
      item_bytes(item_bytes),
      alignment(alignment),
      memory(std::make_shared<arena>(
          arena{{size * item_bytes, misalignment, use == role::input ? edges::bare : edges::guarded}})) {}

column::~column() = default;

void column::lie_on(const column& other) {
  memory = other.memory;
  offset = other.offset;
}

void column::hold_bytes(std::span<const std::byte> bytes) { contents.assign(bytes.begin(), bytes.end()); }

void column::expect_bytes(std::size_t count, const check_function& wanted) {
  written = count;
  check = wanted;
}

}  // namespace lanewise::properties
