// kernport-worker SOCKET: runs one case on one back end, so that a crash or a hang takes only this process with it.
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "harness/worker/engine.h"

namespace kernport::harness {
namespace {

template <class Action>
double seconds_of(Action action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// A view of an image.
class Mapping {
 public:
  Mapping(int descriptor, int protection) : bytes_(lseek(descriptor, 0, SEEK_END)) {
    start_ = mmap(nullptr, bytes_, protection, MAP_SHARED, descriptor, 0);
    if (start_ == MAP_FAILED) throw Failure(Outcome::Unsupported, "there is not enough memory");
  }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() { munmap(start_, bytes_); }

  std::byte* at(const JobBuffer& buffer) const { return static_cast<std::byte*>(start_) + buffer.offset; }

 private:
  size_t bytes_;
  void* start_;
};

class Worker {
 public:
  Reply answer(const Request& request) try {
    switch (request.kind) {
      case Request::Kind::ListDevices: return {.devices = list_opencl_devices()};
      case Request::Kind::Build: return {.seconds = build(request.job)};
      case Request::Kind::FirstRun: return {.seconds = first_run()};
      case Request::Kind::Time: break;
    }
    return {.seconds = time(request.runs)};
  } catch (const Failure& failure) {
    return {failure.outcome, failure.what(), failure.log};
  }

 private:
  double build(const Job& job) {
    job_ = job;
    inputs_.emplace(job_.input_image, PROT_READ);
    engine_ = job_.library.empty() ? make_opencl_engine(job_) : make_library_engine(job_);
    return seconds_of([&] { engine_->build(); });
  }

  double first_run() {
    for (size_t i = 0; i < job_.buffers.size(); ++i) engine_->write(i, inputs_->at(job_.buffers[i]));
    const double seconds = seconds_of([&] { engine_->run(); });
    const Mapping outputs(job_.output_image, PROT_READ | PROT_WRITE);
    for (size_t i = 0; i < job_.buffers.size(); ++i) {
      const JobBuffer& buffer = job_.buffers[i];
      if (buffer.is_input && has_changed(i)) overwritten_inputs_.push_back(i);
      if (buffer.is_output) engine_->read(i, 0, {outputs.at(buffer), buffer.bytes});
    }
    return seconds;
  }

  bool has_changed(size_t index) const {
    const JobBuffer& buffer = job_.buffers[index];
    std::vector<std::byte> piece(std::min(buffer.bytes, size_t{1} << 20));
    for (size_t offset = 0; offset < buffer.bytes; offset += piece.size()) {
      piece.resize(std::min(piece.size(), buffer.bytes - offset));
      engine_->read(index, offset, piece);
      if (std::memcmp(piece.data(), inputs_->at(buffer) + offset, piece.size()) != 0) return true;
    }
    return false;
  }

  double time(size_t runs) {
    double seconds = 0;
    for (size_t run = 0; run < runs; ++run) {
      for (const size_t i : overwritten_inputs_) engine_->write(i, inputs_->at(job_.buffers[i]));
      seconds += seconds_of([&] { engine_->run(); });
    }
    return seconds;
  }

  Job job_;
  std::optional<Mapping> inputs_;
  std::unique_ptr<Engine> engine_;
  std::vector<size_t> overwritten_inputs_;
};

}  // namespace
}  // namespace kernport::harness

int main(int argc, char** argv) {
  using namespace kernport::harness;
  if (argc != 2) {
    std::fputs("kernport-worker is started by kernport\n", stderr);
    return 2;
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core_files{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);

  const int socket = std::stoi(argv[1]);
  Worker worker;
  while (const std::optional<Request> request = receive_message<Request>(socket)) {
    const Reply reply = worker.answer(*request);
    std::fflush(nullptr);
    send_message(socket, reply);
  }
  _exit(0);  // some drivers crash in their exit handlers
}
