#include "runtime/session.hpp"

#include <utility>

#include "checks/checks.hpp"
#include "report/timeline/page_file.hpp"
#include "runtime/host_compiled_variables.hpp"
#include "runtime/leaks.hpp"
#include "schedules/schedules.hpp"
#include "schedules/token.hpp"
#include "search/searching_order.hpp"

namespace lanewise::sim::detail {

session::session(const options& chosen, bool prints, std::shared_ptr<search_path> search)
    : chosen_(chosen),
      prints_(prints),
      token_(replay_token(chosen)),
      choices_(chosen.seed, chosen.replay.empty() ? std::nullopt : parse_token(chosen.replay).choices,
               chosen.record_choices),
      search_(std::move(search)),
      scheduler_(search_ ? std::make_unique<searching_order>(*search_, choices_)
                         : make_scheduler(chosen.schedule, choices_)),
      weak_memory_(has_stale_loads(chosen.schedule) ? make_weak_memory(*scheduler_) : nullptr),
      reporter_(chosen, prints),
      page_(chosen.html.empty() ? nullptr : std::make_unique<page_file>(chosen, prints)) {}

session::~session() = default;

void session::activate(const heap& memory, const peer_access& peers, const buffer_pools& pools) {
  const lanewise::detail::target_description& gpu = lanewise::detail::describe(*chosen_.target);
  coordinates.target = gpu.id;
  coordinates.wave_size = static_cast<int>(gpu.wave_size);

  if (!earlier_allocations_) earlier_allocations_ = memory.allocations_made();
  checks_ = make_observers(chosen_, *this);
  if (!checks_.empty()) checks_.push_back(make_buffer_observer(pools, *this));
  if (!checks_.empty() && chosen_.devices > 1) checks_.push_back(make_peer_observer(peers, *this));
  connect_observers();
  for (const allocation& record : memory.records()) {
    if (!record.freed)
      events_.publish(&observer::on_allocate, allocation_event{.allocation = &record, .predates_observer = true});
  }
}

void session::connect_observers() {
  std::vector<observer*> observers;
  if (page_) observers.push_back(&page_->observe());
  for (const auto& check : checks_) observers.push_back(check.get());
  if (variable_watch_) observers.push_back(variable_watch_.get());
  if (weak_memory_) observers.push_back(weak_memory_.get());
  if (auto* const searching = dynamic_cast<searching_order*>(scheduler_.get())) observers.push_back(searching);
  events_.set_observers(std::move(observers));
}

void session::watch_variables(const peer_access& peers) {
  if (variable_watch_) return;
  variable_watch_ = make_variable_observer(peers, *this);
  connect_observers();
}

void session::deactivate() {
  events_.set_observers({});
  checks_.clear();
  if (page_) page_->unobserved();
}

void session::make_way() {
  note_schedule_matters();
  if (search_) search_->reach(search_limit::inner_scope);
  deactivate();
}

void session::finish() {
  // Only the race check can tell that there was no race.
  reporter_.note_determinism(has_launched_ && chosen_.checks && !schedule_matters_);
  reporter_.finish();
  if (page_) page_->finish(reporter_.findings());
}

std::vector<finding> session::leaks(const heap& memory) const {
  if (!chosen_.leak_check) return {};
  std::vector<finding> found = find_leaks(memory, *earlier_allocations_);
  for (finding& leak : found) leak.replay = token();
  return found;
}

void session::report_leaks(const heap& memory) {
  for (finding& leak : leaks(memory)) report(std::move(leak));
}

std::vector<finding> session::findings_with_leaks(const heap& memory) const {
  return reporter_.findings_with(leaks(memory));
}

void session::report(finding found) {
  note_schedule_matters();
  found.kernel = kernel_;
  found.replay = token();
  reporter_.add(std::move(found));
  if (page_) page_->update(reporter_.findings());
  if (prints_ && kernel_.empty() && !is_ending_) failures_.update(reporter_.findings());
}

void session::leave_kernel() {
  set_kernel({});
  reporter_.note_running(nullptr);
  reporter_.flush();
  if (prints_ && !is_ending_) failures_.update(reporter_.findings());
}

launch_environment session::environment() {
  memory_model* memory = &strong_memory_;
  if (weak_memory_) memory = weak_memory_.get();
  return {&events_, this, scheduler_.get(), memory, chosen_.resident, chosen_.step_budget};
}

}  // namespace lanewise::sim::detail
