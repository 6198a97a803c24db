#include "properties/device/family.hpp"

#include <algorithm>
#include <array>
#include <future>

#include "properties/framework/registry.hpp"
#include "properties/support/arrays.hpp"
#include "properties/support/runtime.hpp"
#include "properties/support/scratch.hpp"

namespace lanewise::properties {
namespace {

std::unique_ptr<prepared_call> prepare(trial& current, const call_variant& chosen) {
  return chosen.prepare(current, draw_size(current, chosen.tiling_on(current.target())));
}

device_call long_form(const prepared_call& prepared) {
  return [&](void* scratch, std::size_t& bytes, hipStream_t stream) { return prepared.call(scratch, bytes, stream); };
}

void agrees_with_oracle(trial& current, const call_variant& chosen) {
  const auto prepared = prepare(current, chosen);
  run_call(current, long_form(*prepared));
  prepared->check_results();
}

void short_form(trial& current, const call_variant& chosen) {
  const auto prepared = prepare(current, chosen);
  const own_stream stream;
  expect_success(prepared->call_short_form(stream.get()), "making the call");
  stream.wait();
  prepared->check_results();
}

void too_little_scratch(trial& current, const call_variant& chosen) {
  const auto prepared = prepare(current, chosen);
  const std::size_t needed = scratch_size(long_form(*prepared));
  std::size_t offered = needed - 1 - current.count("further_shortfall", needed - 1, {32});
  const device_array<std::byte> scratch(needed);
  const std::vector<std::byte> before = prepared->output_bytes();

  require(prepared->call(scratch.data(), offered, nullptr) == hipErrorInvalidValue,
          "the call did not return hipErrorInvalidValue");

  require(prepared->output_bytes() == before, "the refused call wrote to its output");
  require(scratch.read() == std::vector(needed, detail::poison_byte), "the refused call wrote to its scratch");
}

void one_launch_for_one_tile(trial& current, const call_variant& chosen) {
  const std::size_t tile_items = chosen.tiling_on(current.target()).tile_items;
  const auto prepared =
      chosen.prepare(current, 1 + current.count("later_items", tile_items - 1, {current.wave_size()}));
  const detail::device_buffer scratch = draw_scratch(current, scratch_size(long_form(*prepared)));
  std::size_t bytes = scratch.size();
  captured_graph graph([&](hipStream_t stream) { return prepared->call(scratch.data(), bytes, stream); });
  require(graph.node_count() == 1, "the call enqueued something other than one kernel");
  graph.replay();
  prepared->check_results();
}

/// The second replay also meets the scratch as the first one left it.
void graph_replay(trial& current, const call_variant& chosen) {
  const auto prepared = prepare(current, chosen);
  const detail::device_buffer scratch = draw_scratch(current, scratch_size(long_form(*prepared)));
  const std::vector<std::byte> before = prepared->output_bytes();
  std::size_t bytes = scratch.size();
  captured_graph graph([&](hipStream_t stream) { return prepared->call(scratch.data(), bytes, stream); });
  require(prepared->output_bytes() == before, "the call ran while it was being captured");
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
  const std::vector<std::byte> first = prepared->output_bytes();
  prepared->reset(false);
  run_call(current, long_form(*prepared));
  require(prepared->output_bytes() == first, "two runs on the same input gave different bits");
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
  }
  const auto add_rule = [&](const std::string& rule, void (*check)(trial&, const call_variant&)) {
    all_properties().push_back({"rules/" + rule + '/' + name, [check, all = std::vector(variants)](trial& current) {
                                  check(current, all[current.number("variant", all.size() - 1)]);
                                }});
  };
  add_rule("graph_replay", graph_replay);
  if (traits.one_launch) add_rule("one_launch_for_one_tile", one_launch_for_one_tile);
  add_rule("streams_and_threads", streams_and_threads);
  if (traits.takes_scratch) {
    add_rule("short_form", short_form);
    add_rule("too_little_scratch", too_little_scratch);
  }
  if (traits.repeatable) add_rule("same_bits", same_bits);
}

}  // namespace lanewise::properties
