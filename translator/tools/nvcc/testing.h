// For tests that run the CUDA tools as their users do.
#pragma once

#include <gmock/gmock.h>

#include "harness/support/process.h"

namespace kernport {

class CudaToolTest : public testing::Test {
 protected:
  void write(const std::string& name, const std::string& text) const { harness::write_file(folder_ / name, text); }
  std::string read(const std::string& name) const { return harness::read_file(folder_ / name); }
  bool exists(const std::string& name) const { return std::filesystem::exists(folder_ / name); }

  /// Runs a shell command with Kernport's programs on the path. Returns what it printed, then any failure.
  std::string shell(const std::string& command) const {
    harness::Process process({{"sh", "-ec", "exec 2>&1; " + command},
                              {{"PATH", KERNPORT_TEST_BUILD_DIR "/bin:/usr/bin:/bin"},
                               {"BUILD", KERNPORT_TEST_BUILD_DIR},
                               {"SUITE", KERNPORT_TEST_SOURCE_DIR "/suites/cuda"},
                               {"KERNPORT_DEVICE", ""},
                               {"OCL_ICD_VENDORS", ""}},
                              folder_});
    const harness::Exit exit = process.wait(harness::Seconds(550)).value();
    return process.output() + (exit.succeeded() ? "" : "[failed]");
  }

  /// Two files whose device code calls, and names variables, across them. Each has its own static kernel `step`.
  void write_linked_units() const {
    write("src/main.cu", R"(#include <stdio.h>
extern __device__ int offset;
__device__ int shifted(const int* value);
void step_in_library(int* value);
static __global__ void step(int* value) { *value = shifted(value) * 10; }
int main() {
  int *value, three = 3;
  cudaMallocManaged(&value, sizeof(int));
  *value = 1;
  cudaMemcpyToSymbol(offset, &three, sizeof three);
  step<<<1, 1>>>(value);
  step_in_library(value);
  cudaDeviceSynchronize();
  printf("%d %s\n", *value, cudaGetErrorName(cudaGetLastError()));
})");
    write("src/library.cu", R"(__device__ int offset;
__device__ int shifted(const int* value) { return *value + offset; }
static __global__ void step(int* value) { *value += 2; }
void step_in_library(int* value) { step<<<1, 1>>>(value); }
)");
  }

  harness::TemporaryFolder temporary_;
  harness::Path folder_ = temporary_.path() / "my projét";
};

}  // namespace kernport
