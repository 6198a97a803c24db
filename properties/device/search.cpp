// The standard library's searches are the oracle.

#include <lanewise/device/binary_search.hpp>
#include <lanewise/device/find.hpp>

#include <algorithm>

#include "properties/device/scripted_call.hpp"
#include "properties/support/noise.hpp"
#include "properties/support/pattern.hpp"

namespace lanewise::properties {
namespace {

using std::size_t, std::uint32_t, std::uint64_t, std::uint8_t;

enum class search_call : uint8_t { find_if, find_first_of, adjacent_find, search, find_end, search_n };

/// Complains of 0, which no input holds.
struct is_odd {
  unsigned* misused;

  LANEWISE_HOST_DEVICE bool operator()(uint32_t item) const {
    if (item == 0) *misused = 1;
    return item % 2 == 1;
  }
};

/// Holds only for two odd items, and tells the first from the second.
struct match_oddly {
  unsigned* misused;

  LANEWISE_HOST_DEVICE bool operator()(uint32_t item, uint32_t key) const {
    return is_odd{misused}(item) && is_odd{misused}(key) && item % 8 <= key % 8 + 4;
  }
};

size_t found_by_oracle(search_call wanted, const std::vector<uint32_t>& items, const std::vector<uint32_t>& keys) {
  unsigned misused = 0;
  const match_oddly equal{&misused};
  const auto first = items.begin();
  const auto last = items.end();
  const std::array found{std::find_if(first, last, is_odd{&misused}),
                         std::find_first_of(first, last, keys.begin() + 1, keys.end(), equal),
                         std::adjacent_find(first, last, equal),
                         std::search(first, last, keys.begin() + 1, keys.end(), equal),
                         std::find_end(first, last, keys.begin() + 1, keys.end(), equal),
                         std::search_n(first, last, keys.size() - 1, keys[0], equal)};
  return static_cast<size_t>(found.at(static_cast<size_t>(wanted)) - first);
}

template <search_call Wanted, class Config, class Position>
void finds(scripted_call& call) {
  const pattern odd(call.current, "rate", call.size(), call.cut.tile_items);
  const size_t keys_size =
      call.current.flag("many_keys") ? call.current.count("keys", 40, {16}) : call.current.number("keys", 4);
  auto& input = call.add_column<uint32_t>("input", role::input, call.size());
  auto& keys = call.add_column<uint32_t>("keys", role::input, keys_size + 1);
  auto& output = call.add_column<Position>("position", role::output, 1);

  call.fill = [&, odd](uint64_t seed) {
    const auto item = [&](uint64_t drawn, size_t index) {
      return static_cast<uint32_t>((2 + noise(drawn, index) % 8 * 2) + (odd.picks(drawn, index - 1) ? 1 : 0));
    };
    const auto items = made_by<uint32_t>(item, seed, input.size);
    const auto wanted = made_by<uint32_t>(
        [](uint64_t drawn, size_t index) { return static_cast<uint32_t>(noise(~drawn, index) % 8 * 2 + 1); }, seed,
        keys.size);
    input.hold(items);
    keys.hold(wanted);
    output.expect(std::vector{static_cast<Position>(found_by_oracle(Wanted, items, wanted))});
  };
  call.make = [=, &call, &input, &keys, &output](const call_form& form) {
    const match_oddly equal{call.misused()};
    const uint32_t* const items = input.data();
    const uint32_t* const pattern = keys.data() + 1;
    return form([&](auto&... scratch) {
      if constexpr (Wanted == search_call::find_if) {
        return find_if<Config>(scratch..., items, output.data(), form.size, is_odd{call.misused()}, form.stream);
      } else if constexpr (Wanted == search_call::find_first_of) {
        return find_first_of<Config>(scratch..., items, pattern, output.data(), form.size, keys_size, equal,
                                     form.stream);
      } else if constexpr (Wanted == search_call::adjacent_find) {
        return adjacent_find<Config>(scratch..., items, output.data(), form.size, equal, form.stream);
      } else if constexpr (Wanted == search_call::search) {
        return search<Config>(scratch..., items, pattern, output.data(), form.size, keys_size, equal, form.stream);
      } else if constexpr (Wanted == search_call::find_end) {
        return find_end<Config>(scratch..., items, pattern, output.data(), form.size, keys_size, equal, form.stream);
      } else {
        return search_n<Config>(scratch..., items, output.data(), form.size, keys_size, keys.data(), equal,
                                form.stream);
      }
    });
  };
}

template <search_call Wanted, class Config, class Position = size_t>
call_variant find_variant(const char* name) {
  return scripted_variant<finds<Wanted, Config, Position>, Config, tables::find, 4>(
      name, std::numeric_limits<Position>::max());
}

const family registered_finds(
    "find", {},
    {
        find_variant<search_call::find_if, default_config>("if"),
        find_variant<search_call::find_first_of, tiny_tiles, uint8_t>("first_of_counted_in_u8"),
        find_variant<search_call::adjacent_find, tiny_tiles>("adjacent"),
        find_variant<search_call::search, ragged_tiles>("search"),
        find_variant<search_call::find_end, ragged_tiles>("end"),
        find_variant<search_call::search_n, reduce_config<8, 2>>("search_n"),
    });

void bounds(scripted_call& call) {
  const uint64_t wanted = call.current.number("call", 2);
  auto& haystack = call.add_column<uint32_t>("haystack", role::input, call.current.count("haystack", 300, {32}));
  auto& needles = call.add_column<uint32_t>("needles", role::input, call.size());
  auto& output = call.add_column<uint32_t>("output", role::output, call.size());
  call.maybe_in_place(output, needles);

  call.fill = [&, wanted](uint64_t seed) {
    const auto small = [](uint64_t drawn, size_t index) { return static_cast<uint32_t>(noise(drawn, index) % 200); };
    auto sorted = made_by<uint32_t>(small, seed, haystack.size);
    std::ranges::sort(sorted, std::greater{});
    const auto sought = made_by<uint32_t>(small, ~seed, needles.size);
    std::vector<uint32_t> results;
    for (const uint32_t needle : sought) {
      const auto [lower, upper] = std::ranges::equal_range(sorted, needle, std::greater{});
      results.push_back(static_cast<uint32_t>(wanted == 2 ? (lower != upper ? 1 : 0)
                                                          : (wanted == 0 ? lower : upper) - sorted.begin()));
    }
    haystack.hold(sorted);
    needles.hold(sought);
    output.expect(results);
  };
  call.make = [&, wanted](const call_form& form) {
    return form([&](auto&... scratch) {
      if (wanted == 0)
        return lower_bound(scratch..., haystack.data(), needles.data(), output.data(), haystack.size, form.size,
                           greater{}, form.stream);
      if (wanted == 1)
        return upper_bound(scratch..., haystack.data(), needles.data(), output.data(), haystack.size, form.size,
                           greater{}, form.stream);
      return binary_search(scratch..., haystack.data(), needles.data(), output.data(), haystack.size, form.size,
                           greater{}, form.stream);
    });
  };
}

const family registered_bounds("binary_search", {},
                               {scripted_variant<bounds, transform_config<256, 1>, tables::transform, 4>("u32")});

}  // namespace
}  // namespace lanewise::properties
