// From a return address to the source.

#include "debuginfo/symbols.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>

extern "C" void call_from_each_kind_of_function();

namespace {
std::string callers;
}

void note_caller() {
  for (const auto& frame :
       lanewise::sim::detail::resolve(reinterpret_cast<std::uintptr_t>(__builtin_return_address(0))))
    callers +=
        fmt::format("{} {}:{}\n", frame.function, std::filesystem::path(frame.file).filename().string(), frame.line);
}

TEST(symbols, name_a_function_that_clang_gives_only_a_line_table) {
  call_from_each_kind_of_function();
  EXPECT_EQ(callers,
            "call_from_each_kind_of_function line_tables_only.cpp:17\n"
            "templated line_tables_only.cpp:10\n"
            "operator() line_tables_only.cpp:19\n");
}
