// The compiler that the OpenCL driver starts: one request on standard input, one sealed reply on standard output.
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "runtime-shim/opencl/compiler/digest.h"
#include "runtime-shim/opencl/compiler/file.h"
#include "translator/tools/compile/jobs.h"

namespace {

/// Generated kernels can have expressions that are thousands of terms deep.
void enlarge_stack() {
  rlimit limit = {};
  getrlimit(RLIMIT_STACK, &limit);
  limit.rlim_cur = std::clamp<rlim_t>(rlim_t{120} << 20, limit.rlim_cur, limit.rlim_max);
  setrlimit(RLIMIT_STACK, &limit);
}

}  // namespace

int main(int argc, char** argv) {
  using namespace kernport::opencl;
  const std::string job = argc == 2 ? argv[1] : "";
  const File input(STDIN_FILENO);
  const File output(STDOUT_FILENO);
  const std::optional<std::string> request = input.read();
  if ((job != "build" && job != "code" && job != "hsa") || !request) {
    std::fputs("Only Kernport's OpenCL driver runs this program.\n", stderr);
    return 2;
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // nobody else wants the result
  enlarge_stack();
  const std::string reply = job == "build" ? encode(build(decode<BuildRequest>(*request)))
                            : job == "hsa" ? encode(generate_code(decode<HsaRequest>(*request)))
                                           : encode(generate_code(decode<CodeRequest>(*request)));
  // The driver is waiting, and LLVM's destructors would only delay it.
  std::_Exit(output.write(seal(reply)) ? 0 : 1);
}
