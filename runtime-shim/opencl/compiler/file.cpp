#include "runtime-shim/opencl/compiler/file.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <system_error>

namespace kernport::opencl {
namespace {

/// The application's preloaded and private libraries, such as another LLVM, are not for the compiler.
std::vector<char*> child_environment() {
  std::vector<char*> kept;
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (!text.starts_with("LD_PRELOAD=") && !text.starts_with("LD_LIBRARY_PATH=")) kept.push_back(*entry);
  }
  kept.push_back(nullptr);
  return kept;
}

}  // namespace

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

File File::in_memory(std::string_view content) {
  // Kept clear of the standard descriptors, which a daemon may have closed.
  const File low(memfd_create("kernport", MFD_CLOEXEC));
  File file(low.descriptor_ < 0 ? -1 : fcntl(low.descriptor_, F_DUPFD_CLOEXEC, 3));
  if (file.descriptor_ < 0 || !file.write(content)) {
    throw std::system_error(errno, std::generic_category(), "cannot make a file in memory");
  }
  return file;
}

std::optional<std::string> File::read() const {
  std::string content;
  std::array<char, 16384> block;
  while (true) {
    const ssize_t count = TEMP_FAILURE_RETRY(pread(descriptor_, block.data(), block.size(), content.size()));
    if (count < 0) return std::nullopt;
    if (count == 0) return content;
    content.append(block.data(), count);
  }
}

bool File::write(std::string_view content) const {
  for (size_t done = 0; done < content.size();) {
    const ssize_t count = TEMP_FAILURE_RETRY(pwrite(descriptor_, content.data() + done, content.size() - done, done));
    if (count <= 0) return false;
    done += count;
  }
  return true;
}

std::optional<std::string> read_file(const std::string& path) {
  return File(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)).read();
}

ProcessResult run_process(const std::vector<std::string>& arguments, std::string_view input) {
  // Files, where pipes could fill up or raise SIGPIPE in the application.
  const std::array<File, 3> streams = {File::in_memory(input), File::in_memory(), File::in_memory()};
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments) words.push_back(const_cast<char*>(argument.c_str()));
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, streams[i].descriptor(), i);
  pid_t child = 0;
  const int error = posix_spawn(&child, words[0], &actions, nullptr, words.data(), child_environment().data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + arguments[0]);

  // An application that ignores SIGCHLD, or reaps children itself, leaves no status: only the output tells.
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  ProcessResult result{streams[1].read().value_or(""), streams[2].read().value_or("")};
  if (WIFSIGNALED(status)) result.errors += arguments[0] + ": " + strsignal(WTERMSIG(status)) + "\n";
  return result;
}

}  // namespace kernport::opencl
