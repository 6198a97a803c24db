#include <lanewise/properties/detail/device_buffer.hpp>
#include <lanewise/properties/trial.hpp>

#include <algorithm>
#include <string>
#include <vector>

#include "properties/support/runtime.hpp"

namespace lanewise::detail {
namespace {

using properties::expect_success;
using properties::failure;

constexpr std::size_t guard_size = 1024;
constexpr std::byte guard_byte{0xc3};

void finish(hipError_t enqueued) {
  expect_success(enqueued, "writing device memory");
  expect_success(hipStreamSynchronize(nullptr), "waiting for a write to device memory");
}

void set(void* start, std::byte value, std::size_t size) {
  if (size > 0) finish(hipMemset(start, std::to_integer<int>(value), size));
}

void download(void* bytes, const void* start, std::size_t size) {
  if (size > 0) expect_success(hipMemcpy(bytes, start, size, hipMemcpyDeviceToHost), "reading results");
}

void check_guard(const std::byte* start, std::size_t size, const char* side) {
  std::vector<std::byte> found(size);
  download(found.data(), start, size);
  const auto changed = std::ranges::count_if(found, [](std::byte each) { return each != guard_byte; });
  if (changed > 0) throw failure(std::to_string(changed) + " bytes were written " + side + " of a buffer");
}

}  // namespace

void device_buffer::release::operator()(std::byte* allocation) const { static_cast<void>(hipFree(allocation)); }

device_buffer::device_buffer(std::size_t size, std::size_t offset, edges kind)
    : size_(size), before_(offset + (kind == edges::guarded ? guard_size : 0)), kind_(kind) {
  const std::size_t after = kind == edges::guarded ? guard_size : 0;
  void* allocation = nullptr;
  expect_success(hipMalloc(&allocation, before_ + size + after), "allocating device memory");
  allocation_.reset(static_cast<std::byte*>(allocation));
  if (kind == edges::bare) return;
  set(allocation_.get(), guard_byte, before_);
  set(allocation_.get() + before_ + size, guard_byte, after);
}

void device_buffer::write(const void* bytes) const {
  if (size_ > 0) finish(hipMemcpy(data(), bytes, size_, hipMemcpyHostToDevice));
}

void device_buffer::fill(std::byte value) const { set(data(), value, size_); }

void device_buffer::read(void* bytes) const {
  download(bytes, data(), size_);
  check_guards();
}

void device_buffer::check_guards() const {
  if (kind_ == edges::bare) return;
  check_guard(allocation_.get(), before_, "before the start");
  check_guard(allocation_.get() + before_ + size_, guard_size, "past the end");
}

}  // namespace lanewise::detail
