#include "oracle/histogram.hpp"

#include <lanewise/device/histogram.hpp>

#include <algorithm>
#include <array>
#include <limits>

#include "properties/device/scripted_call.hpp"
#include "properties/support/noise.hpp"

namespace lanewise::properties {
namespace {

using std::size_t, std::uint32_t, std::uint64_t, std::uint8_t;

using oracle::whole_number;

enum class binned : bool { evenly, by_levels };

struct channel_levels {
  unsigned bins;
  whole_number lower;
  whole_number upper;
};

/// Bins that have many counters each, one, several windows, or too many for that. The levels may lie far outside the
/// samples' type. For floats, a bin is a power of two wide, so that nothing is rounded.
template <class Sample, class Level>
channel_levels draw_levels(trial& current, const tiling& cut) {
  const size_t counters = std::min<size_t>(32 * cut.threads, 12288);
  const std::array<size_t, 5> most{7, 300, counters, 3 * counters, 12 * counters};
  const size_t limit = most.at(current.number("bin_scale", most.size() - 1));
  const auto bins = static_cast<unsigned>(limit - current.number("fewer_bins", limit - 1));
  const uint64_t bits = noise(current.seed("levels"), 0);
  if constexpr (std::floating_point<Level>) {
    const whole_number lower = -static_cast<whole_number>(bits % 100);
    return {bins, lower, lower + (whole_number{bins} << ((bits >> 8U) % 3))};
  } else {
    const auto shift = static_cast<unsigned>(current.number("range_bits", 8 * sizeof(Level) - 2));
    const whole_number least = std::numeric_limits<Level>::min();
    const whole_number lower =
        std::max(least, whole_number{static_cast<Sample>(bits)} / 2 - (whole_number{bits % 2} << shift));
    const whole_number range = 1 + (noise(bits, 1) >> (62 - shift));
    return {bins, lower, std::min<whole_number>(lower + range, std::numeric_limits<Level>::max())};
  }
}

/// Mostly on a level or just below it, in a few bins or in all.
template <class Sample>
Sample draw_sample(uint64_t bits, const std::vector<whole_number>& levels, size_t spread) {
  const whole_number level = levels[(levels.size() / 2 + (bits >> 8U) % spread) % levels.size()];
  const whole_number sample = bits % 8 == 0 ? static_cast<std::int32_t>(bits >> 32U) / 256 : level - (bits >> 3U) % 2;
  return static_cast<Sample>(sample);
}

template <class T>
T* data_or_null(column_of<T>* column) {
  return column != nullptr ? column->data() : nullptr;
}

template <binned Binned, unsigned Channels, unsigned Active, class Sample, class Level, class Counter, class Config>
void counts(scripted_call& call) {
  const size_t most_rows = std::max<size_t>(call.size(), 1);
  const size_t rows =
      1 + call.current.count("more_rows", most_rows - 1, {call.cut.threads}) * call.current.flag("has_rows");
  const size_t columns = call.size() / rows + (sizeof(Counter) == 1 && call.size() > UINT8_MAX ? 1 : 0);
  const size_t stride = columns * Channels + call.current.number("row_gap", 3);
  const size_t spread = call.current.flag("few_bins") ? 2 : SIZE_MAX;
  auto& samples = call.add_column<Sample>("samples", role::input, (rows - 1) * stride + columns * Channels);
  std::array<channel_levels, Active> drawn{};
  std::array<column_of<Counter>*, Active> outputs{};
  std::array<column_of<Level>*, Active> level_columns{};
  for (unsigned channel = 0; channel < Active; ++channel) {
    drawn.at(channel) = draw_levels<Sample, Level>(call.current, call.cut);
    outputs.at(channel) = &call.add_column<Counter>("histogram", role::output, drawn.at(channel).bins);
    if (Binned == binned::by_levels)
      level_columns.at(channel) = &call.add_column<Level>("levels", role::input, drawn.at(channel).bins + 1);
  }

  call.fill = [=, &samples](uint64_t seed) {
    std::vector<Sample> image(samples.size);
    for (unsigned channel = 0; channel < Active; ++channel) {
      const auto levels = oracle::even_levels(drawn.at(channel).bins, drawn.at(channel).lower, drawn.at(channel).upper);
      if (Binned == binned::by_levels)
        level_columns.at(channel)->hold(std::vector<Level>(levels.begin(), levels.end()));
      std::vector<whole_number> seen;
      for (size_t pixel = 0; pixel < rows * columns; ++pixel) {
        const size_t at = pixel / columns * stride + pixel % columns * Channels + channel;
        image[at] = draw_sample<Sample>(noise(seed, at), levels, spread);
        seen.push_back(static_cast<whole_number>(image[at]));
      }
      const std::vector<uint64_t> found = oracle::histogram(seen, levels);
      outputs.at(channel)->expect(std::vector<Counter>(found.begin(), found.end()));
    }
    samples.hold(image);
  };
  call.make = [=, &call, &samples](const call_form& form) {
    Counter* histograms[Active];
    unsigned levels[Active];
    Level lower[Active];
    Level upper[Active];
    Level* values[Active];
    for (unsigned channel = 0; channel < Active; ++channel) {
      histograms[channel] = outputs.at(channel)->data();
      levels[channel] = drawn.at(channel).bins + 1;
      lower[channel] = static_cast<Level>(drawn.at(channel).lower);
      upper[channel] = static_cast<Level>(drawn.at(channel).upper);
      values[channel] = data_or_null(level_columns.at(channel));
    }
    const size_t width = call.count_for(form, columns);
    const size_t pitch = stride * sizeof(Sample);
    return form([&](auto&... scratch) {
      if constexpr (Binned == binned::by_levels) {
        return multi_histogram_range<Channels, Active, Config>(scratch..., samples.data(), width, rows, pitch,
                                                               histograms, levels, values, form.stream);
      } else if constexpr (Channels > 1) {
        return multi_histogram_even<Channels, Active, Config>(scratch..., samples.data(), width, rows, pitch,
                                                              histograms, levels, lower, upper, form.stream);
      } else {
        return rows == 1 ? histogram_even<Config>(scratch..., samples.data(), width, histograms[0], levels[0], lower[0],
                                                  upper[0], form.stream)
                         : histogram_even<Config>(scratch..., samples.data(), width, rows, pitch, histograms[0],
                                                  levels[0], lower[0], upper[0], form.stream);
      }
    });
  };
}

template <binned Binned, unsigned Channels, unsigned Active, class Sample, class Level, class Counter, class Config>
call_variant histogram_variant(const char* name) {
  return scripted_variant<counts<Binned, Channels, Active, Sample, Level, Counter, Config>, Config, tables::histogram,
                          sizeof(Sample)>(name, sizeof(Counter) == 1 ? UINT8_MAX : SIZE_MAX);
}

using two_blocks = tile_config<8, 2, SIZE_MAX, 1, 2>;

const family registered(
    "histogram", {.one_launch = false},
    {
        histogram_variant<binned::evenly, 1, 1, std::int32_t, std::int64_t, unsigned, default_config>("i32"),
        histogram_variant<binned::evenly, 1, 1, uint64_t, uint64_t, uint8_t, two_blocks>("u64_counted_in_u8"),
        histogram_variant<binned::evenly, 3, 2, std::int8_t, int, uint64_t, ragged_tiles>("two_of_three_i8_70x4"),
        histogram_variant<binned::evenly, 1, 1, std::int8_t, int, unsigned, ragged_tiles>("i8_70x4"),
        histogram_variant<binned::evenly, 1, 1, float, float, int, tiny_tiles>("f32_8x2"),
        histogram_variant<binned::by_levels, 2, 2, unsigned, int, double, tiny_tiles>("two_by_levels_8x2"),
    });

}  // namespace
}  // namespace lanewise::properties
