#include "launches.hpp"

#include <iomanip>
#include <optional>
#include <sstream>
#include <string>

namespace lanewise::tools {
namespace {

bool is_shift_left(const editor& source, place at) {
  return source.is(at, "<") && source.is(at + 1, "<") && source.touches_next(at);
}

/// nvcc also takes `<< <`, which is how some formatters leave it.
bool opens_launch(const editor& source, place at) {
  return is_shift_left(source, at) && source.is(at + 2, "<") && !source.is(at - 1, "operator");
}

bool is_name(const editor& source, place at) {
  return source.is_word(at) &&
         !source.is_any(at, {"return", "else", "do", "if", "while", "for", "switch", "constexpr"});
}

/// The `<` of the template arguments that end at `close`.
std::optional<place> template_arguments_start(const editor& source, place close) {
  int depth = 0;
  for (place at = close; at >= 0 && !source.is_any(at, {";", "(", "[", "{"}); at = source.partner(at) - 1) {
    if (source.is(at, ">") && !source.is(at + 1, "=")) ++depth;
    const bool opens = source.is(at, "<") && source.is_word(at - 1) && !is_shift_left(source, at);
    if (opens && --depth == 0) return at;
  }
  return std::nullopt;
}

/// Whether a call, a subscript or `::` after this token applies to it.
bool ends_operand(const editor& source, place at) {
  if (source.is(at, "]")) return !source.is(source.partner(at) + 1, "[");  // Not an [[attribute]].
  if (!source.is(at, ")")) return is_name(source, at) || source.is(at, ">");
  const place open = source.partner(at);
  return !source.is_any(open - 1, {"if", "while", "for", "switch", "constexpr"}) && !source.is(open + 1, "void");
}

/// The start of the postfix expression that ends at `at`, such as `table[i].kernel` or `::ns::kernel<T>`.
std::optional<place> kernel_start(const editor& source, place at) {
  while (true) {
    if (source.is_any(at, {")", "]"})) {
      at = source.partner(at);
      if (!ends_operand(source, at - 1)) return at;
      --at;
    } else if (source.is(at, ">")) {
      const std::optional<place> open = template_arguments_start(source, at);
      if (!open) return std::nullopt;
      at = *open - 1;
    } else if (is_name(source, at)) {
      const place joint = source.is(at - 1, "template") ? at - 2 : at - 1;
      if (!source.is_any(joint, {"::", ".", "->"})) return at;
      if (!ends_operand(source, joint - 1)) return joint;
      at = joint - 1;
    } else {
      return std::nullopt;
    }
  }
}

/// The last `>>>(` of the statement: an earlier one closes nested templates in the configuration.
std::optional<place> configuration_end(const editor& source, place first) {
  std::optional<place> found;
  for (place at = first; at < source.end() && !source.is(at, ";") && !opens_launch(source, at);
       at = source.next_sibling(at)) {
    if (source.is(at, ">") && source.is(at + 1, ">") && source.is(at + 2, ">") && source.is(at + 3, "(")) found = at;
  }
  return found;
}

/// NULL is an integer once a template has deduced its type, and would no longer convert to a pointer.
void keep_null_pointers(editor& source, place open) {
  for (place at = open + 1; at < source.partner(open); at = source.next_sibling(at)) {
    if (source.is(at, "__null") && source.is_any(at - 1, {"(", ","}) && source.is_any(at + 1, {")", ","})) {
      source.replace(at, "nullptr");
    }
  }
}

void rewrite_launch(editor& source, place open) {
  const std::optional<place> start = kernel_start(source, open - 1);
  if (!start) source.fail(open, "expected a kernel before '<<<'");
  const std::optional<place> close = configuration_end(source, open + 3);
  if (!close) source.fail(open, "expected '>>>' and the kernel's arguments after '<<<'");

  const std::string kernel = source.spell(*start, open);
  const bool has_template_arguments = source.is(open - 1, ">");
  std::ostringstream call;
  call << " ::lanewise::sim::detail::prepare_launch<" << std::boolalpha << has_template_arguments << ">("
       << std::quoted(kernel) << ", [&](auto lanewise_pick) -> decltype(lanewise_pick(" << kernel
       << ")) { return lanewise_pick(" << kernel << "); }, [&](auto&... lanewise_arguments) { ";
  source.insert_before(*start, call.str());
  source.erase(open, open + 3);
  source.replace(open, "(lanewise_arguments...); }, ");
  source.erase(*close, *close + 3);
  source.replace(*close, ")");
  keep_null_pointers(source, *close + 3);
}

}  // namespace

void rewrite_launches(editor& source) {
  for (place at = 0; at < source.end(); ++at) {
    if (opens_launch(source, at)) rewrite_launch(source, at);
  }
}

void rewrite_launch_bounds(editor& source) {
  for (place at = 0; at < source.end(); ++at) {
    if (!source.is(at, "__launch_bounds__")) continue;
    const place close = source.partner(at + 1);
    if (!source.is(at + 1, "(") || close <= at + 2)
      source.fail(at, "expected a thread count after '__launch_bounds__'");
    source.erase(at, close + 1);
    place body = close + 1;
    while (body < source.end() && !source.is_any(body, {"{", ";"})) body = source.next_sibling(body);
    if (source.is(body, "{")) {
      source.insert_after(body, " ::lanewise::sim::detail::launch_bounds" + source.spell(at + 1, close + 1) + ";");
    }
  }
}

void rewrite_kernel_casts(editor& source) {
  for (place at = 0; at < source.end(); ++at) {
    if (!source.is_any(at, {"hipLaunchKernel", "hipLaunchCooperativeKernel"}) || !source.is(at + 1, "(")) continue;
    const place first = at + 2;
    place last = source.is(first, "reinterpret_cast") ? first + 1 : first;
    if (!source.is_any(last++, {"(", "<"})) continue;
    while (source.is_any(last, {"const", "void"})) ++last;
    if (source.is(last, "*") && source.is_any(last + 1, {")", ">"})) source.erase(first, last + 2);
  }
}

}  // namespace lanewise::tools
