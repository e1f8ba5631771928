#include "harness/running/provenance.h"

#include <gtest/gtest.h>

namespace kernport::harness {
namespace {

TEST(Provenance, AbsolutePathsLoseTheirFolders) {
  EXPECT_EQ(without_paths("/home/me/k.cl:3:1: error: in '/tmp/x/y.h'"), "k.cl:3:1: error: in 'y.h'");
  EXPECT_EQ(without_paths("a / b /c /* d */ // e/f suites/g"), "a / b /c /* d */ // e/f suites/g");
}

}  // namespace
}  // namespace kernport::harness
