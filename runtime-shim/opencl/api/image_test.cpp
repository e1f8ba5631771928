#include <array>

#include "runtime-shim/opencl/testing.h"

namespace kernport::opencl {
namespace {

using Triple = std::array<size_t, 3>;

constexpr cl_image_format kInts = {CL_R, CL_SIGNED_INT32};

class DriverImage : public DriverTest {
 protected:
  cl_mem image(const cl_image_desc& description, Ints pixels, cl_image_format format = kInts) {
    return make(clReleaseMemObject, clCreateImage, context, CL_MEM_COPY_HOST_PTR, &format, &description, pixels.data());
  }
  Ints pixels_of(cl_mem image, Triple region) const {
    Ints pixels(region[0] * region[1] * region[2]);
    ok(clEnqueueReadImage(queue, image, CL_TRUE, Triple{}.data(), region.data(), 0, 0, pixels.data(), 0, nullptr,
                          nullptr));
    return pixels;
  }
};

TEST_F(DriverImage, DropsTheHostsPadding) {
  cl_mem volume = image({CL_MEM_OBJECT_IMAGE3D, 2, 2, 2, 0, 12, 36}, ramp(18));
  EXPECT_EQ(pixels_of(volume, {2, 2, 2}), (Ints{0, 1, 3, 4, 9, 10, 12, 13}));
}

TEST_F(DriverImage, CopiesLayersToRows) {
  cl_mem layers = image({CL_MEM_OBJECT_IMAGE1D_ARRAY, 3, 0, 0, 3}, ramp(9));
  cl_mem plane = image({CL_MEM_OBJECT_IMAGE2D, 2, 2}, Ints(4));
  ok(clEnqueueCopyImage(queue, layers, plane, Triple{1, 1, 0}.data(), Triple{}.data(), Triple{2, 2, 1}.data(), 0,
                        nullptr, nullptr));
  EXPECT_EQ(pixels_of(plane, {2, 2, 1}), (Ints{4, 5, 7, 8}));
}

TEST_F(DriverImage, FillsInItsOwnFormat) {
  cl_mem plane = image({CL_MEM_OBJECT_IMAGE2D, 2, 1}, Ints(2), {CL_BGRA, CL_UNORM_INT8});
  const std::array color = {1.0F, 0.2F, 0.0F, 0.4F};
  ok(clEnqueueFillImage(queue, plane, color.data(), Triple{1, 0, 0}.data(), Triple{1, 1, 1}.data(), 0, nullptr,
                        nullptr));
  EXPECT_EQ(pixels_of(plane, {2, 1, 1}), (Ints{0, 0x66FF3300}));
}

TEST_F(DriverImage, ReachesAKernelWithItsSampler) {
  cl_kernel kernel = kernel_of(R"(
      kernel void k(global int* out, read_only image2d_t in, sampler_t sampler) {
        out[get_global_id(0)] = read_imagei(in, sampler, (int2)(get_global_id(0), 1)).x;
      })");
  cl_mem out = buffer(Ints(3));
  set_arguments(
      kernel, out, image({CL_MEM_OBJECT_IMAGE2D, 2, 2}, ramp(4)),
      make(clReleaseSampler, clCreateSampler, context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST));
  ok(launch(kernel, 3));
  EXPECT_EQ(read(out), (Ints{2, 3, 3}));
  cl_mem line = image({CL_MEM_OBJECT_IMAGE1D, 2}, ramp(2));
  EXPECT_EQ(clSetKernelArg(kernel, 1, sizeof(cl_mem), &line), CL_INVALID_ARG_VALUE);
}

TEST_F(DriverImage, RefusesWhatLiesOutside) {
  const auto error = [&](const cl_image_desc& description) {
    return error_of(clCreateImage, context, 0, &kInts, &description, nullptr);
  };
  EXPECT_EQ(error({CL_MEM_OBJECT_IMAGE2D, size_t{1} << 32, 1}), CL_INVALID_IMAGE_SIZE);
  cl_image_desc too_wide = {CL_MEM_OBJECT_IMAGE1D_BUFFER, 3};
  too_wide.buffer = buffer(Ints(2));
  EXPECT_EQ(error(too_wide), CL_INVALID_IMAGE_DESCRIPTOR);
  Ints pixels(6);
  EXPECT_EQ(clEnqueueReadImage(queue, image({CL_MEM_OBJECT_IMAGE2D, 2, 2}, ramp(4)), CL_TRUE, Triple{}.data(),
                               Triple{2, 3, 1}.data(), 0, 0, pixels.data(), 0, nullptr, nullptr),
            CL_INVALID_VALUE);
}

}  // namespace
}  // namespace kernport::opencl
