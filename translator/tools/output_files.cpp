#include "translator/tools/output_files.h"

#include <clang/Format/Format.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

#include <deque>
#include <stdexcept>

namespace kernport {
namespace {

namespace fs = std::filesystem;

void check(llvm::Error error, const fs::path& path) {
  if (error) throw std::runtime_error("cannot write '" + path.string() + "': " + llvm::toString(std::move(error)));
}

}  // namespace

std::string read_file(const fs::path& path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path.string());
  if (!buffer) throw std::runtime_error("cannot read '" + path.string() + "': " + buffer.getError().message());
  return (*buffer)->getBuffer().str();
}

void write_all(const std::vector<OutputFile>& files) {
  std::deque<llvm::sys::fs::TempFile> drafts;
  const llvm::scope_exit discard([&] {
    for (llvm::sys::fs::TempFile& draft : drafts) llvm::consumeError(draft.discard());
  });
  for (const OutputFile& file : files) {
    if (fs::exists(file.path) && !fs::is_regular_file(file.path))
      check(llvm::createStringError("it is not a regular file"), file.path);
    auto draft = llvm::sys::fs::TempFile::create(fs::weakly_canonical(file.path).string() + ".%%%%%%");
    check(draft.takeError(), file.path);
    llvm::raw_fd_ostream stream(drafts.emplace_back(std::move(*draft)).FD, false);
    stream << file.text;
    stream.flush();
    const std::error_code error = stream.error();
    stream.clear_error();
    check(llvm::errorCodeToError(error), file.path);
  }
  for (const OutputFile& file : files) {
    llvm::sys::fs::TempFile draft = std::move(drafts.front());
    drafts.pop_front();
    check(draft.keep(fs::weakly_canonical(file.path).string()), file.path);
  }
}

std::string format_cpp(const std::string& code) {
  clang::format::FormatStyle style = clang::format::getGoogleStyle(clang::format::FormatStyle::LK_Cpp);
  style.ColumnLimit = 120;
  style.DerivePointerAlignment = false;
  style.ReflowComments = clang::format::FormatStyle::RCS_Never;
  const auto changes = clang::format::reformat(style, code, {clang::tooling::Range(0, code.size())});
  return llvm::cantFail(clang::tooling::applyAllReplacements(code, changes));
}

}  // namespace kernport
