#include "translator/tools/run_translator.h"

#include <llvm/Support/thread.h>

#include <iostream>

#include "translator/ir/diagnostics.h"

namespace kernport {

int run_translator(const char* program_name, const std::function<int()>& body) {
  // Passes recurse over expressions and statements, which machine-written kernels nest deeply.
  constexpr unsigned kStackBytes = 1U << 30;
  int status = 1;
  llvm::thread(std::optional(kStackBytes), [&] {
    try {
      status = body();
    } catch (const SourceError& error) {
      std::cerr << error.what() << '\n';
    } catch (const std::exception& error) {
      std::cerr << program_name << ": error: " << error.what() << '\n';
    }
  }).join();
  return status;
}

}  // namespace kernport
