#include "harness/record/capture.h"

#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <chrono>

#include "harness/worker/launch_json.h"

namespace kernport::harness {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CapturedBuffer, before, after)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Capture, number, launch, buffers, source, options, working_folder, platform,
                                   device_extensions, obstacle)

void write_capture(const Path& folder, const Capture& capture) {
  const auto time = std::chrono::system_clock::now().time_since_epoch().count();
  std::string bytes;
  nlohmann::json::to_msgpack(capture, bytes);
  write_file(folder / (std::to_string(time) + "-" + std::to_string(getpid()) + ".capture"), bytes);
}

std::vector<Capture> read_captures(const Path& folder) {
  std::vector<Path> files;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().extension() == ".capture") files.push_back(entry.path());
  }
  std::ranges::sort(files);
  std::vector<Capture> captures(files.size());
  for (size_t i = 0; i < files.size(); ++i) nlohmann::json::from_msgpack(read_file(files[i])).get_to(captures[i]);
  return captures;
}

std::string hash_of(std::string_view bytes) {
  char digits[17];
  std::snprintf(digits, sizeof digits, "%016lx", XXH3_64bits(bytes.data(), bytes.size()));
  return digits;
}

std::string write_blob(const Path& folder, std::string_view bytes) {
  std::string name = hash_of(bytes);
  if (!std::filesystem::exists(folder / name)) write_file(folder / name, bytes);
  return name;
}

}  // namespace kernport::harness
