#include "shared.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace lanewise::tools {
namespace {

bool is_attribute(const editor& source, place at) {
  return source.is_any(at, {"alignas", "__attribute__"}) && source.is(at + 1, "(");
}

bool opens_namespace(const editor& source, place brace) {
  if (source.is(brace - 2, "extern")) return true;  // extern "C" {
  place at = brace - 1;
  while (!source.is(at, "namespace") && (source.is_word(at) || source.is_any(at, {"::", ")"}))) {
    at = source.partner(at) - 1;
  }
  return source.is(at, "namespace");
}

bool is_at_namespace_scope(const editor& source, place at) {
  while (at >= 0 && !source.is(at, "{")) at = std::min(at, source.partner(at)) - 1;
  return at < 0 || opens_namespace(source, at);
}

/// Specifiers come in any order, so `extern` may be on either side of `__shared__`.
std::optional<place> find_extern(const editor& source, place shared) {
  place at = shared;
  while (at > 0 && !source.is_any(at - 1, {";", "{", "}"})) --at;
  for (; at < source.end() && !source.is_any(at, {";", "{"}); at = source.next_sibling(at)) {
    if (source.is(at, "extern")) return at;
  }
  return std::nullopt;
}

struct declarator {
  place name;
  place last;  ///< The bracket that closes its last dimension.
};

/// The `name[]...` parts of a declaration, from `at` to its semicolon.
std::vector<declarator> find_arrays(const editor& source, place at) {
  std::vector<declarator> arrays;
  for (; at < source.end() && !source.is(at, ";"); at = source.next_sibling(at)) {
    if (!source.is_word(at) || !source.is(at + 1, "[")) continue;
    place after = at + 1;
    while (source.is(after, "[")) after = source.next_sibling(after);
    if (source.is_any(after, {",", ";", "__attribute__"})) arrays.push_back({at, after - 1});
  }
  return arrays;
}

/// Dynamic shared memory has an alignment of its own, which a reference cannot state.
void erase_attributes(editor& source, place at) {
  for (; at < source.end() && !source.is(at, ";"); at = source.next_sibling(at)) {
    if (is_attribute(source, at)) source.erase(at, source.partner(at + 1) + 1);
  }
}

/// Whether a lambda in the rest of this block captures everything by copy.
bool is_copied_later(const editor& source, place at) {
  for (; at < source.end() && !source.is(at, "}"); at = source.next_sibling(at)) {
    for (place inside = at; inside < source.partner(at); ++inside) {
      if (source.is(inside, "[") && source.is(inside + 1, "=")) return true;
    }
  }
  return false;
}

void rewrite_dynamic(editor& source, place shared, place keyword) {
  const std::vector<declarator> arrays = find_arrays(source, shared);
  if (arrays.empty()) source.fail(shared, "an 'extern __shared__' variable must be an array, as in 'items[]'");
  erase_attributes(source, std::min(shared, keyword));
  source.erase(keyword, keyword + 1);
  source.erase(shared, shared + 1);
  if (is_at_namespace_scope(source, shared)) {
    if (source.is(keyword + 1, "\"C\"")) source.erase(keyword + 1, keyword + 2);
    source.replace(std::max(shared, keyword), "extern __thread");
    for (const declarator& array : arrays) source.insert_after(array.last, R"( __asm__("lanewise_dynamic_shared"))");
    return;
  }
  // g++ ignores an assembler name inside a template, so this is a local. A reference keeps `&name` right, but a lambda
  // can copy only a pointer.
  const bool is_pointer = is_copied_later(source, shared);
  for (const declarator& array : arrays) {
    if (is_pointer) source.erase(array.name + 1, source.partner(array.name + 1) + 1);
    source.insert_before(array.name, is_pointer ? "(*" : "(&");
    source.insert_after(array.name, ")");
    source.insert_after(array.last, " = ::lanewise::sim::detail::dynamic_shared_as<decltype(" +
                                        source.spell(array.name, array.name + 1) + ")>()");
  }
}

void rewrite_static(editor& source, place shared) {
  // `alignas` must come before every specifier. Without `used`, reads of a variable that nothing writes fold to zero.
  place last = shared;
  while (is_attribute(source, last + 1)) last = source.partner(last + 2);
  source.erase(shared, shared + 1);
  source.insert_after(last, " __attribute__((used, aligned(16))) thread_local ");
}

}  // namespace

void rewrite_shared(editor& source) {
  for (place at = 0; at < source.end(); ++at) {
    if (!source.is(at, "__shared__")) continue;
    if (const std::optional<place> keyword = find_extern(source, at)) {
      rewrite_dynamic(source, at, *keyword);
    } else {
      rewrite_static(source, at);
    }
  }
}

}  // namespace lanewise::tools
