#include "runtime/session.hpp"

#include <fmt/format.h>
#include <regex.h>

#include <array>
#include <stdexcept>
#include <utility>

#include "checks/checks.hpp"
#include "schedules/token.hpp"
#include "search/searching_order.hpp"
#include "timeline/page_file.hpp"

namespace lanewise::sim::detail {

/// A POSIX extended regular expression, as `grep -E` takes.
struct session::kernel_filter {
  explicit kernel_filter(const std::string& pattern) {
    if (const int error = regcomp(&compiled, pattern.c_str(), REG_EXTENDED | REG_NOSUB); error != 0) {
      std::array<char, 128> reason{};
      regerror(error, &compiled, reason.data(), reason.size());
      throw std::invalid_argument(fmt::format("bad --kernel expression '{}': {}", pattern, reason.data()));
    }
  }
  kernel_filter(const kernel_filter&) = delete;
  kernel_filter(kernel_filter&&) = delete;
  kernel_filter& operator=(const kernel_filter&) = delete;
  kernel_filter& operator=(kernel_filter&&) = delete;
  ~kernel_filter() { regfree(&compiled); }

  [[nodiscard]] bool selects(const std::string& kernel) const {
    return regexec(&compiled, kernel.c_str(), 0, nullptr, 0) == 0;
  }

  regex_t compiled{};
};

namespace {

/// These explain a HIP error, so they are reported for every kernel.
bool ends_launch(finding_kind kind) {
  using enum finding_kind;
  return kind == barrier_divergence || kind == collective_mismatch || kind == no_progress || kind == bad_launch ||
         kind == out_of_bounds || kind == use_after_free || kind == misaligned || kind == host_pointer;
}

}  // namespace

session::session(const options& chosen, bool prints, std::shared_ptr<search_path> search)
    : chosen_(chosen),
      prints_(prints),
      token_(replay_token(chosen)),
      filter_(chosen.kernel.empty() ? nullptr : std::make_unique<kernel_filter>(chosen.kernel)),
      choices_(chosen.seed, chosen.replay.empty() ? std::nullopt : parse_token(chosen.replay).choices,
               chosen.record_choices),
      search_(std::move(search)),
      scheduler_(search_ ? std::make_unique<searching_order>(*search_, choices_)
                         : make_scheduler(chosen.schedule, choices_)),
      weak_memory_(has_stale_loads(chosen.schedule) ? make_weak_memory(*scheduler_) : nullptr),
      reporter_(chosen, prints),
      page_(chosen.html.empty() ? nullptr : std::make_unique<page_file>(chosen, prints)) {}

session::~session() = default;

void session::activate(const heap& memory) {
  const lanewise::detail::target_description& gpu = lanewise::detail::describe(*chosen_.target);
  coordinates.target = gpu.id;
  coordinates.wave_size = static_cast<int>(gpu.wave_size);

  checks_ = make_observers(chosen_, *this);
  std::vector<observer*> observers;
  if (page_) observers.push_back(&page_->observe());
  for (const auto& check : checks_) observers.push_back(check.get());
  if (weak_memory_) observers.push_back(weak_memory_.get());
  if (auto* const searching = dynamic_cast<searching_order*>(scheduler_.get())) observers.push_back(searching);
  events_.set_observers(std::move(observers));
  for (const allocation& record : memory.records()) {
    if (!record.freed)
      events_.publish(&observer::on_allocate, allocation_event{.allocation = &record, .predates_observer = true});
  }
}

void session::deactivate() {
  events_.set_observers({});
  checks_.clear();
  if (page_) page_->unobserved();
}

void session::make_way() {
  if (search_) search_->reach(search_limit::inner_scope);
  deactivate();
}

void session::finish() {
  reporter_.finish();
  if (page_) page_->finish(reporter_.findings());
}

void session::report(finding found) {
  found.kernel = kernel_;
  found.replay = token();
  if (filter_ && !kernel_.empty() && !ends_launch(found.kind) && !filter_->selects(found.kernel)) return;
  reporter_.add(std::move(found));
  if (page_) page_->update(reporter_.findings());
}

launch_environment session::environment() {
  memory_model* memory = &strong_memory_;
  if (weak_memory_) memory = weak_memory_.get();
  return {&events_, this, scheduler_.get(), memory, chosen_.resident, chosen_.step_budget};
}

}  // namespace lanewise::sim::detail
