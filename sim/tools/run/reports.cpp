#include "reports.hpp"

#include <stdexcept>
#include <utility>

#include "base/report_file.hpp"
#include "report/timeline/markup.hpp"
#include "tools/support/files.hpp"

namespace lanewise::tools {
namespace {

constexpr std::string_view page_without_timeline = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'">
<meta name="color-scheme" content="light dark">
<title>lanewise</title>
<h1>There is no timeline</h1>
<p id="failure"></p>
<pre id="replay"></pre>
</html>
)";

std::string notice(std::string_view reason, std::string_view details) {
  std::string page(page_without_timeline);
  sim::detail::tracing::set_caption(page, reason, details, true);
  return page;
}

void require_harmless(const std::filesystem::path& file, const plain_text::report_kind& kind, const std::string& flag,
                      const command& inputs) {
  for (const std::string& input : inputs) {
    std::error_code absent;
    if (equivalent(file, input, absent)) throw std::invalid_argument(flag + " would overwrite " += input);
  }
  plain_text::require_replaceable(file, kind, flag);
}

bool keeps_drafts(const std::filesystem::path& file) { return !file.empty() && !plain_text::is_stream(file); }

void require_different(const std::filesystem::path& one, const std::filesystem::path& other, const std::string& flags) {
  if (keeps_drafts(one) && keeps_drafts(other) && weakly_canonical(absolute(one)) == weakly_canonical(absolute(other)))
    throw std::invalid_argument(flags + " name the same file");
}

}  // namespace

report_files::report_files(const run_flags& flags, const finding_log& findings) : flags_(&flags), findings_(&findings) {
  require_harmless(flags.json, plain_text::json_report, "--json", flags.inputs);
  require_harmless(flags.html, plain_text::timeline_page, "--html", flags.inputs);
  require_harmless(flags.sarif, plain_text::sarif_report, "--sarif", flags.inputs);
  require_different(flags.html, flags.json, "--html and --json");
  require_different(flags.html, flags.sarif, "--html and --sarif");
  require_different(flags.sarif, flags.json, "--sarif and --json");
  update();
  if (keeps_drafts(flags.html)) write_file(flags.html, notice(sim::detail::unfinished_run().reason, {}));
}

void report_files::update() const {
  if (keeps_drafts(flags_->json))
    write_file(flags_->json, findings_->json(sim::detail::unfinished_run(), std::nullopt));
  if (keeps_drafts(flags_->sarif)) write_file(flags_->sarif, findings_->sarif(sim::detail::unfinished_run()));
}

void report_files::set_page(std::string page) { page_ = std::move(page); }

void report_files::finish(const sim::detail::run_ending& ending, int exit_code, std::string_view details) const {
  if (!flags_->json.empty()) write_file(flags_->json, findings_->json(ending, exit_code));
  if (!flags_->sarif.empty()) write_file(flags_->sarif, findings_->sarif(ending));
  if (!flags_->html.empty()) write_file(flags_->html, page_.empty() ? notice(ending.reason, details) : page_);
}

}  // namespace lanewise::tools
