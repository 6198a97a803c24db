#include "trace.hpp"

#include <fmt/core.h>

#include <array>
#include <random>

namespace race_test {
namespace {

class generator {
 public:
  explicit generator(std::uint64_t seed) : random_{seed} {}

  trace generate() {
    const unsigned rounds = 2 + below(contended_ ? 60 : 12);
    for (unsigned round = 0; round < rounds; ++round) {
      if (chance(noise_)) add_noise();
      if (contended_) add_contention();
      if (chance(70)) add_data_access(owner_);
      hand_over();
      if (owner_.block != first_block_ && chance(20)) replace_oldest_block();
    }
    add_data_access(owner_);
    return steps_;
  }

 private:
  struct actor {
    unsigned block;
    unsigned thread;
  };

  unsigned below(unsigned bound) { return static_cast<unsigned>(random_() % bound); }
  bool chance(unsigned percent) { return below(100) < percent; }
  bool mistake() { return chance(mistakes_); }

  template <class T, std::size_t Count>
  T pick(const std::array<T, Count>& choices) {
    return choices.at(below(Count));
  }

  // Few threads, so that they meet again: neighbours, the other half of a wave, and another wave.
  unsigned any_thread() {
    return contended_ && chance(50) ? below(block_threads) : pick(std::array{0U, 1U, 17U, 32U, 63U});
  }
  actor any_actor() { return {first_block_ + below(resident_), any_thread()}; }
  memory_order any_order() { return static_cast<memory_order>(below(4)); }
  memory_scope any_scope() { return static_cast<memory_scope>(below(3)); }

  step& add(action what, actor who) { return steps_.emplace_back(step{what, who.block, who.thread}); }

  /// Data lies in the lower half of memory, and flags in the upper.
  void add_data_access(actor who) {
    step& access = add(chance(stores_) ? action::store : action::load, who);
    access.shared = chance(25);
    const bool ragged = ragged_ && chance(70);
    access.size = ragged ? pick(std::array{1U, 1U, 2U, 3U, 4U, 8U}) : pick(std::array{4U, 4U, 4U, 8U, 16U});
    access.offset = ragged ? below(8) : 4 * below(2);
    access.value = static_cast<std::uint8_t>(below(2));
  }

  // These take their arguments in braces, where every compiler draws the random ones in the same order.
  struct ordering {
    memory_order order;
    memory_scope scope;
  };
  struct atomic_access {
    action what;
    actor who;
    unsigned offset;
    bool shared;
    memory_order order;
    memory_scope scope;
  };

  void add_atomic(const atomic_access& drawn) {
    step& access = add(drawn.what, drawn.who);
    access.atomic = true;
    access.shared = drawn.shared;
    access.offset = drawn.offset;
    access.size = drawn.offset % 16 == 8 ? 8 : 4;
    access.order = drawn.order;
    access.scope = drawn.scope;
  }

  void add_fence(actor who, ordering drawn) {
    step& fence = add(action::fence, who);
    fence.order = drawn.order;
    fence.scope = drawn.scope;
  }

  /// Orders `from` before `to`, which is in the same block.
  void add_barrier(actor from, actor to) {
    if (from.thread == to.thread || mistake()) return;
    if (from.thread / wave_size != to.thread / wave_size || chance(30)) {
      add(action::block_barrier, from);
      return;
    }
    const std::uint32_t others = chance(50) ? 0 : static_cast<std::uint32_t>(random_());
    add(action::wave_barrier, from).members =
        others | 1U << from.thread % wave_size | (mistake() ? 0 : 1U << to.thread % wave_size);
  }

  /// Sometimes another thread of the block goes on, after a barrier.
  actor delegate(actor from) {
    const actor to{from.block, chance(30) ? any_thread() : from.thread};
    add_barrier(from, to);
    return to;
  }

  unsigned any_flag() { return memory_bytes / 2 + pick(std::array{0U, 4U, 8U, 16U}); }

  memory_scope scope(bool same_block) {
    if (mistake() || (same_block && chance(50))) return memory_scope::block;
    return chance(80) ? memory_scope::device : memory_scope::system;
  }

  memory_order order(memory_order needed) {
    if (mistake()) return any_order();
    return chance(70) ? needed : memory_order::acq_rel;
  }

  /// Passes the data to another thread, by a barrier or a flag.
  void hand_over() {
    const actor next = any_actor();
    const bool same_block = next.block == owner_.block;
    if (same_block && chance(50)) {
      add_barrier(owner_, next);
      owner_ = next;
      return;
    }
    const unsigned flag = any_flag();
    const bool shared = same_block && chance(30);

    actor sender = delegate(owner_);
    const bool sender_fences = chance(50);
    if (sender_fences && !mistake()) add_fence(sender, {order(memory_order::release), scope(same_block)});
    if (sender_fences) sender = delegate(sender);
    add_atomic({chance(50) ? action::store : action::update, sender, flag, shared,
                sender_fences ? memory_order::relaxed : order(memory_order::release), scope(same_block)});

    if (chance(30))
      add_atomic({mistake() ? action::store : action::update, any_actor(), flag, shared, memory_order::relaxed,
                  mistake() ? memory_scope::block : memory_scope::device});
    if (chance(noise_)) add_noise();

    const bool receiver_fences = chance(50);
    add_atomic({chance(50) ? action::load : action::update, next, flag, shared,
                receiver_fences ? memory_order::relaxed : order(memory_order::acquire), scope(same_block)});
    owner_ = delegate(next);
    if (receiver_fences && !mistake()) add_fence(owner_, {order(memory_order::acquire), scope(same_block)});
  }

  /// Any step at all, by any thread.
  void add_noise() {
    const actor who = any_actor();
    switch (below(6)) {
      case 0:
        add_data_access(who);
        break;
      case 1:
        add_fence(who, {any_order(), any_scope()});
        break;
      case 2:
        add_barrier(who, {who.block, any_thread()});
        break;
      case 3:
        add(chance(50) ? action::load : action::store, who).offset = any_flag();
        break;
      default:
        add_atomic({static_cast<action>(below(3)), who, chance(70) ? any_flag() : 4 * below(2), chance(25), any_order(),
                    any_scope()});
    }
  }

  /// Many readers of one word, some of which then report to the owner.
  void add_contention() {
    for (unsigned readers = below(5); readers > 0; --readers) {
      const actor who = any_actor();
      add(action::load, who).offset = memory_bytes - 4;
      if (mistake()) continue;
      add_atomic({action::update, delegate(who), memory_bytes - 8, false, memory_order::release, memory_scope::device});
    }
    if (!chance(8)) return;
    add_atomic({action::load, owner_, memory_bytes - 8, false, memory_order::acquire, memory_scope::device});
    add(action::store, owner_).offset = memory_bytes - 4;
  }

  void replace_oldest_block() { add(action::end_block, {first_block_++, 0}); }

  std::mt19937_64 random_;
  bool contended_ = chance(20);
  bool ragged_ = chance(50);
  unsigned resident_ = 1 + below(4);
  unsigned mistakes_ = pick(std::array{0U, 0U, 2U, 10U});
  unsigned noise_ = pick(std::array{0U, 0U, 10U, 90U});
  unsigned stores_ = pick(std::array{10U, 50U, 90U});
  unsigned first_block_ = 0;
  actor owner_{0, 0};
  trace steps_;
};

}  // namespace

trace generate_trace(std::uint64_t seed) { return generator{seed}.generate(); }

std::string to_string(const trace& steps) {
  constexpr std::array actions{"load", "store", "update", "fence", "wave barrier", "block barrier", "end"};
  constexpr std::array orders{"relaxed", "acquire", "release", "acq_rel"};
  constexpr std::array scopes{"block", "device", "system"};
  std::string text;
  for (std::size_t at = 0; at < steps.size(); ++at) {
    const step& each = steps[at];
    text += fmt::format("{:3}: block {} thread {:2} {}", at, each.block, each.thread,
                        actions.at(static_cast<std::size_t>(each.action)));
    if (each.accesses())
      text += fmt::format(" {}[{}..{}) = {}", each.shared ? "shared" : "global", each.offset, each.offset + each.size,
                          each.value);
    if (each.atomic || each.action == action::fence)
      text += fmt::format(" {} {}", orders.at(static_cast<std::size_t>(each.order)),
                          scopes.at(static_cast<std::size_t>(each.scope)));
    if (each.action == action::wave_barrier) text += fmt::format(" {:#x}", each.members);
    text += '\n';
  }
  return text;
}

}  // namespace race_test
