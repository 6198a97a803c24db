#include "report/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <set>
#include <span>
#include <vector>

#include "base/plain_text.hpp"
#include "debuginfo/names.hpp"
#include "debuginfo/symbols.hpp"
#include "report/source_lines.hpp"

namespace lanewise::sim::detail {
namespace {

constexpr std::size_t most_frames_shown = 4;

/// Relative to the working directory, if it lies below it.
std::string short_path(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::filesystem::path relative = path.lexically_relative(std::filesystem::current_path(ignored));
  return relative.empty() || *relative.begin() == ".." ? path : relative;
}

/// A library's header is named as an #include names it.
std::string file_name(const source_frame& frame) {
  constexpr std::string_view folder = "/include/";
  const std::size_t at = frame.file.rfind(folder);
  return is_users(frame) || at == std::string::npos ? short_path(frame.file) : frame.file.substr(at + folder.size());
}

std::string location(const source_frame& frame) {
  return frame.line == 0 ? file_name(frame) : fmt::format("{}:{}", file_name(frame), frame.line);
}

finding_launch launch_of(const finding_side& side) { return side.launch.value_or(finding_launch{}); }

std::string block_name(const finding_side& side) { return index_name(side.thread->block, launch_of(side).grid); }

/// The block of every side that has a thread, if they agree and the finding is in a launch.
std::optional<std::string> common_block(const finding& found) {
  std::set<std::string> blocks;
  for (const finding_side& side : found.sides)
    if (side.thread) blocks.insert(block_name(side));
  return blocks.size() == 1 && !found.kernel.empty() ? std::optional(*blocks.begin()) : std::nullopt;
}

std::string headline(const finding& found) {
  const bool has_line = !found.sides.empty() && !found.sides.front().frames.empty();
  return fmt::format("{}: {}: {}: {}\n", has_line ? location(leading_frames(found.sides.front()).front()) : "lanewise",
                     name(found.severity), name(found.kind), subject(found));
}

/// A lambda that only forwards to the kernel ends every lane's stack, and says nothing.
std::span<const source_frame> shown_frames(const finding_side& side) {
  std::span<const source_frame> frames = leading_frames(side);
  while (frames.size() > 1 && frames.back().function == "operator()") frames = frames.first(frames.size() - 1);
  return frames.first(std::min(frames.size(), most_frames_shown));
}

/// The frame's source line as compilers quote it, or nothing if the file is gone.
std::string quotation(const source_frame& frame, bool with_caret, source_lines& sources) {
  const std::span<const std::string> lines = sources.of(frame.file);
  if (frame.line == 0 || frame.line > lines.size()) return {};
  std::string line = lines[frame.line - 1];
  // A terminal would obey these.
  std::ranges::replace_if(line, [](unsigned char each) { return std::iscntrl(each) != 0 && each != '\t'; }, '?');
  std::string text = fmt::format("{:7} | {}\n", frame.line, line);
  if (!with_caret || frame.column == 0 || frame.column > line.size()) return text;
  text += "        | ";
  for (const char each : std::string_view(line).substr(0, frame.column - 1)) {
    const bool continues_a_character = (static_cast<unsigned char>(each) & 0xC0U) == 0x80U;
    if (!continues_a_character) text += each == '\t' ? '\t' : ' ';
  }
  return text + "^\n";
}

struct row {
  const finding_side* side;
  std::string party;
};

/// The sides, and the allocation if it is not among them.
std::vector<row> rows_of(const finding& found) {
  const bool with_block = !common_block(found);
  std::vector<row> rows;
  for (const finding_side& side : found.sides) rows.push_back({&side, party(side, with_block)});
  if (const auto& memory = found.memory) {
    if (rows.empty() || rows.back().side->action != memory->allocated.action) rows.push_back({&memory->allocated, {}});
    rows.back().party = memory->type.empty() ? fmt::format("{} bytes, {}", memory->size, memory->kind)
                                             : fmt::format("{}, {}", memory->type, memory->kind);
  }
  return rows;
}

std::string sides_table(const finding& found) {
  const std::vector<row> rows = rows_of(found);
  std::size_t action_width = 0;
  std::size_t party_width = 0;
  for (const auto& [side, party] : rows) {
    action_width = std::max(action_width, side->action.size());
    party_width = std::max(party_width, party.size());
  }
  source_lines sources;
  const source_frame* quoted = nullptr;
  std::string text;
  for (const auto& [side, party] : rows) {
    const std::string start = fmt::format("  {:{}}  {:{}}  ", side->action, action_width, party, party_width);
    const std::span<const source_frame> frames = shown_frames(*side);
    if (frames.empty()) {
      text += start.substr(0, start.find_last_not_of(' ') + 1) + '\n';
      continue;
    }
    text += start + location(frames.front()) + '\n';
    if (quoted == nullptr || *quoted != frames.front())
      text += quotation(frames.front(), side->thread.has_value(), sources);
    quoted = &frames.front();
    if (quoted != &side->frames.front())
      text += fmt::format("{:>{}}{}\n", "inside  ", start.size(), location(side->frames.front()));
    for (const source_frame& caller : frames.subspan(1))
      text += fmt::format("{:>{}}{}\n", "called from  ", start.size(), location(caller));
  }
  return text;
}

std::string labelled(std::string_view label, std::string_view text) {
  return text.empty() ? "" : fmt::format("  {}{}\n", label, text);
}

/// Compares the coordinates that the launch uses.
std::string gdb_condition(std::string_view variable, std::uint64_t index, xyz size) {
  const xyz at = coordinates_of(index, size);
  std::string text = fmt::format("{}.x == {}", variable, size[1] == 1 && size[2] == 1 ? index : at[0]);
  if (size[1] != 1) text += fmt::format(" && {}.y == {}", variable, at[1]);
  if (size[2] != 1) text += fmt::format(" && {}.z == {}", variable, at[2]);
  return text;
}

/// gdb finds a file by the end of its path, and cannot read a quotation mark there. Empty if the name itself has one.
std::string gdb_file(std::string file) {
  if (const std::size_t mark = file.find_last_of("'\""); mark != std::string::npos)
    file.erase(0, std::min(file.find('/', mark), file.size() - 1) + 1);
  const bool is_plain = plain_text::shell_quoted(file) == file && file.find_first_of(":,") == std::string::npos;
  return is_plain || file.empty() ? file : '"' + file + '"';
}

}  // namespace

std::string_view name(severity level) { return level == severity::error ? "error" : "warning"; }

std::string subject(const finding& found) {
  std::string text = found.message;
  if (!found.kernel.empty()) text += fmt::format(" in {}", short_name(found.kernel));
  if (const auto block = common_block(found)) text += fmt::format(", block {}", *block);
  return text;
}

std::string party(const finding_side& side, bool with_block) {
  if (!side.thread) return "host";
  return (with_block ? fmt::format("block {}, ", block_name(side)) : "") +
         fmt::format("thread {} (wave {}, lane {})", index_name(side.thread->thread, launch_of(side).block),
                     side.thread->wave, side.thread->lane);
}

std::string explanation(const finding& found) {
  std::string text = found.cause;
  if (found.count > 1) text += fmt::format("{}{} more like it", text.empty() ? "" : "; ", found.count - 1);
  return text;
}

std::string to_text(const finding& found) {
  return headline(found) + sides_table(found) + labelled("", explanation(found));
}

std::string gdb_command(const finding& found) {
  if (found.sides.empty()) return {};
  const finding_side& side = found.sides.front();
  // Interpreted machine code has frames, but no stack.
  if (!side.thread || side.stack.empty() || side.frames.empty() || side.frames.front().line == 0) return {};
  const std::string file = gdb_file(file_name(side.frames.front()));
  if (file.empty()) return {};
  return fmt::format("break {}:{} if {} && {}", file, side.frames.front().line,
                     gdb_condition("blockIdx", side.thread->block, launch_of(side).grid),
                     gdb_condition("threadIdx", side.thread->thread, launch_of(side).block));
}

std::string flags_beside_token(const options& chosen) {
  const options usual;
  std::string flags;
  if (!chosen.checks) flags += "--checks none ";
  if (!chosen.kernel.empty()) flags += fmt::format("--kernel {} ", plain_text::shell_quoted(chosen.kernel));
  if (!chosen.suppress.empty()) flags += fmt::format("--suppress {} ", plain_text::shell_quoted(chosen.suppress));
  if (chosen.device_memory != usual.device_memory) flags += fmt::format("--device-memory {} ", chosen.device_memory);
  if (chosen.devices != usual.devices) flags += fmt::format("--devices {} ", chosen.devices);
  if (chosen.step_budget != usual.step_budget) flags += fmt::format("--step-budget {} ", chosen.step_budget);
  if (chosen.strict) flags += "--strict ";
  if (chosen.leak_check) flags += "--leak-check ";
  return flags;
}

std::string replay_command(std::string_view token, std::string_view flags, std::string_view gdb) {
  std::error_code ignored;
  const std::string program = short_path(std::filesystem::read_symlink("/proc/self/exe", ignored));
  std::string text = fmt::format("lanewise-run --replay {} {}{}{}", plain_text::shell_quoted(token),
                                 gdb.empty() ? "" : fmt::format("--gdb {} ", plain_text::shell_quoted(gdb)), flags,
                                 plain_text::shell_quoted(program));
  std::ifstream command_line("/proc/self/cmdline");
  std::string word;
  std::getline(command_line, word, '\0');
  for (const char* separator = " -- "; std::getline(command_line, word, '\0'); separator = " ")
    text += separator + plain_text::shell_quoted(word);
  return text;
}

std::string closing_lines(std::string_view cure, std::string_view replay, std::string_view debug) {
  return labelled("", cure) + labelled("replay: ", replay) + labelled("debug:  ", debug);
}

}  // namespace lanewise::sim::detail
