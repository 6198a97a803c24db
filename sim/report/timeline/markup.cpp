#include "report/timeline/markup.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include <stdexcept>

#include "report/timeline/blank_page.hpp"

namespace lanewise::sim::detail::tracing {
namespace {

/// Replaces the content of an element whose last attribute is this id. Neither the old nor the new has a '<'.
void fill(std::string& page, std::string_view id, std::string_view content) {
  const std::string opening = fmt::format(R"(id="{}">)", id);
  const std::size_t found = page.find(opening);
  if (found == std::string::npos) throw std::runtime_error("the page was cut short as it was written");
  const std::size_t begin = found + opening.size();
  page.replace(begin, page.find('<', begin) - begin, content);
}

std::string as_html(std::string_view text) {
  std::string html(text);
  boost::replace_all(html, "&", "&amp;");
  boost::replace_all(html, "<", "&lt;");
  boost::replace_all(html, ">", "&gt;");
  return html;
}

}  // namespace

std::string render_page(std::string_view data) {
  std::string page(blank_page);
  // JSON has a '<' only in strings, where it could close the script element.
  fill(page, "data", boost::replace_all_copy(std::string(data), "<", R"(\u003c)"));
  return page;
}

void set_caption(std::string& page, std::string_view outcome, std::string_view replay, bool has_failed) {
  fill(page, has_failed ? "failure" : "outcome", as_html(outcome));
  fill(page, "replay", as_html(replay));
}

}  // namespace lanewise::sim::detail::tracing
