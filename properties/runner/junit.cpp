#include "properties/runner/junit.hpp"

#include <boost/nowide/utf/convert.hpp>
#include <boost/property_tree/ptree.hpp>
#include <boost/property_tree/xml_parser.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>
#include <utility>

#include "sim/base/report_file.hpp"

namespace lanewise::properties {
namespace {

using boost::property_tree::ptree;

/// XML has no way to write bytes that are not UTF-8, most control characters, U+FFFE or U+FFFF.
std::string as_xml_text(const std::string& bytes) {
  using boost::nowide::utf::convert_string;
  std::u32string text = convert_string<char32_t>(bytes.data(), bytes.data() + bytes.size());
  const auto is_forbidden = [](char32_t each) {
    return (each < ' ' && each != '\n' && each != '\t') || each == 0xfffe || each == 0xffff;
  };
  std::ranges::replace_if(text, is_forbidden, U'?');
  return convert_string<char>(text.data(), text.data() + text.size());
}

ptree& add_case(ptree& suite, const std::string& name, double seconds) {
  ptree& test = suite.add("testcase", "");
  test.put("<xmlattr>.classname", name.substr(0, name.find('/')));
  test.put("<xmlattr>.name", name);
  test.put("<xmlattr>.time", fmt::format("{:.3f}", seconds));
  return test;
}

void add_reason(ptree& test, const char* element, const std::string& bytes) {
  const std::string text = as_xml_text(bytes);
  test.put(element, text).put("<xmlattr>.message", text.substr(0, text.find('\n')));
}

void save(const std::string& path, const report& results, const std::optional<std::string>& error) {
  const unsigned errors = error ? 1 : 0;
  ptree document;
  ptree& suite = document.add("testsuites.testsuite", "");
  suite.put("<xmlattr>.name", "lanewise");
  suite.put("<xmlattr>.tests", results.entries().size() + errors);
  suite.put("<xmlattr>.failures", results.count(verdict::failed));
  suite.put("<xmlattr>.errors", errors);
  suite.put("<xmlattr>.skipped", results.count(verdict::skipped));
  for (const auto& [name, found, time] : results.entries()) {
    ptree& test = add_case(suite, name, time.count());
    if (found.result != verdict::passed) {
      add_reason(test, found.result == verdict::failed ? "failure" : "skipped", found.details);
    } else if (!found.details.empty()) {
      test.put("system-out", as_xml_text(found.details));
    }
  }
  if (error) add_reason(add_case(suite, "run", 0), "error", "the run did not finish: " + *error);

  std::ofstream file(path);
  std::ostringstream text;
  write_xml(text, document, boost::property_tree::xml_writer_make_settings<std::string>(' ', 2));
  if (!(file << text.view() << std::flush))
    throw std::system_error(errno, std::generic_category(), fmt::format("cannot write '{}'", path));
}

}  // namespace

junit_file::junit_file(std::optional<std::string> path) : path_(std::move(path)) {
  if (path_) plain_text::require_replaceable(*path_, plain_text::junit_report, "--junit");
  write_draft({});
}

void junit_file::write_draft(const report& results) const {
  if (path_ && !plain_text::is_stream(*path_)) save(*path_, results, "it is still going, or was killed");
}

void junit_file::write_unfinished(const report& results, const std::string& reason) const {
  if (path_) save(*path_, results, reason);
}

void junit_file::write(const report& results) const {
  if (path_) save(*path_, results, std::nullopt);
}

}  // namespace lanewise::properties
