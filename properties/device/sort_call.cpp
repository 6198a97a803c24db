#include "properties/device/sort_call.hpp"

#include <algorithm>
#include <array>

#include "properties/device/scripted_call.hpp"
#include "properties/support/arrays.hpp"
#include "properties/support/noise.hpp"

namespace lanewise::properties {
namespace {

struct span {
  unsigned begin;
  unsigned end;
};

/// Empty, tiny, one-tile and many-tile segments, with gaps between some, and listed from the last.
std::vector<span> draw_usual_segments(trial& current, std::size_t size, const tiling& cut) {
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

/// A few segments of many tiles, or very many short ones.
std::vector<span> draw_extreme_segments(trial& current, std::size_t size, const tiling& cut) {
  std::vector<span> segments;
  for (const oracle::span& each : draw_segments(current, size, cut, segment_order::scattered)) {
    segments.push_back({static_cast<unsigned>(each.begin), static_cast<unsigned>(std::max(each.begin, each.end))});
  }
  return segments;
}

std::vector<unsigned> field_of(const std::vector<span>& segments, unsigned span::* field) {
  std::vector<unsigned> fields(segments.size());
  std::ranges::transform(segments, fields.begin(), field);
  return fields;
}

enum class sort_form : std::uint8_t { apart, in_place, double_buffered };

/// The input and the output of the keys, or of the values.
class sort_column {
 public:
  sort_column(trial& current, const char* name, std::size_t size, std::size_t item_bytes, std::size_t alignment,
              sort_form form)
      : form_(form),
        input_(name, role::input, size, item_bytes, alignment, current.number("input_offset", 3) * alignment),
        output_(name, role::output, size, item_bytes, alignment, current.number("output_offset", 3) * alignment) {
    if (form == sort_form::in_place) output_.lie_on(input_);
  }

  void join(prepared_call& call) {
    call.add(input_);
    call.add(output_);
  }

  sort_column_arguments arguments() const { return {input_.address(), output_.address(), &swapped_}; }

  /// Item i must come from `sources[i]`. If that is past the end, it is in no segment: an output keeps what it had
  /// there, and a double buffer's current array what the caller's had.
  void hold(std::vector<std::byte> items, const std::vector<std::size_t>& sources) {
    input_.contents = std::move(items);
    sources_ = sources;
    const bool buffered = form_ == sort_form::double_buffered;
    output_.expect_bytes(output_.size, [this, buffered](bytes found, bytes before) {
      if (!buffered || swapped_) compare(found, buffered ? input_.contents : before);
    });
    if (!buffered) return;
    input_.expect_bytes(input_.size, [this](bytes found, bytes before) {
      if (!swapped_) compare(found, before);
    });
  }

 private:
  using bytes = std::span<const std::byte>;

  void compare(bytes found, bytes untouched) const {
    const std::size_t width = input_.item_bytes;
    for (std::size_t index = 0; index < sources_.size(); ++index) {
      const std::byte* const wanted =
          sources_[index] < sources_.size() ? &input_.contents[sources_[index] * width] : &untouched[index * width];
      const std::byte* const got = &found[index * width];
      if (!std::equal(wanted, wanted + width, got)) {
        detail::fail_at(input_.name, index, detail::bytes_text(wanted, width), detail::bytes_text(got, width));
      }
    }
  }

  sort_form form_;
  column input_;
  column output_;
  std::vector<std::size_t> sources_;
  mutable bool swapped_ = false;
};

class sort_call final : public prepared_call {
 public:
  sort_call(trial& current, std::size_t size, const sort_behaviour& does)
      : prepared_call(size),
        does_(does),
        seed_(current.seed("data")),
        shape_(draw_distribution(current)),
        request_(draw_request(current, does.key)),
        form_(static_cast<sort_form>(current.number("form", 2))),
        segments_(does.extreme_segments ? draw_extreme_segments(current, size, does.cut)
                  : does.segmented      ? draw_usual_segments(current, size, does.cut)
                                        : std::vector<span>{}),
        begins_("begins", role::input, segments_.size()),
        ends_("ends", role::input, segments_.size()),
        keys_(current, "keys", size, does.key.bytes(), does.key.bytes(), form_),
        values_(current, "values", size, does.value_bytes, does.value_alignment, form_) {
    keys_.join(*this);
    if (does.value_bytes > 0) values_.join(*this);
    if (does.segmented) {
      add(begins_);
      add(ends_);
    }
    reset(false);
  }

  hipError_t call(const call_form& form) const override {
    return does_.call({keys_.arguments(), values_.arguments(), segments_.size(), begins_.data(), ends_.data(), request_,
                       form_ == sort_form::double_buffered},
                      form);
  }

 private:
  void generate(bool new_inputs) override {
    if (new_inputs) ++seed_;
    begins_.hold(field_of(segments_, &span::begin));
    ends_.hold(field_of(segments_, &span::end));
    const std::vector<oracle::raw_key> keys = make_keys(does_.key, shape_, seed_, size());
    std::vector<std::size_t> sources(size(), size());
    const auto sort = [&](std::size_t first, std::size_t last) {
      std::ranges::copy(oracle::sorted_indices(keys, first, last, request_), sources.data() + first);
    };
    if (!does_.segmented) sort(0, size());
    for (const span& each : segments_) sort(each.begin, each.end);

    keys_.hold(key_bytes(does_.key, keys), sources);
    // Random values tell equal keys apart, and so show whether the sort is stable.
    std::vector<std::byte> values(size() * does_.value_bytes);
    for (std::size_t index = 0; index < values.size(); ++index)
      values[index] = static_cast<std::byte>(noise(seed_, index));
    values_.hold(std::move(values), sources);
  }

  sort_behaviour does_;
  std::uint64_t seed_;
  distribution shape_;
  oracle::sort_request request_;
  sort_form form_;
  std::vector<span> segments_;
  column_of<unsigned> begins_;
  column_of<unsigned> ends_;
  sort_column keys_;
  sort_column values_;
};

}  // namespace

std::unique_ptr<prepared_call> prepare_sort(trial& current, std::size_t size, const sort_behaviour& does) {
  return std::make_unique<sort_call>(current, size, does);
}

}  // namespace lanewise::properties
