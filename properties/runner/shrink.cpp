#include "properties/runner/shrink.hpp"

#include <algorithm>
#include <bit>
#include <chrono>
#include <utility>

#include "properties/runner/generators.hpp"
#include "properties/runner/machine.hpp"

namespace lanewise::properties {
namespace {

using std::chrono::steady_clock;

/// Keeps a failure in a slow case from holding up its report.
class budget {
 public:
  bool spent() const { return runs_ == 0 || steady_clock::now() > deadline_; }
  void spend() { --runs_; }

 private:
  unsigned runs_ = 1000;
  steady_clock::time_point deadline_ = steady_clock::now() + std::chrono::seconds(60);
};

/// Each step replaces the smallest case only by one that it has just seen fail.
class shrinker {
 public:
  shrinker(const property& checked, attempt failed, recipe_observer observe)
      : checked_(checked), smallest_(std::move(failed)), observe_(std::move(observe)) {}

  attempt run() && {
    simplify_conditions();
    lower_answers(1);
    simplify_conditions();
    // A smaller input makes other choices from the same seed, and may need another to fail.
    for (unsigned seeds = 8; seeded() && !under().searches() && seeds <= 64; seeds *= 8) {
      lower_answers(seeds);
      simplify_conditions();
    }
    if (seeded()) replace_seed_by_choices();
    return std::move(smallest_);
  }

 private:
  const conditions& under() const { return smallest_.used.run_under; }
  const number_list& answers() const { return smallest_.used.answers; }
  bool seeded() const { return machine::simulated() && !is_fixed_schedule(under().schedule); }

  bool fails(const conditions& tried, const number_list& given, const machine::settings& how = {}) {
    if (budget_.spent() || !machine::usable()) return false;
    budget_.spend();
    attempt next = run_case(checked_, tried, how, recorded(given), observe_);
    if (next.result != verdict::failed) return false;
    smallest_ = std::move(next);
    return true;
  }

  void simplify_conditions() {
    if (!machine::simulated()) return;
    for (const std::string_view fixed : fixed_schedules) {
      if (under().schedule == fixed && under().seed == 0) break;
      if (fails({under().target, std::string(fixed), 0, under().resident_blocks}, answers())) break;
    }
    lower_numbers({under().resident_blocks - 1}, [&](const number_list& others) {
      conditions fewer = under();
      fewer.resident_blocks = static_cast<unsigned>(others.front()) + 1;
      return fails(fewer, answers());
    });
  }

  void lower_answers(unsigned seeds) {
    lower_numbers(answers(), [&](const number_list& lower) {
      conditions tried = under();
      for (unsigned left = seeds; left > 0; --left, ++tried.seed) {
        if (fails(tried, lower)) return true;
      }
      return false;
    });
  }

  void replace_seed_by_choices() {
    const attempt with_seed = smallest_;
    // A long list does not fit a token, so if the process dies from here on, the seeded case is the one to name.
    observe_(with_seed.used);
    observe_ = [](const recipe&) {};
    budget_ = {};

    if (!fails(under(), answers(), {.records_choices = true}) || !fails_with_choices(smallest_.seen.choices)) {
      smallest_ = with_seed;
      return;
    }
    for (recipe before; before != smallest_.used && !budget_.spent();) {
      before = smallest_.used;
      drop_choices();
      lower_numbers(choices(), [&](const number_list& lower) { return fails_with_choices(lower); });
      lower_answers(1);
      simplify_conditions();
      if (!under().choices) return;
    }
    if (!fits_a_command(choices())) smallest_ = with_seed;
  }

  const number_list& choices() const { return *under().choices; }

  bool fails_with_choices(number_list list) {
    while (!list.empty() && list.back() == 0) list.pop_back();
    return fails({under().target, under().schedule, 0, under().resident_blocks, std::move(list)}, answers());
  }

  /// Removes or zeroes ever shorter stretches, last first: a change upsets only the choices after it.
  void drop_choices() {
    for (auto width = std::bit_ceil(choices().size()); width > 0; width /= 2) {
      for (std::size_t index = choices().size() / width + 1; index-- > 0 && !budget_.spent();) {
        drop_stretch(index * width, width);
      }
    }
  }

  void drop_stretch(std::size_t first, std::size_t width) {
    if (first >= choices().size()) return;
    const std::size_t count = std::min(width, choices().size() - first);
    const auto start = static_cast<std::ptrdiff_t>(first);

    number_list removed = choices();
    removed.erase(removed.begin() + start, removed.begin() + start + static_cast<std::ptrdiff_t>(count));
    if (fails_with_choices(removed) || removed.size() == first) return;

    number_list zeroed = choices();
    std::fill_n(zeroed.begin() + start, count, 0);
    if (zeroed != choices()) fails_with_choices(zeroed);
  }

  const property& checked_;
  attempt smallest_;
  recipe_observer observe_;
  budget budget_;
};

}  // namespace

attempt shrink(const property& checked, attempt failed, const recipe_observer& observe) {
  return shrinker(checked, std::move(failed), observe).run();
}

}  // namespace lanewise::properties
