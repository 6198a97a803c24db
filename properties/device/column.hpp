#pragma once

#include <lanewise/properties/detail/device_buffer.hpp>
#include <lanewise/properties/expect.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace lanewise::properties {

enum class role : std::uint8_t {
  input,
  output,
  compacted_output,  ///< The call decides how much of it is written.
};

/// Device memory that one or more columns lie in, and what it held before the call.
struct arena {
  detail::device_buffer buffer;
  std::vector<std::byte> before{};
};

/// One array that a call reads or writes, as bytes.
struct column {
  /// Gets the column's bytes after and before the call, and throws `failure` if they are wrong.
  using check_function = std::function<void(std::span<const std::byte> found, std::span<const std::byte> before)>;

  /// An input ends where its allocation does, so that a memory checker sees a stray read. An output has guards.
  column(const char* name, role use, std::size_t size, std::size_t item_bytes, std::size_t alignment,
         std::size_t misalignment);
  column(const column&) = delete;
  column& operator=(const column&) = delete;
  ~column();

  void* address() const { return static_cast<std::byte*>(memory->buffer.data()) + offset; }
  bool is_written() const { return check != nullptr; }
  /// The bytes that the call needs of it.
  std::size_t extent() const { return (use == role::input ? size : written) * item_bytes; }

  /// For a call in place.
  void lie_on(const column& other);

  void hold_bytes(std::span<const std::byte> bytes);

  /// The call may write the first `count` items, and no others.
  void expect_bytes(std::size_t count, const check_function& wanted);

  const char* name;
  role use;
  std::size_t size;
  std::size_t item_bytes;
  std::size_t alignment;
  std::shared_ptr<arena> memory;
  std::size_t offset = 0;
  bool in_segments = false;         ///< The call is not told its size.
  std::vector<std::byte> contents;  ///< Of an input.
  std::size_t written = 0;
  check_function check;
};

template <class T>
struct column_of : column {
  column_of(const char* name, role use, std::size_t size, std::size_t misalignment = 0)
      : column(name, use, size, sizeof(T), alignof(T), misalignment) {}

  T* data() const { return static_cast<T*>(address()); }

  void hold(const std::vector<T>& items) { hold_bytes(std::as_bytes(std::span(items))); }

  /// If `changed` is given, the items that it does not flag must stay as they were.
  template <expectation_of<T> Expected>
  void expect(std::vector<Expected> items, std::vector<bool> changed = {}) {
    const std::size_t count = items.size();
    expect_bytes(count, [what = name, items = std::move(items), changed = std::move(changed)](
                            std::span<const std::byte> found, std::span<const std::byte> before) {
      for (std::size_t index = 0; index < items.size(); ++index) {
        if (changed.empty() || changed[index]) {
          expect_item(what, index, items[index], item_of(found, index));
        } else {
          expect_item(what, index, item_of(before, index), item_of(found, index));
        }
      }
    });
  }

  static T item_of(std::span<const std::byte> bytes, std::size_t index) {
    T item = detail::poison<T>();
    std::memcpy(static_cast<void*>(&item), &bytes[index * sizeof(T)], sizeof(T));
    return item;
  }
};

}  // namespace lanewise::properties
