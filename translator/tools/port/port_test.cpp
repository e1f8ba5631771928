#include "translator/tools/nvcc/testing.h"

namespace kernport::port {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

using Port = CudaToolTest;

constexpr const char* kBuild =
    "cmake -S out -B built -G Ninja -DCMAKE_CXX_COMPILER=g++ -DCMAKE_BUILD_TYPE=Debug >log; ninja -C built >log || cat "
    "log; ";

TEST_F(Port, ATreeBuildsWithGccAndOpenclAloneAndTheInputIsUnchanged) {
  write("in/data/input.txt", "kept");
  const std::string names = "launch_macros lambdas overloads symbols managed_list";
  ASSERT_EQ(shell("mkdir in/include; cp \"$SUITE/check.h\" in/include; for name in " + names +
                  "; do cp \"$SUITE/$name.cu\" in; done; "
                  "cp -r in before; kernport port in -o out; diff -r in before"),
            "");
  EXPECT_EQ(read("out/data/input.txt"), "kept");
  EXPECT_THAT(read("out/launch_macros.cpp"),
              HasSubstr("#define RUN(name, ...) KERNPORT_LAUNCH(1, 1) name##Kernel(__VA_ARGS__)"));
  EXPECT_THAT(read("out/symbols.cpp"),
              AllOf(HasSubstr("void smooth() { kernport::cuda::launch(smooth); }"), Not(HasSubstr("threadIdx"))));
  EXPECT_THAT(read("out/symbols.cl"), HasSubstr("smooth("));
  EXPECT_EQ(shell(kBuild + ("for name in " + names) + "; do kernport exec -- built/$name; done"),
            "passed\npassed\npassed\npassed\npassed\n");
}

TEST_F(Port, ADatabaseWithLinkedDeviceCodeBecomesOpenmp) {
  write_linked_units();
  write("compile_commands.json", R"([
    {"directory": "src", "file": "main.cu", "command": "nvcc -rdc=true -c main.cu -o main.o"},
    {"directory": "src", "file": "library.cu", "arguments": ["nvcc", "-dc", "-DUNUSED=\"a b;$c\"", "library.cu"]}])");
  EXPECT_EQ(shell(std::string("kernport port compile_commands.json --to openmp -o out; ") + kBuild + "built/src"),
            "42 cudaSuccess\n");
}

TEST_F(Port, NeverReplacesAFileThatDiffers) {
  write("k.cu", "\xEF\xBB\xBF#include \"k.cuh\"\r\nint main() { k<<<1, 1>>>(0); }\r\n");
  write("k.cuh", "__device__ int twice(int x) { return 2 * x; }\r\n__global__ void k(int*) { twice(1); }\r\n");
  ASSERT_EQ(shell("kernport translate k.cu --to opencl -o out; kernport translate k.cu --to opencl -o out"), "");
  EXPECT_EQ(read("out/k.cuh"),
            "__device__ int twice(int x) { __builtin_trap(); /* device code */ }\r\n"
            "__global__ void k(int* unnamed1) { kernport::cuda::launch(k, unnamed1); }\r\n");
  write("out/k.cl", "edited");
  EXPECT_THAT(shell("kernport translate k.cu --to opencl -o out"),
              AllOf(HasSubstr("k.cl' would be replaced"), EndsWith("[failed]")));
  EXPECT_EQ(read("out/k.cl"), "edited");
  EXPECT_THAT(shell("kernport translate k.cu --to opencl -o ."), HasSubstr("k.cuh' would be replaced"));
  EXPECT_FALSE(exists("k.cl"));
}

TEST_F(Port, AssessListsEveryObstacle) {
  write("in/a.cu", "__global__ void k() {\n  asm(\"exit;\");\n}\n");
  write("in/b.cu", "#include <thrust/sort.h>\n");
  write("in/c.cpp", "\n\n#include <cublas_v2.h>\n");
  write("in/fine.cu", "__global__ void fine() {}\n");
  EXPECT_THAT(shell("kernport port in --assess"),
              AllOf(HasSubstr("a.cu:2:"), HasSubstr("b.cu:1:"), HasSubstr("c.cpp:3:"),
                    HasSubstr("Kernels translated: 1."), EndsWith("Not ready to port.\n[failed]")));
  EXPECT_THAT(shell("kernport port in --assess --json"),
              AllOf(HasSubstr("\"ready\": false"), HasSubstr("\"detail\": \"cublas_v2.h\"")));
  EXPECT_THAT(shell("kernport port in/fine.cu --assess"), EndsWith("Ready to port.\n"));
  EXPECT_THAT(shell("kernport port in -o out"),
              AllOf(HasSubstr("a.cu:2:"), HasSubstr("b.cu:1:"), EndsWith("[failed]")));
  EXPECT_FALSE(exists("out"));
}

}  // namespace
}  // namespace kernport::port
