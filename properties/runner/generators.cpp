#include "properties/runner/generators.hpp"

#include <rapidcheck.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace lanewise::properties {
namespace {

using number = std::uint64_t;

rc::Gen<number> up_to(number limit) {
  return limit == std::numeric_limits<number>::max() ? rc::gen::arbitrary<number>()
                                                     : rc::gen::inRange<number>(0, limit + 1);
}

/// On, just under or just over a multiple of `boundary`, most often the first.
rc::Gen<number> beside_multiple(number boundary, number limit) {
  const number multiples = std::max<number>(limit / boundary, 1);
  return rc::gen::apply(
      [=](number earlier, number step) { return std::min((earlier + 1) * boundary + step - 1, limit); },
      rc::gen::weightedOneOf<number>({{1, rc::gen::just<number>(0)}, {2, up_to(multiples - 1)}}), up_to(2));
}

rc::Gen<number> answer_to(const detail::question& asked) {
  const number limit = asked.usual_limit;
  if (asked.boundaries.empty()) return up_to(limit);
  const std::vector<number> boundaries(asked.boundaries.begin(), asked.boundaries.end());
  const auto beside_boundary = rc::gen::mapcat(rc::gen::elementOf(boundaries), [=](number boundary) {
    return beside_multiple(std::max<number>(boundary, 1), limit);
  });
  return rc::gen::weightedOneOf<number>({{2, up_to(std::min<number>(limit, 1))},
                                         {1, rc::gen::just(limit)},
                                         {2, up_to(std::min(limit, boundaries.front()))},
                                         {3, up_to(limit)},
                                         {8, beside_boundary}});
}

template <class T>
T sample(const rc::Gen<T>& generator, rc::Random& random) {
  return generator(random.split()).value();
}

}  // namespace

generated_case generate(const std::string& property, std::uint64_t seed, std::uint64_t index, target on,
                        const std::vector<std::string>& schedules) {
  rc::Random random(rc::Random::Key{seed, std::hash<std::string>{}(property), index, 0});
  const conditions under{on, sample(rc::gen::elementOf(schedules), random), sample(up_to(0xffff), random),
                         sample(rc::gen::element(1U, 2U, 3U, 8U, 16U, max_resident_blocks), random)};
  return {under, [random](const detail::question& asked) mutable { return sample(answer_to(asked), random); }};
}

void lower_numbers(number_list numbers, const std::function<bool(const number_list&)>& still_fails) {
  const auto lower_each = [](const number_list& current) {
    return rc::shrink::eachElement(current, [](number answer) { return rc::shrink::towards<number>(answer, 0); });
  };
  rc::shrinkable::findLocalMin(rc::shrinkable::shrinkRecur(std::move(numbers), lower_each), still_fails);
}

}  // namespace lanewise::properties
