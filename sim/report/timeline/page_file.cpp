#include "report/timeline/page_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <utility>

#include "base/report_file.hpp"
#include "report/text.hpp"
#include "report/timeline/finding_places.hpp"
#include "report/timeline/markup.hpp"
#include "report/timeline/page_data.hpp"
#include "report/timeline/recorder.hpp"

namespace lanewise::sim::detail {

page_file::page_file(options chosen, bool is_process)
    : chosen_(std::move(chosen)),
      replay_(is_process ? replay_command(replay_token(chosen_), flags_beside_token(chosen_))
                         : fmt::format(R"(lanewise::sim::options{{.replay = "{}"}})", replay_token(chosen_))),
      history_(std::make_unique<tracing::history>()) {
  plain_text::require_replaceable(chosen_.html, plain_text::timeline_page, "--html");
  chosen_.html = std::filesystem::absolute(chosen_.html);  // The program may change directory.
  if (!plain_text::is_stream(chosen_.html) && !write({}, false)) throw std::invalid_argument(cannot_write());
}

page_file::~page_file() = default;

observer& page_file::observe() {
  recorder_.reset();
  recorder_ = std::make_unique<tracing::recorder>(*history_);
  return *recorder_;
}

void page_file::unobserved() { recorder_.reset(); }

void page_file::update(std::span<const finding> findings) {
  if (findings.size() > history_->findings.size())
    tracing::place_finding(*history_, findings.back(), recorder_ != nullptr ? recorder_->launch() : std::nullopt);
}

void page_file::finish(std::span<const finding> findings) {
  if (recorder_ != nullptr) recorder_->stop();
  if (!write(findings, true)) fmt::print(stderr, "lanewise: {}\n", cannot_write());
}

bool page_file::write(std::span<const finding> findings, bool has_ended) const {
  std::string page = tracing::render_page(tracing::page_data(chosen_, *history_, findings, has_ended));
  tracing::set_caption(page, {}, replay_, false);
  return (std::ofstream(chosen_.html, std::ios::binary) << page << std::flush).good();
}

std::string page_file::cannot_write() const {
  return fmt::format("cannot write the HTML page {}: {}", chosen_.html, std::strerror(errno));
}

void before_host_aborts(void (*finish)()) {
  static void (*const finish_page)() = finish;
  static void (*const earlier_handler)(int) = std::signal(SIGABRT, [](int signal) {
    constexpr unsigned timeout_seconds = 30;
    static_cast<void>(std::signal(signal, earlier_handler));
    alarm(timeout_seconds);  // If malloc aborted, it holds its lock and the page would wait for ever.
    finish_page();
    alarm(0);
    static_cast<void>(std::raise(signal));
  });
}

}  // namespace lanewise::sim::detail
