#pragma once

#include <sys/types.h>

#include <chrono>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "harness/support/files.h"

namespace kernport::harness {

using Seconds = std::chrono::duration<double>;
using Clock = std::chrono::steady_clock;

/// Changes to this process's environment. An empty value removes the variable.
using Environment = std::map<std::string, std::string>;

struct Command {
  std::vector<std::string> arguments;
  Environment environment;
  Path folder;
  std::vector<int> descriptors;  // that the child inherits
  bool uses_terminal = false;    // otherwise its input is empty and its output is captured
};

struct Exit {
  int status = 0;
  int signal = 0;

  bool succeeded() const { return status == 0 && signal == 0; }
  std::string describe() const;
};

/// Thrown from any wait once SIGINT or SIGTERM has arrived, so that children and temporary files are cleaned up.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

void catch_interrupts();
void throw_if_interrupted();

/// A child process. It is killed, with its own children, when this object ends.
class Process {
 public:
  explicit Process(const Command& command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Nothing, if it is still running after `limit`.
  std::optional<Exit> wait(Seconds limit);
  void signal(int number) const;

  std::string output() const;
  std::string errors() const;

 private:
  Descriptor output_;
  Descriptor errors_;
  pid_t id_ = 0;
  bool leads_group_;
  std::optional<Exit> exit_;
};

/// Whether PATH holds this program.
bool is_installed(const std::string& program);

/// The value of an environment variable, or `otherwise` if it is unset or empty.
std::string environment_variable(const char* name, const std::string& otherwise = "");

}  // namespace kernport::harness
