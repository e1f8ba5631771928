#include "harness/worker/protocol.h"

#include <sys/socket.h>

#include <cerrno>

#include "harness/worker/launch_json.h"

namespace kernport::harness {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Device, platform, name, driver_version, is_cpu, features)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JobBuffer, offset, bytes, is_input, is_output)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, library, source, options, device, buffers, launches, input_image, output_image)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Request, kind, job, runs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Reply, outcome, message, log, seconds, devices)

namespace {

/// Repeats a call of send or recv until all the bytes are through.
template <class Call>
bool transfer(Call call, int socket, void* data, size_t bytes) {
  for (size_t done = 0; done < bytes;) {
    const ssize_t count = call(socket, static_cast<char*>(data) + done, bytes - done, MSG_NOSIGNAL);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return false;
    done += count;
  }
  return true;
}

}  // namespace

// MessagePack, unlike JSON text, carries strings that are not UTF-8.
template <class Message>
void send_message(int socket, const Message& message) {
  std::vector<uint8_t> bytes = nlohmann::json::to_msgpack(message);
  size_t size = bytes.size();
  if (transfer(send, socket, &size, sizeof size)) transfer(send, socket, bytes.data(), size);
}

template <class Message>
std::optional<Message> receive_message(int socket) {
  size_t size = 0;
  if (!transfer(recv, socket, &size, sizeof size)) return std::nullopt;
  std::vector<uint8_t> bytes(size);
  if (!transfer(recv, socket, bytes.data(), size)) return std::nullopt;
  return nlohmann::json::from_msgpack(bytes).get<Message>();
}

template void send_message(int, const Request&);
template void send_message(int, const Reply&);
template std::optional<Request> receive_message(int);
template std::optional<Reply> receive_message(int);

}  // namespace kernport::harness
