#include "report/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <span>

#include "base/plain_text.hpp"

namespace lanewise::sim::detail {
namespace {

constexpr std::size_t most_frames_shown = 4;

/// Relative to the working directory, if it lies below it.
std::string short_path(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::filesystem::path relative = path.lexically_relative(std::filesystem::current_path(ignored));
  return relative.empty() || *relative.begin() == ".." ? path : relative;
}

std::string location(const source_frame& frame) {
  return frame.line == 0 ? short_path(frame.file) : fmt::format("{}:{}", short_path(frame.file), frame.line);
}

/// The block of every side that has a thread, if they agree and the finding is in a launch.
std::optional<std::uint64_t> common_block(const finding& found) {
  if (found.kernel.empty()) return std::nullopt;
  std::optional<std::uint64_t> block;
  for (const finding_side& side : found.sides) {
    if (!side.thread) continue;
    if (block && block != side.thread->block) return std::nullopt;
    block = side.thread->block;
  }
  return block;
}

std::string headline(const finding& found) {
  const bool has_line = !found.sides.empty() && !found.sides.front().frames.empty();
  std::string text = fmt::format("{}: {}: {}: {}", has_line ? location(found.sides.front().frames.front()) : "lanewise",
                                 name(found.severity), name(found.kind), found.message);
  if (!found.kernel.empty()) text += fmt::format(" in {}", found.kernel);
  if (const auto block = common_block(found)) text += fmt::format(", block {}", *block);
  return text + '\n';
}

std::string party(const finding_side& side, bool with_block) {
  if (!side.thread) return "host";
  const auto& [block, thread, wave, lane] = *side.thread;
  return (with_block ? fmt::format("block {}, ", block) : "") +
         fmt::format("thread {} (wave {}, lane {})", thread, wave, lane);
}

/// A lambda that only forwards to the kernel ends every lane's stack, and says nothing.
std::span<const source_frame> shown_frames(const finding_side& side) {
  std::span<const source_frame> frames = side.frames;
  while (frames.size() > 1 && frames.back().function == "operator()") frames = frames.first(frames.size() - 1);
  return frames.first(std::min(frames.size(), most_frames_shown));
}

std::string sides_table(const finding& found) {
  const bool with_block = !common_block(found);
  std::size_t action_width = 0;
  std::size_t party_width = 0;
  for (const finding_side& side : found.sides) {
    action_width = std::max(action_width, side.action.size());
    party_width = std::max(party_width, party(side, with_block).size());
  }
  std::string text;
  for (const finding_side& side : found.sides) {
    std::string start =
        fmt::format("  {:{}}  {:{}}  ", side.action, action_width, party(side, with_block), party_width);
    if (side.frames.empty()) text += start.substr(0, start.find_last_not_of(' ') + 1) + '\n';
    for (const source_frame& frame : shown_frames(side)) {
      text += start + location(frame) + '\n';
      start = fmt::format("{:>{}}", "called from  ", start.size());
    }
  }
  return text;
}

std::string explanation(const finding& found) {
  std::string text = found.cause;
  if (found.count > 1) text += fmt::format("{}{} more like it", text.empty() ? "" : "; ", found.count - 1);
  return text.empty() ? text : fmt::format("  {}\n", text);
}

}  // namespace

std::string_view name(severity level) { return level == severity::error ? "error" : "warning"; }

std::string to_text(const finding& found) { return headline(found) + sides_table(found) + explanation(found); }

std::string replay_command(std::string_view token) {
  std::error_code ignored;
  const std::string program = short_path(std::filesystem::read_symlink("/proc/self/exe", ignored));
  std::string text =
      fmt::format("lanewise-run --replay {} {}", plain_text::shell_quoted(token), plain_text::shell_quoted(program));
  std::ifstream command_line("/proc/self/cmdline");
  std::string word;
  std::getline(command_line, word, '\0');
  for (const char* separator = " -- "; std::getline(command_line, word, '\0'); separator = " ")
    text += separator + plain_text::shell_quoted(word);
  return text;
}

std::string replay_line(std::string_view token) { return fmt::format("  replay: {}\n", replay_command(token)); }

}  // namespace lanewise::sim::detail
