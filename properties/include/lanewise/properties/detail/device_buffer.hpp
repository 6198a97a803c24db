#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <memory>

namespace lanewise::detail {

inline constexpr std::byte poison_byte{0xa5};

/// What an output holds until it is written.
template <class T>
T poison() {
  std::array<std::byte, sizeof(T)> bytes{};
  bytes.fill(poison_byte);
  return std::bit_cast<T>(bytes);
}

/// Device memory that starts `offset` bytes past a well-aligned address. Every call waits for its work.
class device_buffer {
 public:
  enum class edges : bool {
    bare,     ///< Nothing beyond the end and nothing written before the start, so a memory checker sees stray reads.
    guarded,  ///< Known bytes on both sides, so stray writes show on any machine.
  };

  device_buffer(std::size_t size, std::size_t offset, edges kind);

  void* data() const { return allocation_.get() + before_; }
  std::size_t size() const { return size_; }

  void write(const void* bytes) const;
  void fill(std::byte value) const;

  /// Also checks the guards.
  void read(void* bytes) const;

  /// Throws `failure` if a guard has changed.
  void check_guards() const;

 private:
  struct release {
    void operator()(std::byte* allocation) const;
  };

  std::size_t size_;
  std::size_t before_;
  edges kind_;
  std::unique_ptr<std::byte, release> allocation_;
};

}  // namespace lanewise::detail
