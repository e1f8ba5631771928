#include "translator/tools/nvcc/toolchain.h"

#include <llvm/Support/Program.h>
#include <llvm/Support/raw_ostream.h>

namespace kernport::nvcc {

std::filesystem::path installation() {
  const std::filesystem::path above = harness::install_prefix();
  return above.filename() == "libexec" ? above.parent_path() : above;
}

std::string cuda_header_folder() { return installation() / "include/cuda"; }

CudaUnit cuda_unit(const std::string& path, const Options& options) {
  CudaUnit unit{path, options.preprocessor, cuda_header_folder()};
  if (!options.standard.empty()) unit.options.push_back(options.standard);
  return unit;
}

void Toolchain::run(const Words& command) const {
  if (options.is_verbose || options.is_dry_run) {
    llvm::errs() << "#$";
    for (const std::string& word : command) llvm::sys::printArg(llvm::errs() << ' ', word, false);
    llvm::errs() << '\n';
  }
  if (options.is_dry_run) return;
  const llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName(command[0]);
  if (!program) throw std::runtime_error("cannot find '" + command[0] + "'");
  std::string reason;
  const int status = llvm::sys::ExecuteAndWait(*program, std::vector<llvm::StringRef>(command.begin(), command.end()),
                                               std::nullopt, {}, 0, 0, &reason);
  if (status < 0) throw std::runtime_error(command[0] + ": " + reason);
  if (status != 0) throw ToolFailure(status);
}

std::string Toolchain::temporary(const std::string& name) {
  return folder_.path() / (std::to_string(count_++) + "-" + name);
}

}  // namespace kernport::nvcc
