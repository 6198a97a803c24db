#include "tools/instrument/instrument.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <stdexcept>

namespace lanewise::sim {
namespace {

TEST(alignment_checks, precede_copies_of_aligned_types_outside_locals) {
  const std::string copies =
      "  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %out, ptr align 16 %1, i64 16, i1 false), !dbg !7, !tbaa !8\n"
      "  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %out, ptr align 1 %in, i64 16, i1 false), !dbg !9\n}\n";
  const std::string start = "define void @f(ptr %out, ptr %in) {\n  %1 = alloca %struct.int4, align 16\n";
  EXPECT_EQ(add_alignment_checks(start + copies),
            start + "  call void @lanewise_expect_aligned(ptr %out, i64 16), !dbg !7\n" + copies +
                "declare void @lanewise_expect_aligned(ptr, i64) nounwind\n");
}

TEST(red_zones, refuse_what_is_not_an_object_file) {
  const std::string path = testing::TempDir() + "not an object.o";
  std::ofstream(path) << "text";
  EXPECT_THROW(add_red_zones(path), std::runtime_error);
  std::filesystem::remove(path);
  EXPECT_THROW(add_red_zones(path), std::runtime_error);
}

}  // namespace
}  // namespace lanewise::sim
