#include "properties/support/scratch.hpp"

#include <cstdint>
#include <vector>

#include "properties/support/arrays.hpp"
#include "properties/support/noise.hpp"
#include "properties/support/runtime.hpp"

namespace lanewise::properties {
namespace {

/// Small numbers matter because they look like tickets, counts and tile states.
enum class contents : std::uint8_t { poison, zeros, ones, small_numbers, random, unwritten };

std::byte byte_of(contents kind, std::size_t index) {
  const std::uint64_t bits = noise(0, index);
  switch (kind) {
    case contents::zeros:
      return std::byte{0};
    case contents::ones:
      return std::byte{0xff};
    case contents::small_numbers:
      return static_cast<std::byte>(bits % 8 < 4 ? bits % 4 : 0);
    case contents::random:
      return static_cast<std::byte>(bits);
    default:
      return detail::poison_byte;
  }
}

}  // namespace

std::size_t scratch_size(const device_call& call) {
  std::size_t size = 0;
  expect_success(call(nullptr, size, nullptr), "asking for the scratch size");
  require(size > 0, "the call asked for 0 bytes of scratch");
  return size;
}

detail::device_buffer draw_scratch(trial& current, std::size_t size) {
  detail::device_buffer scratch(size, draw_offset<std::byte>(current, "scratch_offset"),
                                detail::device_buffer::edges::guarded);
  const auto kind =
      static_cast<contents>(current.number("scratch_contents", static_cast<std::uint64_t>(contents::unwritten)));
  if (kind == contents::unwritten) return scratch;
  std::vector<std::byte> bytes(size);
  for (std::size_t index = 0; index < size; ++index) bytes[index] = byte_of(kind, index);
  scratch.write(bytes.data());
  return scratch;
}

void enqueue(const device_call& call, const detail::device_buffer& scratch, hipStream_t stream) {
  std::size_t size = scratch.size();
  expect_success(call(scratch.data(), size, stream), "making the call");
}

void run_call(trial& current, const device_call& call) {
  const detail::device_buffer scratch = draw_scratch(current, scratch_size(call));
  if (current.flag("own_stream")) {
    const own_stream stream;
    enqueue(call, scratch, stream.get());
    stream.wait();
  } else {
    enqueue(call, scratch, nullptr);
    expect_success(hipStreamSynchronize(nullptr), "waiting for the call");
  }
  scratch.check_guards();
}

}  // namespace lanewise::properties
