// The one file that includes LLVM's C++ headers.

#include "machine_code/code/code_object.hpp"

#include <fmt/core.h>
#include <llvm/BinaryFormat/MsgPackDocument.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Object/ELFObjectFile.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <utility>

namespace lanewise::sim::machine_code {
namespace {

[[noreturn]] void refuse(const std::string& reason) { throw std::runtime_error("a bad code object: " + reason); }

template <class T>
T checked(llvm::Expected<T> result) {
  if (!result) refuse(llvm::toString(result.takeError()));
  return std::move(*result);
}

std::span<std::byte> part_of(std::span<std::byte> whole, u64 offset, u64 size) {
  if (offset > whole.size() || size > whole.size() - offset) refuse("an address lies outside its segments");
  return whole.subspan(offset, size);
}

std::string declared_name(const std::string& symbol) {
  llvm::ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(symbol.c_str())) return symbol;
  const std::unique_ptr<char, decltype(&std::free)> name(demangler.getFunctionName(nullptr, nullptr), std::free);
  return name ? name.get() : symbol;
}

llvm::msgpack::DocNode& field(llvm::msgpack::DocNode& map, const char* key, llvm::msgpack::Type type) {
  llvm::msgpack::DocNode& found = map.getMap(true)[key];
  if (found.isEmpty() || found.getKind() != type) refuse(fmt::format("its metadata lacks {}", key));
  return found;
}

unsigned number(llvm::msgpack::DocNode& map, const char* key) {
  return static_cast<unsigned>(field(map, key, llvm::msgpack::Type::UInt).getUInt());
}

std::string word(llvm::msgpack::DocNode& map, const char* key) {
  return field(map, key, llvm::msgpack::Type::String).getString().str();
}

}  // namespace

struct code_object::llvm_view {
  llvm::object::ELF64LEObjectFile object;
  std::unique_ptr<llvm::DWARFContext> debug_information{};
};

code_object::code_object(std::string file_bytes) : file_bytes_(std::move(file_bytes)) {
  if (!file_bytes_.starts_with(llvm::ELF::ElfMagic)) refuse("it is no ELF file");
  file_ = std::make_unique<llvm_view>(checked(llvm::object::ELF64LEObjectFile::create({file_bytes_, "code object"})));
  const auto& elf = file_->object.getELFFile();
  const auto* const known =
      std::ranges::find(architectures, elf.getHeader().e_flags & 0xffU, &architecture::elf_machine);
  if (elf.getHeader().e_machine != llvm::ELF::EM_AMDGPU || known == architectures.end())
    refuse("it is for none of the GPUs that the interpreter knows");
  gpu_ = known;
  u64 size = 0;
  for (const auto& segment : checked(elf.program_headers())) size = std::max(size, segment.p_vaddr + segment.p_memsz);
  image_ = device_bytes(size);
  load_segments();
  read_symbols();
  relocate();
  for (const auto& segment : checked(elf.program_headers())) {
    if (segment.p_type != llvm::ELF::PT_NOTE) continue;
    std::string_view metadata;
    llvm::Error error = llvm::Error::success();
    for (const auto& note : elf.notes(segment, error))
      if (note.getType() == llvm::ELF::NT_AMDGPU_METADATA) metadata = note.getDescAsStringRef(4);
    if (error) refuse(llvm::toString(std::move(error)));
    if (!metadata.empty()) read_kernels(metadata);
  }
}

code_object::~code_object() = default;

void code_object::reset_variables() {
  std::memset(image_.bytes().data(), 0, image_.bytes().size());
  load_segments();
  relocate();
}

void code_object::load_segments() {
  const auto& elf = file_->object.getELFFile();
  for (const auto& segment : checked(elf.program_headers())) {
    if (segment.p_type != llvm::ELF::PT_LOAD) continue;
    const llvm::ArrayRef<u8> contents = checked(elf.getSegmentContents(segment));
    const std::span<std::byte> place = part_of(image_.bytes(), segment.p_vaddr, contents.size());
    std::memcpy(place.data(), contents.data(), contents.size());
    if ((segment.p_flags & llvm::ELF::PF_X) != 0) text_ = place;
  }
}

void code_object::read_symbols() {
  for (const llvm::object::ELFSymbolRef& symbol : file_->object.getDynamicSymbolIterators()) {
    const std::string name = checked(symbol.getName()).str();
    if ((checked(symbol.getFlags()) & llvm::object::SymbolRef::SF_Undefined) != 0) refuse("nothing defines " + name);
    symbols_[name] = part_of(image_.bytes(), checked(symbol.getValue()), symbol.getSize());
  }
}

void code_object::relocate() {
  const llvm::object::ObjectFile& file = file_->object;
  for (const llvm::object::SectionRef& section : file.dynamic_relocation_sections()) {
    for (const llvm::object::ELFRelocationRef relocation : section.relocations()) {
      u64 value = image_.address() + static_cast<u64>(checked(relocation.getAddend()));
      if (relocation.getType() == llvm::ELF::R_AMDGPU_ABS64) {
        value += checked(relocation.getSymbol()->getValue());
      } else if (relocation.getType() != llvm::ELF::R_AMDGPU_RELATIVE64) {
        refuse(fmt::format("it has a relocation of type {}", relocation.getType()));
      }
      std::memcpy(part_of(image_.bytes(), relocation.getOffset(), sizeof value).data(), &value, sizeof value);
    }
  }
}

void code_object::read_kernels(std::string_view metadata) {
  llvm::msgpack::Document document;
  if (!document.readFromBlob(metadata, false)) refuse("its metadata cannot be read");
  for (llvm::msgpack::DocNode& about : document.getRoot().getMap(true)["amdhsa.kernels"].getArray(true)) {
    const std::span<std::byte> descriptor = find_variable(word(about, ".symbol"));
    if (descriptor.size() != sizeof(kernel_descriptor)) refuse("it lacks " + word(about, ".symbol"));
    kernel& added = kernels_[word(about, ".name")];
    added.name = declared_name(word(about, ".name"));
    std::memcpy(&added.descriptor, descriptor.data(), descriptor.size());
    added.entry = reinterpret_cast<u64>(descriptor.data()) + static_cast<u64>(added.descriptor.entry_offset);
    added.most_threads = number(about, ".max_flat_workgroup_size");
    added.wave_size = number(about, ".wavefront_size");
    added.vector_registers = number(about, ".vgpr_count");
    added.scalar_registers = number(about, ".sgpr_count");
    for (llvm::msgpack::DocNode& each : about.getMap()[".args"].getArray(true)) {
      added.arguments.push_back({word(each, ".value_kind"), number(each, ".offset"), number(each, ".size")});
      if (added.arguments.back().offset + added.arguments.back().size > added.descriptor.argument_bytes)
        refuse(fmt::format("an argument of {} lies outside their block", added.name));
    }
  }
}

const kernel* code_object::find_kernel(const std::string& symbol) const {
  const auto found = kernels_.find(symbol);
  return found == kernels_.end() ? nullptr : &found->second;
}

std::span<std::byte> code_object::find_variable(const std::string& symbol) const {
  const auto found = symbols_.find(symbol);
  return found == symbols_.end() ? std::span<std::byte>{} : found->second;
}

std::vector<source_frame> code_object::frames(u64 address) const {
  using wanted = llvm::DILineInfoSpecifier;
  const u64 offset = address - image_.address();
  if (!file_->debug_information) file_->debug_information = llvm::DWARFContext::create(file_->object);
  const llvm::DIInliningInfo calls = file_->debug_information->getInliningInfoForAddress(
      {offset, llvm::object::SectionedAddress::UndefSection},
      {wanted::FileLineInfoKind::AbsoluteFilePath, llvm::DINameKind::ShortName});
  std::vector<source_frame> found;
  for (unsigned depth = 0; depth < calls.getNumberOfFrames(); ++depth) {
    const llvm::DILineInfo& call = calls.getFrame(depth);
    const bool is_in_hip = call.FileName.find("/hip/amd_detail/") != std::string::npos;
    if (call.Line != 0 && !is_in_hip) found.push_back({call.FunctionName, call.FileName, call.Line, call.Column});
  }
  if (found.empty()) found.push_back({.file = fmt::format("{}+{:#x}", gpu_->name, offset)});
  return found;
}

}  // namespace lanewise::sim::machine_code
