#include "rewrite.hpp"

#include "editor.hpp"
#include "launches.hpp"
#include "shared.hpp"
#include "unsupported.hpp"

namespace lanewise::tools {

std::string rewrite(std::string_view preprocessed) {
  editor source(preprocessed);
  rewrite_launches(source);
  rewrite_launch_bounds(source);
  rewrite_kernel_casts(source);
  rewrite_shared(source);
  rewrite_unsupported(source);
  return source.result();
}

}  // namespace lanewise::tools
