// From a return address to the source.

#include "debuginfo/symbols.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

extern "C" void call_from_each_kind_of_function();

namespace {
std::string callers;
}

void note_caller() {  // NOLINT(misc-use-internal-linkage): line_tables_only.cpp calls it.
  for (const auto& frame :
       lanewise::sim::detail::resolve(reinterpret_cast<std::uintptr_t>(__builtin_return_address(0))))
    callers +=
        fmt::format("{} {}:{}\n", frame.function, std::filesystem::path(frame.file).filename().string(), frame.line);
}

namespace lanewise::sim::detail {
namespace {

[[gnu::noinline]] void keep_caller(std::uintptr_t& caller) {
  caller = reinterpret_cast<std::uintptr_t>(__builtin_return_address(0));
}

constexpr unsigned line_of_inner_call = __LINE__ + 1;
[[gnu::always_inline]] inline void inlined_call(std::uintptr_t& caller) { keep_caller(caller); }

TEST(symbols, resolve_inlined_frames_inside_a_lambda) {
  std::uintptr_t caller = 0;
  const unsigned line_of_outer_call = __LINE__ + 1;
  [&] { inlined_call(caller); }();
  const std::vector<source_frame> frames = resolve(caller);
  ASSERT_GE(frames.size(), 2U);
  EXPECT_EQ(frames[0].function, "inlined_call");
  EXPECT_EQ(frames[0].file, __FILE__);
  EXPECT_EQ(frames[0].line, line_of_inner_call);
  EXPECT_EQ(frames[1].line, line_of_outer_call);
}

TEST(symbols, an_address_in_no_module_is_shown_as_it_is) {
  const std::vector<std::uintptr_t> stack{0x10};
  EXPECT_EQ(user_frames(stack), (std::vector<source_frame>{{.file = "0x10"}}));
}

TEST(symbols, name_a_function_that_clang_gives_only_a_line_table) {
  call_from_each_kind_of_function();
  EXPECT_EQ(callers,
            "call_from_each_kind_of_function line_tables_only.cpp:26\n"
            "templated line_tables_only.cpp:10\n"
            "operator() line_tables_only.cpp:28\n"
            "operator> line_tables_only.cpp:14\n"
            "operator int line_tables_only.cpp:19\n"
            "operator<< line_tables_only.cpp:17\n");
}

}  // namespace
}  // namespace lanewise::sim::detail
