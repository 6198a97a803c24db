#pragma once

#include <lanewise/sim/finding.hpp>
#include <lanewise/sim/options.hpp>

#include <memory>
#include <span>
#include <string>

#include "events/events.hpp"

namespace lanewise::sim::detail {

namespace tracing {
class history;
class recorder;
}  // namespace tracing

/// The page that `options::html` names: it follows a run, and is written when that ends.
class page_file {
 public:
  /// `is_process` says that the options come from LANEWISE_OPTIONS, so that a command can replay the run. Throws
  /// std::invalid_argument if the file cannot be written.
  page_file(options chosen, bool is_process);
  page_file(const page_file&) = delete;
  page_file(page_file&&) = delete;
  page_file& operator=(const page_file&) = delete;
  page_file& operator=(page_file&&) = delete;
  ~page_file();

  /// The observer that feeds the page. It goes before the checks, and lives until `unobserved` or the next call.
  observer& observe();
  void unobserved();

  /// Takes in the run's findings so far, of which the last may be new.
  void update(std::span<const finding> findings);

  void finish(std::span<const finding> findings);

 private:
  [[nodiscard]] bool write(std::span<const finding> findings, bool has_ended) const;
  [[nodiscard]] std::string cannot_write() const;

  options chosen_;
  std::string replay_;
  std::unique_ptr<tracing::history> history_;
  std::unique_ptr<tracing::recorder> recorder_;
};

/// Calls `finish` if the host aborts, as on a failed assertion about a kernel's results.
void before_host_aborts(void (*finish)());

}  // namespace lanewise::sim::detail
