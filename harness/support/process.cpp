#include "harness/support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <system_error>
#include <thread>

namespace kernport::harness {
namespace {

volatile std::sig_atomic_t interrupted = 0;

int anonymous_file() {
  std::string name = std::filesystem::temp_directory_path() / "kernport-XXXXXX";
  const int descriptor = mkostemp(name.data(), O_CLOEXEC | O_APPEND);
  if (descriptor >= 0) unlink(name.c_str());
  return descriptor;
}

std::string contents(const Descriptor& file) {
  constexpr off_t kLimit = off_t{64} << 20;
  std::string text(std::clamp<off_t>(lseek(file.get(), 0, SEEK_END), 0, kLimit), '\0');
  text.resize(std::max<ssize_t>(0, pread(file.get(), text.data(), text.size(), 0)));
  return text;
}

std::vector<std::string> environment_with(const Environment& changes) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!changes.contains(std::string(*entry, std::strcspn(*entry, "=")))) entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : changes) {
    if (!value.empty()) entries.push_back(name + "=" + value);
  }
  return entries;
}

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](const std::string& s) { return const_cast<char*>(s.c_str()); });
  return pointers;
}

}  // namespace

std::string Exit::describe() const {
  return signal != 0 ? "was killed by signal " + std::to_string(signal) + " (" + strsignal(signal) + ")"
                     : "exited with status " + std::to_string(status);
}

void catch_interrupts() {
  interrupted = 0;
  struct sigaction action{};
  action.sa_handler = [](int) { interrupted = 1; };
  action.sa_flags = SA_RESETHAND;  // a second signal ends the process at once
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

void throw_if_interrupted() {
  if (interrupted != 0) throw Interrupted();
}

Process::Process(const Command& command)
    : output_(anonymous_file(), "a temporary file"),
      errors_(anonymous_file(), "a temporary file"),
      leads_group_(!command.uses_terminal) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (!command.uses_terminal) {
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output_.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors_.get(), STDERR_FILENO);
  }
  // Duplicating a descriptor onto itself clears its close-on-exec flag.
  for (const int descriptor : command.descriptors) posix_spawn_file_actions_adddup2(&actions, descriptor, descriptor);
  if (!command.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());

  const int error =
      posix_spawnp(&id_, command.arguments.at(0).c_str(), &actions, &attributes, pointers_to(command.arguments).data(),
                   pointers_to(environment_with(command.environment)).data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + command.arguments[0]);
}

Process::~Process() {
  if (exit_) return;
  signal(SIGKILL);
  waitpid(id_, nullptr, 0);
}

std::optional<Exit> Process::wait(Seconds limit) {
  const Clock::time_point start = Clock::now();
  while (!exit_) {
    throw_if_interrupted();
    const Seconds waited = Clock::now() - start;
    if (int status = 0; waitpid(id_, &status, WNOHANG) == id_) {
      exit_ = WIFSIGNALED(status) ? Exit{.signal = WTERMSIG(status)} : Exit{.status = WEXITSTATUS(status)};
    } else if (waited > limit) {
      break;
    } else {
      // Whole programs are timed by this wait, so it overshoots by a small fraction at most.
      std::this_thread::sleep_for(std::clamp(waited / 100, Seconds(1e-4), Seconds(0.05)));
    }
  }
  return exit_;
}

void Process::signal(int number) const {
  if (!exit_) kill(leads_group_ ? -id_ : id_, number);
}

std::string Process::output() const { return contents(output_); }
std::string Process::errors() const { return contents(errors_); }

bool is_installed(const std::string& program) {
  std::istringstream folders(environment_variable("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (access((Path(folder) / program).c_str(), X_OK) == 0) return true;
  }
  return false;
}

std::string environment_variable(const char* name, const std::string& otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : otherwise;
}

}  // namespace kernport::harness
