#include "debuginfo/symbol_table.hpp"

#include <map>
#include <string_view>

namespace lanewise::sim::detail {
namespace {

struct function_symbol {
  std::size_t size;
  const char* name;
};

using functions_by_offset = std::map<GElf_Addr, function_symbol>;

const functions_by_offset& functions_of(const module_file& file) {
  static auto& known = *new std::map<const Elf*, functions_by_offset>;
  const auto [entry, added] = known.try_emplace(file.elf);
  functions_by_offset& functions = entry->second;
  if (!added) return functions;
  for_each_defined_symbol(file.elf, [&](const GElf_Sym& symbol, const char* name) {
    if (GELF_ST_TYPE(symbol.st_info) == STT_FUNC) functions.insert({symbol.st_value, {symbol.st_size, name}});
  });
  return functions;
}

/// `text` ends with `closing`. Returns what stands before the bracket that matches it.
std::string_view before_last_brackets(std::string_view text, char opening, char closing) {
  int depth = 0;
  for (std::size_t at = text.size(); at-- > 0;) {
    depth += static_cast<int>(text[at] == closing) - static_cast<int>(text[at] == opening);
    if (depth == 0) return text.substr(0, at);
  }
  return text;
}

std::string_view bare_name(std::string_view signature) {
  if (const std::size_t end = signature.rfind(')'); end != std::string_view::npos)
    signature = before_last_brackets(signature.substr(0, end + 1), '(', ')');
  const bool bracket_is_the_name = signature.ends_with("operator>") || signature.ends_with("operator>>") ||
                                   signature.ends_with("operator->") || signature.ends_with("operator<=>");
  if (signature.ends_with('>') && !bracket_is_the_name) signature = before_last_brackets(signature, '<', '>');
  if (signature.ends_with(' ')) signature.remove_suffix(1);  // As in "operator<< <int>".
  const std::string_view unscoped = signature.substr(signature.rfind(':') + 1);
  // A space follows a template's return type, but also stands inside a name such as "operator int".
  return unscoped.starts_with("operator ") ? unscoped : unscoped.substr(unscoped.rfind(' ') + 1);
}

}  // namespace

void for_each_defined_symbol(Elf* elf, const std::function<void(const GElf_Sym&, const char* name)>& visit) {
  for (Elf_Scn* each = elf_nextscn(elf, nullptr); each; each = elf_nextscn(elf, each)) {
    GElf_Shdr header{};
    if (!gelf_getshdr(each, &header) || header.sh_type != SHT_SYMTAB) continue;
    Elf_Data* const data = elf_getdata(each, nullptr);
    GElf_Sym symbol{};
    for (int index = 0; gelf_getsym(data, index, &symbol); ++index) {
      if (symbol.st_shndx != SHN_UNDEF && symbol.st_shndx < SHN_LORESERVE && symbol.st_size != 0)
        visit(symbol, elf_strptr(elf, header.sh_link, symbol.st_name));
    }
  }
}

std::string function_name_at(const module_file& file, std::uintptr_t address) {
  const functions_by_offset& functions = functions_of(file);
  const auto after = functions.upper_bound(address - file.bias);
  if (after == functions.begin()) return {};
  const auto& [offset, function] = *std::prev(after);
  if (address - file.bias - offset >= function.size) return {};
  return std::string(bare_name(demangled(function.name)));
}

}  // namespace lanewise::sim::detail
