#include "report/kernel_filter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

namespace lanewise::sim::detail {

kernel_filter::kernel_filter(std::string pattern) : pattern_(std::move(pattern)) {
  if (const int error = regcomp(&compiled_, pattern_.c_str(), REG_EXTENDED | REG_NOSUB); error != 0) {
    std::array<char, 128> reason{};
    regerror(error, &compiled_, reason.data(), reason.size());
    throw std::invalid_argument(fmt::format("bad --kernel expression '{}': {}", pattern_, reason.data()));
  }
}

kernel_filter::~kernel_filter() { regfree(&compiled_); }

bool kernel_filter::selects(const std::string& kernel) const {
  return regexec(&compiled_, kernel.c_str(), 0, nullptr, 0) == 0;
}

bool kernel_filter::note_launch(std::string_view kernel) { return launched_.emplace(kernel).second; }

bool kernel_filter::has_selected_launch() const {
  return std::ranges::any_of(launched_, [&](const std::string& kernel) { return selects(kernel); });
}

std::string kernel_filter::complaint() const {
  return fmt::format("--kernel '{}' matches no kernel; the program launched {}", pattern_,
                     launched_.empty() ? "none" : fmt::to_string(fmt::join(launched_, ", ")));
}

}  // namespace lanewise::sim::detail
