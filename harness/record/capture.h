// What the recording layer leaves for `kernport record`: one file for each launch that it captured.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/cases/launch.h"
#include "harness/support/files.h"

namespace kernport::harness {

/// The environment variable that names the folder for captures.
inline constexpr const char* kCaptureFolderVariable = "KERNPORT_CAPTURE_DIR";

/// The names of files in the capture folder that hold a buffer's bytes. Equal bytes have equal names.
struct CapturedBuffer {
  std::string before;
  std::string after;
};

struct Capture {
  size_t number = 0;  // among the launches of this kernel, from 1
  KernelLaunch launch;
  std::vector<CapturedBuffer> buffers;
  std::string source;
  std::string options;
  std::string working_folder;
  std::string platform;
  std::string device_extensions;
  std::string obstacle;  // why the launch cannot become a case; empty if it can
};

void write_capture(const Path& folder, const Capture& capture);
/// In the order in which each process made them.
std::vector<Capture> read_captures(const Path& folder);

/// Stores bytes under a name made from their hash, which it returns.
std::string write_blob(const Path& folder, std::string_view bytes);
std::string hash_of(std::string_view bytes);

}  // namespace kernport::harness
