#pragma once

#include <lanewise/properties/detail/device_buffer.hpp>
#include <lanewise/properties/expect.hpp>

#include <cstddef>
#include <type_traits>
#include <vector>

namespace lanewise::properties {

/// Items in device memory, `offset` bytes past a well-aligned address. Every call waits for its work.
template <class T>
  requires std::is_trivially_copyable_v<T>
class device_array {
 public:
  /// An input. It ends where its allocation does, so that a memory checker sees a stray read.
  explicit device_array(const std::vector<T>& items, std::size_t offset = 0)
      : buffer_(items.size() * sizeof(T), offset, detail::device_buffer::edges::bare) {
    write(items);
  }

  /// An output, filled with bytes of 0xa5, between guards that each read checks.
  explicit device_array(std::size_t count, std::size_t offset = 0)
      : buffer_(count * sizeof(T), offset, detail::device_buffer::edges::guarded) {
    fill_with_poison();
  }

  T* data() const { return static_cast<T*>(buffer_.data()); }
  void write(const std::vector<T>& items) { buffer_.write(items.data()); }
  void fill_with_poison() { buffer_.fill(detail::poison_byte); }
  void check_guards() const { buffer_.check_guards(); }

  std::vector<T> read() const {
    std::vector<T> items(buffer_.size() / sizeof(T), detail::poison<T>());
    buffer_.read(items.data());
    return items;
  }

  std::vector<std::byte> read_bytes() const {
    std::vector<std::byte> bytes(buffer_.size());
    buffer_.read(bytes.data());
    return bytes;
  }

 private:
  detail::device_buffer buffer_;
};

/// The output must begin with `expected`, and be unwritten after that.
template <class T, expectation_of<T> Expected>
void expect_output(const char* what, const std::vector<Expected>& expected, const device_array<T>& output) {
  const std::vector<T> found = output.read();
  expect_items(what, expected, found);
  expect_items(what, std::vector(found.size() - expected.size(), detail::poison<T>()), found, expected.size());
}

}  // namespace lanewise::properties
