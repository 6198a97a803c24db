#include <fmt/core.h>
#include <gelf.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <map>
#include <memory>
#include <stdexcept>
#include <utility>

#include "tools/instrument/instrument.hpp"

namespace lanewise::sim {
namespace {

constexpr std::size_t red_zone_bytes = 2048;
/// A spare byte of the ELF header, which says that the object has its red zones already.
constexpr std::size_t done_mark = EI_NIDENT - 1;

/// Returns how far the section's contents have moved.
std::size_t pad_section(Elf_Scn* section, const GElf_Shdr& header) {
  static std::array<char, 2 * red_zone_bytes> zeros{};
  const bool is_shared = header.sh_type == SHT_NOBITS && (header.sh_flags & SHF_TLS) != 0;
  if (header.sh_type == SHT_NOBITS) {
    elf_getdata(section, nullptr)->d_size += zeros.size();
  } else {
    *elf_newdata(section) = {zeros.data(), ELF_T_BYTE, EV_CURRENT, zeros.size(), 0, 1};
  }
  elf_flagscn(section, ELF_C_SET, ELF_F_DIRTY);
  // Only thread-local variables can move: code may reach the others by an offset from their section.
  return is_shared && header.sh_addralign <= red_zone_bytes ? red_zone_bytes : 0;
}

bool holds_variable(std::string_view section_name) {
  return section_name.starts_with(".tbss.") || section_name.starts_with(".bss.") ||
         (section_name.starts_with(".data.") && !section_name.starts_with(".data.rel"));
}

void move_symbols(Elf_Scn* symbols, const std::map<std::size_t, std::size_t>& moves) {
  Elf_Data* const data = elf_getdata(symbols, nullptr);
  GElf_Sym symbol{};
  for (int index = 0; gelf_getsym(data, index, &symbol); ++index) {
    const auto move = moves.find(symbol.st_shndx);
    if (move == moves.end() || GELF_ST_TYPE(symbol.st_info) != STT_TLS) continue;
    symbol.st_value += move->second;
    gelf_update_sym(data, index, &symbol);
  }
}

void pad_variables(Elf* elf) {
  std::size_t names = 0;
  elf_getshdrstrndx(elf, &names);
  std::map<std::size_t, std::size_t> moves;
  Elf_Scn* symbols = nullptr;
  for (Elf_Scn* section = elf_nextscn(elf, nullptr); section; section = elf_nextscn(elf, section)) {
    GElf_Shdr header{};
    gelf_getshdr(section, &header);
    elf_getdata(section, nullptr);  // Sections are about to move, so each must be in memory.
    if (header.sh_type == SHT_SYMTAB) symbols = section;
    if (holds_variable(elf_strptr(elf, names, header.sh_name)))
      moves[elf_ndxscn(section)] = pad_section(section, header);
  }
  if (symbols) move_symbols(symbols, moves);
}

}  // namespace

void add_red_zones(const std::filesystem::path& object) {
  const auto fail = [&](const char* reason) {
    return std::runtime_error(fmt::format("cannot add red zones to {}: {}", object.string(), reason));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(object.c_str(), "r+b"), std::fclose);
  if (!file) throw fail(std::strerror(errno));
  elf_version(EV_CURRENT);
  const std::unique_ptr<Elf, int (*)(Elf*)> elf(elf_begin(fileno(file.get()), ELF_C_RDWR, nullptr), elf_end);
  GElf_Ehdr header{};
  if (!gelf_getehdr(elf.get(), &header) || header.e_type != ET_REL) throw fail("it is not an ELF object file");
  if (std::exchange(header.e_ident[done_mark], 1) != 0) return;

  const auto compiled_at = std::filesystem::last_write_time(object);
  gelf_update_ehdr(elf.get(), &header);
  pad_variables(elf.get());
  if (elf_update(elf.get(), ELF_C_WRITE) < 0) throw fail(elf_errmsg(-1));
  std::filesystem::last_write_time(object, compiled_at);  // Or a build system would compile it again.
}

}  // namespace lanewise::sim
