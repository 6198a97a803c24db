#include "report/kernel_filter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "report/kernel_names.hpp"

namespace lanewise::sim::detail {

kernel_filter::kernel_filter(std::string pattern)
    : pattern_(std::move(pattern)), compiled_(pattern_, fmt::format("bad --kernel expression '{}'", pattern_)) {}

bool kernel_filter::selects(const std::string& kernel) const {
  return std::ranges::any_of(kernel_names(kernel),
                             [this](const std::string& name) { return compiled_.is_found_in(name); });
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
