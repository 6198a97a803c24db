#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include "steps.hpp"

namespace lanewise::frontend {
namespace {

/// The source up to a launch's `<<<`. Nothing if a macro makes the launch, or the file cannot be read.
std::string text_before(const llvm::DILocation& launch) {
  llvm::SmallString<256> path(launch.getFilename());
  if (llvm::sys::path::is_relative(path)) path = (launch.getDirectory() + "/" + launch.getFilename()).str();
  const auto file = llvm::MemoryBuffer::getFile(path);
  if (!file || launch.getColumn() == 0) return {};
  const llvm::StringRef source = (*file)->getBuffer();
  llvm::StringRef rest = source;
  for (unsigned line = 1; line < launch.getLine(); ++line) rest = rest.split('\n').second;
  rest = rest.substr(launch.getColumn() - 1);
  return rest.starts_with("<<<") ? source.drop_back(rest.size()).rtrim().str() : "";
}

/// The name that `text` ends with, such as `kernels::scan<T, 4>`.
llvm::StringRef last_name(llvm::StringRef text) {
  std::size_t start = text.size();
  for (int depth = 0; start > 0; --start) {
    const char letter = text[start - 1];
    if (letter == '>' && text.take_front(start).ends_with("->")) break;
    if (letter == '>') ++depth;
    if (letter == ';' || (depth == 0 && !llvm::isAlnum(letter) && letter != '_' && letter != ':')) break;
    if (letter == '<') --depth;
  }
  return text.substr(start);
}

}  // namespace

llvm::StringRef declared_name(const llvm::Function& kernel) {
  if (kernel.getSubprogram() == nullptr) return kernel.getName();
  // The library has one kernel, which calls its argument.
  llvm::StringRef name = kernel.getSubprogram()->getName();
  if (kernel.getName().starts_with("_ZN8lanewise") && name.consume_front("run_kernel<"))
    name = name.drop_back().rtrim();
  return name;
}

void name_launches(llvm::Function& function) {
  for (llvm::CallBase* const launch : all<llvm::CallBase>(function)) {
    if (!callee_name(*launch).ends_with("PushCallConfiguration") || !launch->getDebugLoc()) continue;
    const std::string text = text_before(*launch->getDebugLoc());
    builder at(launch);
    if (!text.empty()) call(at, "lanewise_name_launch", {at.CreateGlobalString(last_name(text))});
  }
}

}  // namespace lanewise::frontend
