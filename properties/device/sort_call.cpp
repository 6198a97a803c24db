#include "properties/device/sort_call.hpp"

#include <algorithm>
#include <array>

#include "properties/support/arrays.hpp"
#include "properties/support/noise.hpp"

namespace lanewise::properties {
namespace {

struct span {
  unsigned begin;
  unsigned end;
};

/// Empty, tiny, one-tile and many-tile segments, with gaps between some, and listed from the last.
std::vector<span> draw_segments(trial& current, std::size_t size, const tiling& cut) {
  const std::uint64_t seed = current.seed("segments");
  const std::array<std::size_t, 8> lengths{0,
                                           1,
                                           cut.threads,
                                           cut.threads + 1,
                                           cut.tile_items,
                                           cut.tile_items + 1,
                                           noise(seed, 0) % cut.tile_items,
                                           (3 * cut.tile_items) - 1};
  std::vector<span> segments(current.number("segment_count", 12));
  std::size_t next = 0;
  for (std::size_t index = 0; index < segments.size(); ++index) {
    const std::uint64_t choice = noise(seed, index + 1);
    const std::size_t begin = std::min(size, next + (choice % 3 == 0 ? choice % 7 : 0));
    next = std::min(size, begin + lengths[(choice >> 8U) % lengths.size()]);
    segments[index] = {static_cast<unsigned>(begin), static_cast<unsigned>(next)};
  }
  std::ranges::reverse(segments);
  return segments;
}

std::vector<unsigned> field_of(const std::vector<span>& segments, unsigned span::* field) {
  std::vector<unsigned> fields(segments.size());
  std::ranges::transform(segments, fields.begin(), field);
  return fields;
}

enum class sort_form : std::uint8_t { apart, in_place, double_buffered };

class sort_column {
 public:
  sort_column(trial& current, std::size_t size, std::size_t item_bytes, std::size_t alignment, sort_form form)
      : item_bytes_(item_bytes),
        form_(form),
        input_(std::vector(size * item_bytes, detail::poison_byte), current.number("input_offset", 3) * alignment),
        output_(size * item_bytes, current.number("output_offset", 3) * alignment) {}

  sort_column_arguments arguments() const {
    return {input_.data(), form_ == sort_form::in_place ? input_.data() : output_.data(), &swapped_};
  }

  void reset(std::vector<std::byte> items) {
    items_ = std::move(items);
    input_.write(items_);
    output_.fill_with_poison();
  }

  /// Item i must come from `sources[i]`, or be as it was if that is past the end.
  void expect(const char* what, const std::vector<std::size_t>& sources) const {
    const bool in_output = form_ == sort_form::apart || (form_ == sort_form::double_buffered && swapped_);
    const std::vector<std::byte> found = (in_output ? output_ : input_).read();
    const std::vector untouched = in_output ? std::vector(items_.size(), detail::poison_byte) : items_;
    for (std::size_t index = 0; index < sources.size(); ++index) {
      const std::byte* const wanted = sources[index] < sources.size() ? items_.data() + (sources[index] * item_bytes_)
                                                                      : untouched.data() + (index * item_bytes_);
      const std::byte* const got = found.data() + (index * item_bytes_);
      if (!std::equal(wanted, wanted + item_bytes_, got)) {
        detail::fail_at(what, index, detail::bytes_text(wanted, item_bytes_), detail::bytes_text(got, item_bytes_));
      }
    }
    output_.check_guards();
    if (form_ == sort_form::apart) require(input_.read() == items_, "the sort changed its input");
  }

  void append_bytes(std::vector<std::byte>& all) const {
    for (const std::vector<std::byte>& each : {input_.read(), output_.read()})
      all.insert(all.end(), each.begin(), each.end());
  }

 private:
  std::size_t item_bytes_;
  sort_form form_;
  std::vector<std::byte> items_;
  device_array<std::byte> input_;
  device_array<std::byte> output_;
  mutable bool swapped_ = false;
};

class sort_call final : public prepared_call {
 public:
  sort_call(trial& current, std::size_t size, const sort_behaviour& does)
      : does_(does),
        size_(size),
        seed_(current.seed("data")),
        shape_(draw_distribution(current)),
        request_(draw_request(current, does.key)),
        form_(static_cast<sort_form>(current.number("form", 2))),
        segments_(does.segmented ? draw_segments(current, size, does.cut) : std::vector<span>{}),
        begins_(field_of(segments_, &span::begin)),
        ends_(field_of(segments_, &span::end)),
        keys_(current, size, does.key.bytes(), does.key.bytes(), form_),
        values_(current, size, does.value_bytes, does.value_alignment, form_) {
    reset(false);
  }

  hipError_t call(void* scratch, std::size_t& scratch_bytes, hipStream_t stream) const override {
    return does_.call(arguments(), stream, scratch, &scratch_bytes);
  }

  hipError_t call_short_form(hipStream_t stream) const override {
    return does_.call(arguments(), stream, nullptr, nullptr);
  }

  void reset(bool new_inputs) override {
    if (new_inputs) ++seed_;
    raw_keys_ = make_keys(does_.key, shape_, seed_, size_);
    keys_.reset(key_bytes(does_.key, raw_keys_));
    // Random values tell equal keys apart, and so show whether the sort is stable.
    std::vector<std::byte> values(size_ * does_.value_bytes);
    for (std::size_t index = 0; index < values.size(); ++index)
      values[index] = static_cast<std::byte>(noise(seed_, index));
    values_.reset(values);
  }

  void check_results() const override {
    std::vector<std::size_t> sources(size_, size_);
    const auto sort = [&](std::size_t first, std::size_t last) {
      std::ranges::copy(oracle::sorted_indices(raw_keys_, first, last, request_), sources.data() + first);
    };
    if (!does_.segmented) sort(0, size_);
    for (const span& each : segments_) sort(each.begin, each.end);
    keys_.expect("keys", sources);
    if (does_.value_bytes > 0) values_.expect("values", sources);
  }

  std::vector<std::byte> output_bytes() const override {
    std::vector<std::byte> all;
    keys_.append_bytes(all);
    values_.append_bytes(all);
    return all;
  }

 private:
  sort_arguments arguments() const {
    return {keys_.arguments(), values_.arguments(), size_,    segments_.size(),
            begins_.data(),    ends_.data(),        request_, form_ == sort_form::double_buffered};
  }

  sort_behaviour does_;
  std::size_t size_;
  std::uint64_t seed_;
  distribution shape_;
  oracle::sort_request request_;
  sort_form form_;
  std::vector<span> segments_;
  device_array<unsigned> begins_;
  device_array<unsigned> ends_;
  std::vector<oracle::raw_key> raw_keys_;
  sort_column keys_;
  sort_column values_;
};

}  // namespace

std::unique_ptr<prepared_call> prepare_sort(trial& current, std::size_t size, const sort_behaviour& does) {
  return std::make_unique<sort_call>(current, size, does);
}

}  // namespace lanewise::properties
