#include "properties/device/family.hpp"

#include <algorithm>
#include <array>
#include <future>

#include "properties/device/overlap.hpp"
#include "properties/framework/registry.hpp"
#include "properties/support/arrays.hpp"
#include "properties/support/runtime.hpp"
#include "properties/support/scratch.hpp"

namespace lanewise::properties {
namespace {

std::unique_ptr<prepared_call> prepare(trial& current, const call_variant& chosen) {
  return chosen.prepare(current, std::min(draw_size(current, chosen.tiling_on(current.target())), chosen.largest_size));
}

device_call long_form(const prepared_call& prepared) {
  return [&](void* scratch, std::size_t& bytes, hipStream_t stream) {
    return prepared.call({prepared.size(), stream, scratch, &bytes});
  };
}

void agrees_with_oracle(trial& current, const call_variant& chosen) {
  const auto prepared = prepare(current, chosen);
  run_call(current, long_form(*prepared));
  prepared->check_results();
}

void short_form(trial& current, const call_variant& chosen) {
  const auto prepared = prepare(current, chosen);
  const own_stream stream;
  expect_success(prepared->call({prepared->size(), stream.get()}), "making the call");
  stream.wait();
  prepared->check_results();
}

void too_little_scratch(trial& current, const call_variant& chosen) {
  const auto prepared = prepare(current, chosen);
  const std::size_t needed = scratch_size(long_form(*prepared));
  std::size_t offered = needed - 1 - current.count("further_shortfall", needed - 1, {32});
  const device_array<std::byte> scratch(needed);

  require(long_form(*prepared)(scratch.data(), offered, nullptr) == hipErrorInvalidValue,
          "the call did not return hipErrorInvalidValue");

  prepared->require_unchanged("the refused call wrote to its output");
  require(scratch.read() == std::vector(needed, detail::poison_byte), "the refused call wrote to its scratch");
}

/// The size query and both forms.
void require_refusal(const prepared_call& prepared, std::size_t size) {
  std::size_t bytes = 0;
  require(prepared.call({size, nullptr, nullptr, &bytes}) == hipErrorInvalidValue, "the size query was not refused");
  const device_array<std::byte> scratch(4096);
  bytes = SIZE_MAX;
  require(prepared.call({size, nullptr, scratch.data(), &bytes}) == hipErrorInvalidValue, "the call was not refused");
  require(prepared.call({size, nullptr}) == hipErrorInvalidValue, "the short form was not refused");
  prepared.require_unchanged("a refused call wrote to its output");
}

/// Negative numbers, and others whose bytes would overflow.
void impossible_size(trial& current, const call_variant& chosen) {
  const auto prepared = chosen.prepare(current, current.number("real_size", 2));
  const std::size_t size = (SIZE_MAX >> current.number("halvings", 15)) - current.count("less", 1U << 20U, {1024});
  require_refusal(*prepared, size);
}

void narrow_count(trial& current, const call_variant& chosen) {
  const auto fitting = chosen.prepare(current, chosen.largest_size);
  run_call(current, long_form(*fitting));
  fitting->check_results();
  const auto too_long = chosen.prepare(current, chosen.largest_size + 1 + current.count("further_items", 300, {128}));
  require_refusal(*too_long, too_long->size());
}

/// The scratch is one of the arrays.
template <bool TakesScratch>
void overlapping_arrays(trial& current, const call_variant& chosen) {
  const auto prepared = prepare(current, chosen);
  std::size_t bytes = scratch_size(long_form(*prepared));
  column_of<std::byte> scratch("scratch", role::output, bytes);
  scratch.expect_bytes(bytes, [](std::span<const std::byte> /*found*/, std::span<const std::byte> /*before*/) {});
  if (TakesScratch) prepared->add(scratch);
  const bool overlap = draw_overlap(current, *prepared);
  prepared->reset(false);

  const hipError_t error = long_form(*prepared)(scratch.data(), bytes, nullptr);
  expect_success(hipStreamSynchronize(nullptr), "waiting for the call");

  if (overlap && error == hipErrorInvalidValue) {
    prepared->require_unchanged("the refused call wrote to its output");
  } else {
    expect_success(error, "making the call");
    prepared->check_results();
  }
}

void one_launch_for_one_tile(trial& current, const call_variant& chosen) {
  const std::size_t tile_items = chosen.tiling_on(current.target()).tile_items;
  const auto prepared =
      chosen.prepare(current, 1 + current.count("later_items", tile_items - 1, {current.wave_size()}));
  const detail::device_buffer scratch = draw_scratch(current, scratch_size(long_form(*prepared)));
  std::size_t bytes = scratch.size();
  captured_graph graph([&](hipStream_t stream) { return long_form(*prepared)(scratch.data(), bytes, stream); });
  require(graph.node_count() == 1, "the call enqueued something other than one kernel");
  graph.replay();
  prepared->check_results();
}

/// The second replay also meets the scratch as the first one left it.
void graph_replay(trial& current, const call_variant& chosen) {
  const auto prepared = prepare(current, chosen);
  const detail::device_buffer scratch = draw_scratch(current, scratch_size(long_form(*prepared)));
  std::size_t bytes = scratch.size();
  captured_graph graph([&](hipStream_t stream) { return long_form(*prepared)(scratch.data(), bytes, stream); });
  prepared->require_unchanged("the call ran while it was being captured");
  for (int replay = 0; replay < 2; ++replay) {
    prepared->reset(true);
    graph.replay();
    prepared->check_results();
  }
  scratch.check_guards();
}

void streams_and_threads(trial& current, const call_variant& chosen) {
  struct caller {
    std::unique_ptr<prepared_call> prepared;
    detail::device_buffer scratch;
    own_stream stream;
  };
  const auto make_caller = [&] {
    auto prepared = prepare(current, chosen);
    detail::device_buffer scratch = draw_scratch(current, scratch_size(long_form(*prepared)));
    return caller{std::move(prepared), std::move(scratch), {}};
  };
  const std::array<caller, 2> callers{make_caller(), make_caller()};
  const auto start = [](const caller& each) { enqueue(long_form(*each.prepared), each.scratch, each.stream.get()); };

  auto other =
      std::async(current.flag("host_threads") ? std::launch::async : std::launch::deferred, [&] { start(callers[1]); });
  start(callers[0]);
  other.get();

  for (const caller& each : callers) each.stream.wait();
  for (const caller& each : callers) {
    each.prepared->check_results();
    each.scratch.check_guards();
  }
}

void same_bits(trial& current, const call_variant& chosen) {
  const auto prepared = prepare(current, chosen);
  run_call(current, long_form(*prepared));
  const std::vector<std::byte> first = prepared->all_bytes();
  prepared->reset(false);
  run_call(current, long_form(*prepared));
  require(prepared->all_bytes() == first, "two runs on the same input gave different bits");
}

}  // namespace

std::size_t draw_size(trial& current, const tiling& cut) {
  // A simulated case takes time for each thread, so small blocks can afford the many tiles that look-back needs.
  const std::size_t tiles = std::clamp<std::size_t>(1024 / cut.threads, 4, 80);
  const std::size_t limit = tiles * cut.tile_items + 1;
  return current.size(
      "size", limit,
      {current.wave_size(), cut.tile_items, cut.launch_items < limit ? cut.launch_items : cut.tile_items});
}

family::family(const std::string& name, family_traits traits, std::initializer_list<call_variant> variants) {
  for (const call_variant& each : variants) {
    all_properties().push_back(
        {"device/" + name + '/' + each.name, [each](trial& current) { agrees_with_oracle(current, each); }});
    if (each.largest_size == SIZE_MAX) continue;
    all_properties().push_back({"rules/narrow_count/" + name, [each](trial& current) { narrow_count(current, each); }});
  }
  const auto add_rule = [&](const std::string& rule, void (*check)(trial&, const call_variant&)) {
    all_properties().push_back({"rules/" + rule + '/' + name, [check, all = std::vector(variants)](trial& current) {
                                  check(current, all[current.number("variant", all.size() - 1)]);
                                }});
  };
  add_rule("graph_replay", graph_replay);
  if (traits.one_launch) add_rule("one_launch_for_one_tile", one_launch_for_one_tile);
  add_rule("streams_and_threads", streams_and_threads);
  add_rule("impossible_size", impossible_size);
  if (traits.sees_its_arrays)
    add_rule("overlapping_arrays", traits.takes_scratch ? overlapping_arrays<true> : overlapping_arrays<false>);
  if (traits.takes_scratch) {
    add_rule("short_form", short_form);
    add_rule("too_little_scratch", too_little_scratch);
  }
  if (traits.repeatable) add_rule("same_bits", same_bits);
}

}  // namespace lanewise::properties
