#include "runtime-shim/opencl/cpu/threads.h"

#include <omp.h>

#include <algorithm>
#include <cfenv>
#include <cstdlib>
#include <cstring>

#include "kernport/launch.h"

namespace kernport::opencl {
namespace {

/// Gives the calling thread, and so its team, the driver's settings for a while.
class ThreadSettings {
 public:
  ThreadSettings() {
    // A program built with -ffast-math flushes denormals, and any program may change the rounding.
    std::fegetenv(&floating_point_);
    std::fesetenv(FE_DFL_ENV);
    // By default idle threads spin for 200 ms, or not at all once a second thread has had a team.
    static const bool is_chosen = std::getenv("KMP_BLOCKTIME") != nullptr;
    kmp_set_blocktime(is_chosen ? block_time_ : 1);
  }
  ThreadSettings(const ThreadSettings&) = delete;
  ThreadSettings& operator=(const ThreadSettings&) = delete;
  ~ThreadSettings() {
    kmp_set_blocktime(block_time_);
    std::fesetenv(&floating_point_);
  }

 private:
  std::fenv_t floating_point_;
  int block_time_ = kmp_get_blocktime();
};

}  // namespace

unsigned start_openmp() {
  // Otherwise the runtime aborts the process on meeting a second copy of itself, such as the one in Intel's MKL.
  setenv("KMP_DUPLICATE_LIB_OK", "TRUE", 0);
  return omp_get_max_threads();
}

bool run_in_parallel(const KernelCode& code, const Launch& launch) {
  const ThreadSettings settings;
  return run_tasks(code, launch);
}

void copy_in_parallel(char* target, const char* source, size_t bytes) {
  const ThreadSettings settings;
#pragma omp parallel
  {
    const size_t share = (bytes / omp_get_num_threads() | 4095) + 1;
    const size_t start = std::min(bytes, share * omp_get_thread_num());
    std::memcpy(target + start, source + start, std::min(share, bytes - start));
  }
}

}  // namespace kernport::opencl
