#include "harness/record/signature.h"

#include <gmock/gmock.h>

namespace kernport::harness {
namespace {

std::vector<std::string> describe(std::string_view source) {
  std::vector<std::string> texts;
  for (const Parameter& parameter : Declarations(source).parameters_of("k")) {
    texts.push_back((parameter.is_local ? "local " : "") + parameter.type + (parameter.is_pointer ? "* " : " ") +
                    parameter.name);
  }
  return texts;
}

TEST(Signature, SeesThroughTypedefsAndQualifiers) {
  EXPECT_THAT(describe(R"(
    #pragma OPENCL EXTENSION cl_khr_fp64 : enable
    typedef double real; typedef real value;
    constant int table[] = {1, 2};
    void helper() { printf("}"); }
    __kernel __attribute__((reqd_work_group_size(8, 1, 1)))
    void k(__global const value* restrict a, unsigned long int n, unsigned m, __local float4* tile, image2d_t image) {})"),
              testing::ElementsAre("double* a", "ulong n", "uint m", "local float4* tile", " image"));
}

TEST(Signature, ReadsStructsUnlessTheirLayoutIsInDoubt) {
  constexpr std::string_view kSource = R"(
    struct inner { float x, y; };
    typedef struct { char tag; struct inner corners[2]; } Box;
    typedef struct __attribute__((packed)) { char c; int i; } Packed;
    typedef union { float f; int i; } Either;
    typedef struct { float f; bool flag; } Flagged;
    kernel void k(global Box* boxes, global Packed* packed, global Either* either, global Flagged* flagged) {})";
  EXPECT_THAT(describe(kSource), testing::ElementsAre("Box* boxes", "* packed", "* either", "* flagged"));
  const DataType box = *Declarations(kSource).types().find("Box");
  EXPECT_EQ(box.size, 20);
  EXPECT_EQ(box.fields.back().path, ".corners[1].y");
}

}  // namespace
}  // namespace kernport::harness
