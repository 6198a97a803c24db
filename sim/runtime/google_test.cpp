#include "runtime/google_test.hpp"

#include <string>
#include <utility>

#include "report/text.hpp"

// GoogleTest's own functions. They are weak, so that the simulator needs neither its headers nor its library.
extern "C" {
[[gnu::weak]] const void* google_unit_test() __asm__("_ZN7testing8UnitTest11GetInstanceEv");
[[gnu::weak]] const void* google_current_test(const void* unit) __asm__("_ZNK7testing8UnitTest17current_test_infoEv");
[[gnu::weak]] void google_report_failure(int kind, const std::string& message) __asm__(
    "_ZN7testing8internal30ReportFailureInUnknownLocationENS_14TestPartResult4TypeE"
    "RKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE");
}

namespace lanewise::sim::detail {

void google_test_failures::update(const std::vector<finding>& findings) {
  constexpr int non_fatal = 1;
  if (google_unit_test == nullptr || google_current_test == nullptr || google_report_failure == nullptr) return;
  error_counts_.resize(findings.size());
  for (std::size_t index = 0; index < findings.size(); ++index) {
    const finding& found = findings[index];
    if (found.severity != severity::error || std::exchange(error_counts_[index], found.count) == found.count) continue;
    const void* const test = google_current_test(google_unit_test());
    if (std::exchange(test_, test) != test) told_.clear();
    if (test != nullptr && told_.insert(index).second) google_report_failure(non_fatal, to_text(found));
  }
}

}  // namespace lanewise::sim::detail
