// The rewriter may refuse its input, but must not crash, move a line, or change source that has no HIP syntax.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "tools/rewrite/rewrite.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string source(data, data + size);
  const bool is_plain = source.find("<<") == std::string::npos && source.find("__") == std::string::npos;
  try {
    const std::string result = lanewise::tools::rewrite(source);
    if (std::ranges::count(result, '\n') != std::ranges::count(source, '\n')) std::abort();
    if (is_plain && result != source) std::abort();
  } catch (const lanewise::tools::rewrite_error&) {
    if (is_plain) std::abort();
  }
  return 0;
}
