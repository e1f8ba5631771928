// The built-ins from source to result, through the driver.
#include <array>

#include "runtime-shim/opencl/testing.h"

namespace kernport::opencl {
namespace {

using testing::Each;
using testing::HasSubstr;

const std::string kOptions = "-cl-std=CL3.0 -I \"" KERNPORT_TEST_SOURCE_DIR "/translator/builtins/test_kernels\"";

class Builtins : public DriverTest, public testing::WithParamInterface<std::string> {};

TEST_P(Builtins, FailOnNoLine) {
  const std::string source = "#include \"" + GetParam() + ".cl\"";
  for (const char* lowering : {"serial", "simd"}) {
    setenv("KERNPORT_LOWERING", lowering, 1);
    EXPECT_THAT(run(kernel_of(source.c_str(), kOptions), 96, 48), Each(0)) << lowering;
  }
}

INSTANTIATE_TEST_SUITE_P(Kernels, Builtins,
                         testing::Values("atomic", "generic", "integer", "math", "memory", "sub_group", "work_group"),
                         [](const auto& test) { return test.param; });

TEST_F(Builtins, ReportTheLineOfAFailedCheck) {
  const char* source = "#include \"expect.cl\"\nkernel void k(global int* failed) { EXPECT(isnan((float)ZERO)); }";
  EXPECT_THAT(run(kernel_of(source, kOptions), 4), Each(2));
}

TEST_F(Builtins, SampleAndWriteImages) {
  const auto image = [&](cl_image_format format, cl_image_desc shape, void* pixels) {
    return make(clReleaseMemObject, clCreateImage, context, CL_MEM_COPY_HOST_PTR, &format, &shape, pixels);
  };
  std::array<float, 4> grey{0, 1, 2, 3};
  std::array<cl_uchar, 8> colours{};
  cl_mem in = image({CL_R, CL_FLOAT}, {CL_MEM_OBJECT_IMAGE2D, 2, 2}, grey.data());
  cl_mem out = image({CL_BGRA, CL_UNORM_INT8}, {CL_MEM_OBJECT_IMAGE1D_ARRAY, 1, 0, 0, 2}, colours.data());
  cl_mem failed = buffer({0});
  cl_kernel kernel = kernel_of(R"(#include "expect.cl"
    constant sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
    constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
    constant sampler_t repeat = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
    constant sampler_t mirror = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST;
    kernel void k(global int* failed, read_only image2d_t in, write_only image1d_array_t out) {
      EXPECT_ALL(read_imagef(in, (int2)(1, 1)), (float4)(3, 0, 0, 1));
      EXPECT_ALL(read_imagef(in, border, (int2)(-1, 1)), (float4)(0, 0, 0, 1));
      EXPECT(read_imagef(in, edge, (float2)(0.75f, 9)).x == 2.25f);
      EXPECT(read_imagef(in, repeat, (float2)(2, 0.25f)).x == 0.5f);
      EXPECT(read_imagef(in, mirror, (float2)(1.25f, -0.25f)).x == 1);
      EXPECT_ALL(get_image_dim(in), (int2)2);
      EXPECT(get_image_array_size(out) == 2 && get_image_channel_order(out) == CLK_BGRA);
      write_imagef(out, (int2)(0, 1), (float4)(2, 0.5f, -1, 0.2f));
    })",
                               kOptions);
  set_arguments(kernel, failed, in, out);
  ok(launch(kernel, 1));
  EXPECT_THAT(read(failed), Each(0));
  const size_t origin[] = {0, 0, 0};
  const size_t region[] = {1, 2, 1};
  ok(clEnqueueReadImage(queue, out, CL_TRUE, origin, region, 0, 0, colours.data(), 0, nullptr, nullptr));
  EXPECT_THAT(colours, testing::ElementsAre(0, 0, 0, 0, 0, 128, 255, 51));
}

TEST_F(Builtins, PrintVectorsAndText) {
  cl_kernel kernel = kernel_of(R"(
    constant char format[] = "%-4s|%c|%5.1f|%#v2hhx|%v3hlg|%lu|%d|100%%\n";
    kernel void k(global int* result) {
      *result = printf(format, "é", 'x', 2.25f, (char2)(-1, 16), (float3)(1, 2.5f, 3), ULONG_MAX, get_global_size(0));
    })");
  testing::internal::CaptureStdout();
  const Ints result = run(kernel, 1);
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "é  |x|  2.2|0xff,0x10|1,2.5,3|18446744073709551615|1|100%\n");
  EXPECT_THAT(result, Each(0));
}

TEST_F(Builtins, RefuseABadFormatWithItsPlace) {
  const std::pair<std::string, std::string> cases[] = {
      {R"("%d %5d", 1)", "has no argument for '%5d'"},
      {R"("%n", out)", "has the invalid conversion '%n'"},
      {R"("50%")", "has the invalid conversion '%'"},
      {R"("%s", 1)", "has an argument of type int for '%s'"},
      {R"("%v4hlf", (float2)1)", "has an argument of type float2 for '%v4hlf'"},
      {"text", "needs a format that is known at compile time"},
  };
  for (const auto& [arguments, reason] : cases) {
    const std::string source = "kernel void k(global int* out, constant char* text) {\nprintf(" + arguments + "); }";
    EXPECT_THAT(
        [&] { kernel_of(source.c_str(), "-w"); },
        testing::ThrowsMessage<std::runtime_error>(HasSubstr(":2:1: error: built-in function 'printf' " + reason)));
  }
}

}  // namespace
}  // namespace kernport::opencl
