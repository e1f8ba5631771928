// What the harness and its worker process say to each other. Each request gets one reply.
#pragma once

#include <optional>

#include "harness/cases/launch.h"
#include "harness/worker/outcome.h"

namespace kernport::harness {

struct Device {
  std::string platform;
  std::string name;
  std::string driver_version;
  bool is_cpu = false;
  std::vector<std::string> features;  // extensions and OpenCL C features
};

struct JobBuffer {
  size_t offset = 0;  // in both images
  size_t bytes = 0;
  bool is_input = false;   // each run must find it as it was
  bool is_output = false;  // it goes to the output image
};

struct Job {
  /// Either a shared library that defines `kernport_case_launch`, or OpenCL C for a device of the visible driver.
  std::string library;
  std::string source;
  std::vector<std::string> options;
  size_t device = 0;

  std::vector<JobBuffer> buffers;
  std::vector<KernelLaunch> launches;
  int input_image = -1;  // descriptors of shared memory
  int output_image = -1;
};

struct Request {
  enum class Kind {
    ListDevices,
    Build,     // takes the job
    FirstRun,  // fills the output image
    Time,      // runs again from the same inputs, `runs` times
  };

  Kind kind = Kind::ListDevices;
  Job job;
  size_t runs = 0;
};

struct Reply {
  Outcome outcome = Outcome::Pass;
  std::string message;
  std::string log;
  double seconds = 0;
  std::vector<Device> devices;
};

/// Does nothing if the other end has closed.
template <class Message>
void send_message(int socket, const Message& message);

/// Nothing if the other end has closed.
template <class Message>
std::optional<Message> receive_message(int socket);

}  // namespace kernport::harness
