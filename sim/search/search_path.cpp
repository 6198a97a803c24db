#include "search/search_path.hpp"

#include <fmt/core.h>

#include <bit>
#include <utility>

#include "schedules/token.hpp"

namespace lanewise::sim::detail {
namespace {

std::string explain(search_limit limit) {
  switch (limit) {
    case search_limit::many_waves:
      return fmt::format("a launch has more than {} waves, and ran in order only", most_stepped_waves);
    case search_limit::many_choices:
      return fmt::format("an execution has more than {} choices", search_path::capacity);
    case search_limit::many_stores:
      return fmt::format("a load could miss more than {} stores", max_age);
    case search_limit::mixed_sizes:
      return "atomic or volatile accesses of different sizes overlap";
    case search_limit::restless_loop:
      return "a wave keeps waiting without coming back to the same state";
    case search_limit::unrepeatable:
      return "the program does not repeat itself under the same choices";
    case search_limit::unordered_work:
      return "work that no stream orders shares an atomic or volatile word, and was not interleaved";
    case search_limit::inner_scope:
      return "the program opens a scope of its own, which was not searched";
    case search_limit::none:
      break;
  }
  return {};
}

}  // namespace

const branch* search_path::follow(unsigned count) {
  if (followed_ == size_) return nullptr;
  const branch& next = branches_.at(followed_++);
  if (next.count == count) return &next;
  break_off();
  return nullptr;
}

const branch* search_path::extend(const branch& fresh) {
  if (size_ == capacity) {
    reach(search_limit::many_choices);
    return nullptr;
  }
  followed_ = ++size_;
  return &(branches_.at(size_ - 1) = fresh);
}

void search_path::reach(search_limit limit) {
  if (limit_ == search_limit::none) limit_ = limit;
}

void search_path::break_off() {
  reach(search_limit::unrepeatable);
  size_ = --followed_;
}

std::string search_path::token(const options& chosen) const {
  choice_list choices;
  for (std::size_t index = 0; index < followed_; ++index) choices.push_back(branches_.at(index).taken);
  while (!choices.empty() && choices.back() == 0) choices.pop_back();
  return format_token(
      {.gpu = gpu_of(chosen), .schedule = schedule::exhaustive, .choices = choices, .resident = chosen.resident});
}

bool search_path::advance() {
  ++executions_;
  if (followed_ < size_) reach(search_limit::unrepeatable);
  for (size_ = std::exchange(followed_, 0); size_ > 0; --size_) {
    branch& last = branches_.at(size_ - 1);
    last.done |= only(last.taken);
    if (wants_repeats_) last.wanted |= last.repeats;
    if (const std::uint64_t left = last.wanted & ~last.done; left != 0) {
      last.taken = static_cast<unsigned>(std::countr_zero(left));
      return executions_ < chosen_.max_executions;
    }
  }
  return false;
}

void search_path::fail() {
  ++executions_;
  failed_ = true;
}

exploration search_path::result() const {
  std::string reason = explain(limit_);
  if (size_ > 0) reason = "it reached its limit of executions" + (reason.empty() ? "" : ", and " + reason);
  if (failed_) reason = "the last one failed";
  return {.executions = executions_, .complete = reason.empty(), .failed = failed_, .reason = reason};
}

}  // namespace lanewise::sim::detail
