#include "translator/tools/nvcc/options.h"
#include "translator/tools/nvcc/testing.h"

namespace kernport::nvcc {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

TEST(NvccOptions, TakeTheirValuesInEveryForm) {
  const Options options = parse_options({"-Ia,b",
                                         "--include-path=c",
                                         "-DX=1,2",
                                         "-D",
                                         "Y",
                                         "-std",
                                         "c++17",
                                         "-O3",
                                         "-gencode",
                                         "arch=compute_80,code=sm_80",
                                         "-arch=sm_60",
                                         "-Xcompiler",
                                         "-Wall,-fopenmp -DZ",
                                         "-lcudart",
                                         "-lm",
                                         "-lineinfo",
                                         "-rdc=true",
                                         "-Werror",
                                         "all-warnings",
                                         "-x",
                                         "cu",
                                         "a.cpp",
                                         "-oout"});
  EXPECT_THAT(options.preprocessor, ElementsAre("-I", "a", "-I", "b", "-I", "c", "-D", "X=1,2", "-D", "Y", "-D", "Z"));
  EXPECT_THAT(options.compiler, ElementsAre("-O3", "-Wall", "-fopenmp"));
  EXPECT_THAT(options.linker, ElementsAre("-lm"));
  EXPECT_THAT(options.inputs, ElementsAre("a.cpp"));
  EXPECT_EQ(options.standard + options.output, "-std=c++17out");
  EXPECT_TRUE(options.is_relocatable && options.line_directives);
  EXPECT_EQ(options.language_of("a.cpp"), Language::Cuda);
  EXPECT_EQ(options.language_of("a.o"), Language::Object);
}

using Nvcc = CudaToolTest;

TEST_F(Nvcc, BuildsFromFilesOfEveryKindAndRunsOnTheDeviceThatIsNamed) {
  write("include/fill.cuh", "\xEF\xBB\xBFtemplate <class T> __global__ void fill(T* out) { *out = VALUE; }\r\n");
  write("kernel.cu", "#include \"fill.cuh\"\r\nvoid start(int* out) { fill<<<1, 1>>>(out); }\r\n");
  write("memory.c", "#include <cuda_runtime.h>\nint* room(void) { void* new = 0; cudaMalloc(&new, 4); return new; }\n");
  write("main.cpp", R"(#include <cuda_runtime.h>
#include <stdio.h>
extern "C" int* room();
void start(int*);
int main() {
  int value = 0, *out = room();
  start(out);
  cudaError_t status = cudaMemcpy(&value, out, 4, cudaMemcpyDeviceToHost);
  printf("%d %s\n", value, cudaGetErrorName(status));
})");
  ASSERT_EQ(shell("kernport-nvcc -c -MMD -arch=sm_80 -I include -DVALUE=42 kernel.cu; kernport-nvcc kernel.o main.cpp "
                  "memory.c -lcudart; ./a.out"),
            "42 cudaSuccess\n");
  EXPECT_THAT(read("kernel.d"), AllOf(HasSubstr("kernel.o:"), HasSubstr("include/fill.cuh")));
  EXPECT_THAT(shell("kernport-nvcc -M -Iinclude kernel.cu"),
              AllOf(HasSubstr("kernel.o:"), HasSubstr("include/fill.cuh")));
  EXPECT_EQ(shell("KERNPORT_DEVICE=pocl ./a.out"), "42 cudaSuccess\n");
  EXPECT_THAT(shell("KERNPORT_DEVICE=absent ./a.out"),
              AllOf(HasSubstr("KERNPORT_DEVICE='absent'"), EndsWith("0 cudaErrorNoDevice\n")));
}

TEST_F(Nvcc, LinksDeviceCodeAcrossFiles) {
  write_linked_units();
  EXPECT_THAT(shell("kernport-nvcc -c src/main.cu"),
              AllOf(HasSubstr("main.cu:"), HasSubstr("-rdc=true"), EndsWith("[failed]")));
  ASSERT_EQ(shell("kernport-nvcc -dc src/main.cu; kernport-nvcc -lib -rdc=true src/library.cu -o libstep.a; "
                  "kernport-nvcc main.o -L. -lstep; ./a.out"),
            "42 cudaSuccess\n");
  EXPECT_EQ(shell("kernport-nvcc -dlink main.o libstep.a -o link.o; kernport-nvcc main.o link.o libstep.a -run"),
            "42 cudaSuccess\n");
  EXPECT_THAT(shell("sed -i 's/+= 2/+= 3/' src/library.cu; kernport-nvcc main.o libstep.a"),
              HasSubstr("library.cu', which has changed"));
}

TEST_F(Nvcc, SaysWhatIsWrongAndWritesNothing) {
  write("a.cu", "__global__ void k() {\n  asm(\"exit;\");\n}\n");
  EXPECT_THAT(shell("kernport-nvcc -c a.cu"), AllOf(HasSubstr("a.cu:2:"), HasSubstr("PTX"), EndsWith("[failed]")));
  EXPECT_FALSE(exists("a.o"));
  EXPECT_THAT(shell("kernport-nvcc a.cu -o ./a.cu"), HasSubstr("would replace the input"));
  EXPECT_THAT(shell("kernport-nvcc b.cu"), HasSubstr("there is no file 'b.cu'"));
  EXPECT_THAT(shell("kernport-nvcc a.cu -o"), HasSubstr("'-o' needs a value"));
}

}  // namespace
}  // namespace kernport::nvcc
