#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "workspace.hpp"

namespace lanewise::tools {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* print_target = R"(#include <hip/hip_runtime.h>
#include <cstdio>
int main() {
  static_assert(warpSize == __AMDGCN_WAVEFRONT_SIZE);
  hipDeviceProp_t device;
  (void)hipGetDeviceProperties(&device, 0);
#ifdef __gfx1100__
  std::printf("RDNA 3 ");
#endif
  std::printf("%d %d\n", int{warpSize}, device.warpSize);
})";

TEST(hipcc, builds_every_form_of_launch_without_a_warning) {
  const workspace work;
  const outcome result =
      work.shell("lanewise-hipcc -std=c++14 -Wall -Wextra -Werror " +
                 shell_text({LANEWISE_TEST_PROGRAMS "/syntax.hip"}) + " && LANEWISE_OPTIONS=--strict ./a.out");
  EXPECT_EQ(result.code, 0) << result;
  EXPECT_EQ(result.output, "1 2 3 4 5 6 7 8 9 10 11 k<<<1, 1>>>()\n");
  EXPECT_EQ(result.errors, "");
}

TEST(hipcc, reports_a_compile_error_at_its_line) {
  const workspace work;
  work.write("a.hip",
             "__global__ void k(int*) {}\nint main() {\n  k<<<1,\n      1>>>(nullptr);\n  return missing;\n}\n");
  const outcome result = work.shell("lanewise-hipcc -c a.hip");
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.errors, AllOf(HasSubstr("a.hip:5:"), HasSubstr("missing")));
}

TEST(hipcc, serves_a_makefile_with_several_sources) {
  const workspace work;
  work.write("inc/value.h", "#define VALUE 6\n");
  work.write("kernel.hip", "#include <value.h>\n__global__ void fill(int* out) { *out = VALUE; }\n");
  work.write("scale.c", "int scale(int class) { return FACTOR * class; }\n");
  work.write("main.cpp", R"(#include <hip/hip_runtime.h>
__global__ void fill(int* out);
extern "C" int scale(int);
int main() {
  int* out;
  (void)hipMallocManaged(&out, sizeof(int));
  fill<<<1, 1>>>(out);
  (void)hipDeviceSynchronize();
  return scale(*out);
})");
  work.write("flags", "-I \"inc\" -DFACTOR=7\n");
  const outcome result = work.shell(R"(set -e; mkdir obj
    flags='-O3 -std=c++14 -fgpu-rdc --offload-arch=gfx906 -mllvm -amdgpu-early-inline-all=true @flags'
    lanewise-hipcc $flags -MMD -MP -c kernel.hip -o obj/k.o
    lanewise-hipcc $flags -MD -MF main.deps -MT rule -c main.cpp scale.c
    ar rc libk.a obj/k.o
    lanewise-hipcc --hip-link main.o scale.o -L. -lk -lm -lamdhip64 -o program
    ./program)");
  EXPECT_EQ(result.code, 42) << result;
  EXPECT_EQ(result.errors, "");
  EXPECT_THAT(work.read("obj/k.d"), AllOf(testing::StartsWith("obj/k.o: kernel.hip"), HasSubstr("\ninc/value.h:")));
  EXPECT_THAT(work.read("main.deps"), testing::StartsWith("rule: scale.c"));
}

TEST(hipcc, searches_the_users_folders_first_unless_they_are_a_vendors) {
  const workspace work;
  work.write("mine/lanewise/core/target.hpp", "#include_next <lanewise/core/target.hpp>\n#define FROM_MINE\n");
  work.write("mine/mma.h", "#define OWN_MMA\n");
  work.write("cuda/cuda_runtime.h", "#error CUDA's\n");
  work.write("rocm/hip/hip_runtime.h", "#error ROCm's\n");
  work.write("rocm/extra.h", "");
  work.write("a.hip", R"(#include <cuda_runtime.h>
#include <hip/hip_runtime.h>
#include <lanewise/core/target.hpp>
#include <extra.h>
#include <mma.h>
#if defined(FROM_MINE) && defined(OWN_MMA)
overridden
#endif
)");
  const outcome result = work.shell("lanewise-hipcc -E -I cuda -I rocm -Imine a.hip | grep -x overridden");
  EXPECT_EQ(result.output, "overridden\n") << result;
  EXPECT_EQ(result.errors, "");
}

TEST(hipcc, builds_cuda_for_sm_90_and_fails_by_name_on_what_it_lacks) {
  const workspace work;
  const outcome built =
      work.shell("lanewise-hipcc -Wall -Wextra -Werror " + shell_text({LANEWISE_TEST_PROGRAMS "/sum.cu"}));
  ASSERT_EQ(built.code, 0) << built;
  const outcome result = work.shell("./a.out");
  EXPECT_EQ(result.code, 66);
  EXPECT_EQ(result.output, "lanewise simulator (sm_90): 2016\n");
  EXPECT_THAT(result.errors,
              AllOf(HasSubstr("sum.cu:27: error: bad-launch: mov.u32 in use_assembly"), HasSubstr("the name %pm0"),
                    HasSubstr("in use_matrix_cores"), HasSubstr("support this form of matrix instruction")));
}

TEST(hipcc, gives_a_source_the_standard_headers_that_rocm_does_and_warns_once) {
  const workspace work;
  work.write("a.hip", R"(#warning once
int main() { return std::make_unique<std::thread>()->joinable() ? 0 : int(std::to_string(100).size()); })");
  const outcome result = work.shell("lanewise-hipcc a.hip 2>messages && grep -c 'warning:\\|error' messages; ./a.out");
  EXPECT_EQ(result.code, 3) << result;
  EXPECT_EQ(result.output, "1\n");
}

TEST(hipcc, checks_kernels_in_static_and_shared_libraries) {
  const workspace work;
  work.write("race.hip", read_file(LANEWISE_TEST_PROGRAMS "/library.hip"));
  work.write("main.c", "void start(void);\nint main(void) { start(); }\n");
  work.write("librace.a", "left by an earlier build");
  const outcome built = work.shell(R"(set -e
    lanewise-hipcc --emit-static-lib -fPIC race.hip -lm -o librace.a
    lanewise-hipcc librace.a main.c -o static
    lanewise-hipcc -shared -Wl,--whole-archive librace.a -Wl,--no-whole-archive -o librace.so
    lanewise-hipcc main.c -Wl,--start-group ./librace.so -Wl,--end-group -o shared)");
  ASSERT_EQ(built.code, 0) << built;
  // The second has two copies of the simulator, one of them idle, and AddressSanitizer objects if it checks both.
  for (const char* program : {"./static", "ASAN_OPTIONS=detect_odr_violation=0 ./shared"}) {
    const outcome result = work.shell(program);
    EXPECT_EQ(result.code, 66) << program;
    EXPECT_THAT(result.errors, testing::StartsWith("race.hip:5: error: shared-race: word in race, block 0")) << program;
  }
}

TEST(hipcc, gives_a_cuda_program_the_version_of_its_headers) {
  const workspace work;
  work.write("a.cu", R"(#include <cstdio>
int main() {
  int runtime = 0, driver = 0;
  if (cudaRuntimeGetVersion(&runtime) != cudaSuccess || cudaDriverGetVersion(&driver) != cudaSuccess) return 1;
  std::printf("%d %d %d %d\n", CUDART_VERSION, runtime, driver, cudaDriverGetVersion(nullptr) == cudaErrorInvalidValue);
})");
  const outcome result = work.shell("lanewise-hipcc a.cu && ./a.out");
  EXPECT_EQ(result.output, "12000 12000 12000 1\n") << result;
}

TEST(hipcc, tells_cuda_from_hip_in_a_cu_file) {
  const workspace work;
  work.write("bare.cu", "#ifndef __CUDACC__\n#error\n#endif\n");
  work.write("cuda.cu", "#include <cuda_runtime.h>\n");
  work.write("hip.cu", "#include \"ported.h\"\n");
  work.write("ported.h", "#include <hip/hip_runtime.h>\n");
  const outcome result = work.shell(
      "for f in bare.cu cuda.cu hip.cu '--offload-arch=gfx942 cuda.cu'; do lanewise-hipcc --print-target $f; done");
  EXPECT_EQ(result.output, "sm_90\nsm_90\ngfx90a\ngfx942\n");
  EXPECT_EQ(result.errors, "");
}

TEST(hipcc, takes_any_gpu_for_the_nearest_that_it_models) {
  const workspace work;
  work.write("bare.cu", "");
  work.write("flags", "-I\"my folder\" '-arch'\r\nsm_86\r\n");
  const outcome result = work.shell(R"(for f in bare.cu -arch=sm_70 '--options-file flags' -arch=native -arch=sm_120a \
    '-gencode arch=compute_80,code=sm_80' --offload-arch=gfx950:xnack- --offload-arch=gfx1150
    do lanewise-hipcc --print-target $f a.hip; done)");
  EXPECT_EQ(result.output, "gfx90a\nsm_80\nsm_89\nsm_90\nsm_90\nsm_80\ngfx950\ngfx1151\n") << result;
}

TEST(hipcc, builds_for_the_first_target_named) {
  const workspace work;
  work.write("a.hip", print_target);
  EXPECT_EQ(work.shell("lanewise-hipcc a.hip && ./a.out").output, "64 64\n");
  EXPECT_EQ(work.shell("lanewise-hipcc --offload-arch=gfx1102 --offload-arch=gfx90a a.hip && ./a.out").output,
            "RDNA 3 32 32\n");
}

TEST(hipcc, stops_after_preprocessing) {
  const workspace work;
  work.write("a.txt", "int width = __AMDGCN_WAVEFRONT_SIZE;\n");
  EXPECT_THAT(work.shell("lanewise-hipcc -E -x hip a.txt").output, HasSubstr("int width = 64;"));
  EXPECT_THAT(work.shell("lanewise-hipcc -MM -x hip a.txt").output,
              AllOf(testing::StartsWith("a.o: a.txt"), Not(HasSubstr("width"))));
}

TEST(hipcc, reports_a_broken_launch_at_its_line) {
  const workspace work;
  work.write("a.hip", "int main() {\n  k<<<1, 1>>();\n}\n");
  const outcome result = work.shell("lanewise-hipcc a.hip");
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.errors, testing::ContainsRegex("a.hip:2:[0-9]+: error: "));
}

TEST(hipcc, refuses_what_it_cannot_do) {
  const workspace work;
  work.write("a.hip", "int main() {}\n");
  for (const auto& [script, message] : {
           std::pair{"lanewise-hipcc", "no input files"},
           {"lanewise-hipcc a.hip -o", "-o needs a value"},
           {"lanewise-hipcc a.hip -o ./a.hip", "-o would overwrite the input a.hip"},
           {"lanewise-hipcc -c a.hip a.hip -o a.o", "-o names one file"},
           {"lanewise-hipcc --offload-arch=voodoo a.hip", "unknown GPU architecture 'voodoo'"},
           {"lanewise-hipcc --offload-arch=gfx1030 -mwavefrontsize64 a.hip", "-mwavefrontsize64 is not modelled"},
           {"lanewise-hipcc --genco a.hip", "--genco is not supported"},
           {"lanewise-hipcc -c --cuda-host-only a.hip", "--cuda-host-only is not supported"},
           {"lanewise-hipcc -fsanitize=thread a.hip", "-fsanitize=thread is not supported"},
           {"lanewise-hipcc @absent", "cannot read absent"},
           {"LANEWISE_CLANG=./absent lanewise-hipcc a.hip", "cannot start ./absent"},
       }) {
    const outcome result = work.shell(script);
    EXPECT_EQ(result.code, 125) << script;
    EXPECT_THAT(result.errors, HasSubstr(std::string("lanewise-hipcc: ") + message));
  }
}

}  // namespace
}  // namespace lanewise::tools
