#include "tools/rewrite/rewrite.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>

namespace lanewise::tools {
namespace {

using testing::StrEq;
using testing::ThrowsMessage;

std::string without_spaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

std::string launch(const std::string& kernel, const std::string& configuration) {
  return std::string("::lanewise::sim::detail::prepare_launch<") + (kernel.ends_with('>') ? "true" : "false") + ">(\"" +
         kernel + "\", [&](auto lanewise_pick) -> decltype(lanewise_pick(" + kernel + ")) { return lanewise_pick(" +
         kernel + "); }, [&](auto&... lanewise_arguments) { " + kernel + "(lanewise_arguments...); }, " +
         configuration + ")";
}

std::string dynamic(const std::string& name) {
  return " = ::lanewise::sim::detail::dynamic_shared_as<decltype(" + name + ")>()";
}

void expect_rewrite(const std::string& source, const std::string& wanted) {
  EXPECT_EQ(without_spaces(rewrite(source)), without_spaces(wanted)) << source;
}

void expect_error(const std::string& source, const std::string& message) {
  EXPECT_THAT([&] { rewrite(source); }, ThrowsMessage<rewrite_error>(StrEq(message)));
}

TEST(rewrite, finds_the_whole_kernel_expression) {
  for (const std::string kernel : {"k",
                                   "::k",
                                   "a::b::k",
                                   "k<>",
                                   "k<int, 4>",
                                   "k<a<b<c>>>",
                                   "k<(n > 2)>",
                                   "k<1 << 4>",
                                   "k<n >= 2>",
                                   "k<n <= 2>",
                                   "k<p->n>",
                                   "k<void(int)>",
                                   "k<size{3}>",
                                   "a<T>::template k<U>",
                                   "(*pointer)",
                                   "(k<int>)",
                                   "table[i][j]",
                                   "job.kernel",
                                   "job->kernel",
                                   "pick(1, 2)",
                                   "pick<int>(1)",
                                   "decltype(x)::k",
                                   "größe"}) {
    expect_rewrite("{ " + kernel + "<<<1, 2>>>(x); }", "{" + launch(kernel, "1, 2") + "(x); }");
  }
}

TEST(rewrite, leaves_what_comes_before_the_kernel) {
  for (const std::string before : {"if (a < b)", "if constexpr (a)", "else", "do", "return", "for (;;)",
                                   "case 1:", "(void)", "f(),", "{}", "if (a) [[likely]]"}) {
    for (const std::string kernel : {"k", "::k", "(*k)"}) {
      expect_rewrite(std::string(before).append(" ").append(kernel).append("<<<1, 2>>>();"),
                     before + launch(kernel, "1, 2") + "();");
    }
  }
}

TEST(rewrite, finds_the_end_of_the_configuration) {
  for (const std::string configuration :
       {"dim3(1, 2), dim3{3, 4}, 0, stream", "n >> 3, 1 << 5", "size<a<b<int>>>(), 64", "1, threads<a<int>>",
        "n > 1 ? 2 : 1, 64", "1'000, 0x1'0", "1, '>'", "{1, 2}, 3"}) {
    expect_rewrite("k<<<" + configuration + ">>>(f<a<b<c>>>());", launch("k", configuration) + "(f<a<b<c>>>());");
  }
}

TEST(rewrite, takes_chevrons_that_a_formatter_split) {
  expect_rewrite("k << <1, 2 >> > ();", launch("k", "1, 2") + "();");
}

TEST(rewrite, takes_two_launches_in_one_expression) {
  expect_rewrite("a<<<1, 2>>>(), b<<<3, 4>>>();", launch("a", "1, 2") + "()," + launch("b", "3, 4") + "();");
}

TEST(rewrite, keeps_null_a_pointer) {
  expect_rewrite("k<<<1, 2>>>(__null, f(__null), __null);", launch("k", "1, 2") + "(nullptr, f(__null), nullptr);");
}

TEST(rewrite, leaves_lookalikes_and_goes_on_after_them) {
  for (const std::string text : {
           R"~(s = "k<<<1, 2>>>() \" extern __shared__ int a[]; \\";)~",
           R"~(s = R"x(k<<<1, 2>>>() )" __shared__ \)x";)~",
           "s = u8R\"(\n# 3 \"x\nk<<<1, 2>>>()\n)\";",
           R"(c = '"'; d = '\''; e = L'\\';)",
           "n = 1'000; x = 0xF'F; y = 1.0'1e1'0;",
           R"(FOOR"(";)",
           "// k<<<1, 2>>>(); it's \\\r\n k<<<1, 2>>>();\n",
           "/* k<<<1, 2>>>(); \" \n __shared__ */",
           "#pragma message k<<<1, 2>>>() don't\n",
           "# 1 \"it's <<<here>>>.hip\"\n",
           "friend ostream& operator<<<T>(ostream&, const a<b<T>>&);",
           "operator<< <T>(out, x);",
           "a<b<c<int>>>(x); y = z << 1; int my__shared__;",
           "\xEF\xBB\xBF",
       }) {
    EXPECT_EQ(rewrite(text), text);
    expect_rewrite(text + "k<<<1, 2>>>();", text + launch("k", "1, 2") + "();");
  }
}

TEST(rewrite, keeps_every_line_in_place) {
  const std::string result =
      rewrite("a::\r\nk<\r\nint>\r\n<<<1,\r\n# 40 \"f.hip\"\r\n2>>>(\r\nx);\r\n__launch_bounds__(\r\n64)\r\nlast");
  EXPECT_EQ(std::ranges::count(result, '\n'), 9);
  EXPECT_EQ(std::ranges::count(result, '\r'), 9);
  EXPECT_THAT(result, testing::HasSubstr("1,\r\n# 40 \"f.hip\"\r\n2)"));
  EXPECT_THAT(result, testing::EndsWith("\r\nlast"));
}

TEST(rewrite, makes_static_shared_memory_thread_local) {
  const std::string storage = "__attribute__((used, aligned(16))) thread_local";
  expect_rewrite("extern int e; static __shared__ int a[4], b;", "extern int e; static" + storage + "int a[4], b;");
  expect_rewrite("__shared__ alignas(32) char a[4];", "alignas(32)" + storage + "char a[4];");
  expect_rewrite("__shared__ union { int a; } u; extern int e;", storage + "union { int a; } u; extern int e;");
}

TEST(rewrite, binds_dynamic_shared_memory_in_a_function) {
  expect_rewrite("void f() { extern __shared__ int a[]; }", "void f() { int (&a)[]" + dynamic("a") + "; }");
  expect_rewrite("void f() { __shared__ volatile extern pair<T, U[2]> a[][4]; }",
                 "void f() { volatile pair<T, U[2]> (&a)[][4]" + dynamic("a") + "; }");
  expect_rewrite("namespace n { void f() { {} extern __shared__ alignas(T) T *a[], b[]; } }",
                 "namespace n { void f() { {} T *(&a)[]" + dynamic("a") + ", (&b)[]" + dynamic("b") + "; } }");
}

TEST(rewrite, lets_a_lambda_copy_dynamic_shared_memory) {
  expect_rewrite("void f() { extern __shared__ int a[][4]; g([=] {}); }",
                 "void f() { int (*a)[4]" + dynamic("a") + "; g([=] {}); }");
  expect_rewrite("void f() { extern __shared__ int a[]; } g([=] {});",
                 "void f() { int (&a)[]" + dynamic("a") + "; } g([=] {});");
}

TEST(rewrite, names_dynamic_shared_memory_outside_a_function) {
  for (const std::string before : {"", "void f() {}", "namespace {", "namespace a::b {", "extern \"C\" {"}) {
    expect_rewrite(before + "extern __shared__ int a[];",
                   before + R"(extern __thread int a[] __asm__("lanewise_dynamic_shared");)");
  }
}

TEST(rewrite, checks_launch_bounds_in_the_body) {
  expect_rewrite("void __launch_bounds__(size<a, b>, 2) k(int x = {}) { f(); }",
                 "void k(int x = {}) { ::lanewise::sim::detail::launch_bounds(size<a, b>, 2); f(); }");
  expect_rewrite("void __launch_bounds__(64) k(); void f() {}", "void k(); void f() {}");
}

TEST(rewrite, makes_gpu_assembly_fail_by_name_and_leaves_the_hosts) {
  const auto rejection = [](const std::string& instruction) {
    return "::lanewise::sim::detail::reject_feature(\"" + instruction + R"(", "inline assembly"))";
  };
  expect_rewrite(R"({ asm volatile("v_mov" "_b32 %0, %1" : "=v"(a) : "v"(b)); })",
                 "{" + rejection("v_mov_b32") + ", static_cast<void>(a), static_cast<void>(b);}");
  expect_rewrite(R"(; asm("s_nop %[n]" :: [n] "n"(f("x")) : "memory");)",
                 ";" + rejection("s_nop") + R"(, static_cast<void>(f("x"));)");
  expect_rewrite(R"(if (a) __asm__("{\n\t.reg .pred p;}");)", "if (a)" + rejection(".reg") + ";");
  expect_rewrite(R"(; asm("bar.sync 0;");)", ";" + rejection("bar.sync") + ";");
  for (const char* host : {R"({ asm volatile("" ::: "memory"); })", R"({ asm("rep; nop"); })",
                           R"(; asm(".p2align 4");)", R"(int f(int) __asm__("s_f");)"})
    expect_rewrite(host, host);
}

TEST(rewrite, makes_absent_builtins_fail_by_name) {
  const std::string known = "int __builtin_amdgcn_known(int a) { return a; } int b = __builtin_amdgcn_known(1);";
  expect_rewrite(known, known);
  expect_rewrite("::__builtin_amdgcn_mfma_f32(a)",
                 R"(::lanewise::sim::detail::unsupported_function{"__builtin_amdgcn_mfma_f32", "matrix cores"}(a))");
}

TEST(rewrite, keeps_the_type_of_a_kernel_that_is_cast_in_a_launch) {
  expect_rewrite("hipLaunchKernel((const void*)k<1, 2>, a)", "hipLaunchKernel(k<1, 2>, a)");
  expect_rewrite("hipLaunchCooperativeKernel(reinterpret_cast<void*>(&k), a)", "hipLaunchCooperativeKernel((&k), a)");
  expect_rewrite("hipLaunchKernel((*table)[0], (void*)a)", "hipLaunchKernel((*table)[0], (void*)a)");
}

TEST(rewrite, names_the_file_and_line_of_an_error) {
  expect_error("# 7 \"my \\\"dir\\\"/a.hip\" 2\r\n\r\n k<<<1, 2>>(x);\n",
               "my \"dir\"/a.hip:8: error: expected '>>>' and the kernel's arguments after '<<<'");
  expect_error("\n; <<<1, 2>>>();", "<source>:2: error: expected a kernel before '<<<'");
  expect_error("extern __shared__ int a;",
               "<source>:1: error: an 'extern __shared__' variable must be an array, as in 'items[]'");
  expect_error("__launch_bounds__() k", "<source>:1: error: expected a thread count after '__launch_bounds__'");
}

}  // namespace
}  // namespace lanewise::tools
