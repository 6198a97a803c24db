#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <vector>

#include "properties/framework/trial.hpp"
#include "properties/support/device_buffer.hpp"
#include "properties/support/expect.hpp"

namespace lanewise::properties {

/// What an output holds until it is written.
template <class T>
T poison() {
  std::array<std::byte, sizeof(T)> bytes{};
  bytes.fill(poison_byte);
  return std::bit_cast<T>(bytes);
}

/// Half the time 0, or else any offset that keeps only the alignment that `T` asks for.
template <class T>
std::size_t draw_offset(trial& current, std::string_view name) {
  constexpr std::size_t steps = alignof(T) < 32 ? 32 / alignof(T) : 2;
  const std::size_t drawn = current.number(name, 2 * steps - 1);
  return drawn < steps ? 0 : (drawn - steps) * alignof(T);
}

template <class T>
class device_array {
 public:
  /// An input, with bare edges.
  explicit device_array(const std::vector<T>& items, std::size_t offset = 0)
      : buffer_(items.size() * sizeof(T), offset, device_buffer::edges::bare) {
    write(items);
  }

  /// An output: poisoned and guarded.
  explicit device_array(std::size_t count, std::size_t offset = 0)
      : buffer_(count * sizeof(T), offset, device_buffer::edges::guarded) {
    fill_with_poison();
  }

  T* data() const { return static_cast<T*>(buffer_.data()); }
  void write(const std::vector<T>& items) { buffer_.write(items.data()); }
  void fill_with_poison() { buffer_.fill(poison_byte); }
  void check_guards() const { buffer_.check_guards(); }

  std::vector<T> read() const {
    std::vector<T> items(buffer_.size() / sizeof(T), poison<T>());
    buffer_.read(items.data());
    return items;
  }

  std::vector<std::byte> read_bytes() const {
    std::vector<std::byte> bytes(buffer_.size());
    buffer_.read(bytes.data());
    return bytes;
  }

 private:
  device_buffer buffer_;
};

/// A word that device code sets to complain.
class device_flag {
 public:
  unsigned* data() const { return word_.data(); }
  bool is_set() const { return word_.read().front() != 0; }

 private:
  device_array<unsigned> word_{std::vector<unsigned>{0}};
};

/// The output must begin with `expected`, and be unwritten after that.
template <class Expected, class T>
void expect_output(const char* what, const std::vector<Expected>& expected, const device_array<T>& output) {
  const std::vector<T> found = output.read();
  expect_items(what, expected, found);
  expect_items(what, std::vector(found.size() - expected.size(), poison<T>()), found, expected.size());
}

}  // namespace lanewise::properties
