#include <lanewise/sim.hpp>

#include <stdexcept>

#include "runtime/device.hpp"
#include "schedules/token.hpp"

namespace lanewise::sim {

scope::scope(const options& chosen) : session_(detail::device_lock {} -> open_session(chosen, false)) {}

scope::~scope() {
  const detail::device_lock gpu;
  gpu->close_session(*session_);
  session_.reset();
}

std::vector<finding> scope::findings() const {
  const detail::device_lock gpu;
  gpu->finish_waiting_launch();
  return session_->findings_with_leaks(gpu->memory);
}

protocol_counts scope::protocol() const {
  const detail::device_lock gpu;
  return session_->protocol();
}

std::string scope::replay_token() const {
  const detail::device_lock gpu;
  return session_->token();
}

std::string scope::choices_token() const {
  const detail::device_lock gpu;
  const options& chosen = session_->chosen();
  if (!chosen.record_choices) throw std::logic_error("choices_token needs options::record_choices");
  if (chosen.schedule == schedule::exhaustive) return session_->token();
  return detail::format_token({.gpu = *chosen.gpu,
                               .schedule = chosen.schedule,
                               .choices = session_->choices().recorded(),
                               .resident = chosen.resident});
}

}  // namespace lanewise::sim
