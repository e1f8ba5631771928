// Runs the translated kernel, and checks it against a plain loop.
#include <algorithm>
#include <cstdio>
#include <vector>

#include "smooth.h"

int main() {
  const int count = 1'000'003;
  std::vector<float> samples(count);
  std::vector<float> means(count);
  for (int i = 0; i < count; ++i) samples[i] = static_cast<float>(i % 17 * 3);

  if (smooth_kernels::smooth(kernport::range(count), samples, means, count) != kernport::Status::Ok) return 1;

  int right = 0;
  for (int i = 0; i < count; ++i) {
    const float expected = (samples[std::max(i - 1, 0)] + samples[i] + samples[std::min(i + 1, count - 1)]) / 3;
    right += means[i] == expected ? 1 : 0;
  }
  std::printf("means start %g %g %g %g; %d of %d are right\n", means[0], means[1], means[2], means[3], right, count);
  return right == count ? 0 : 1;
}
