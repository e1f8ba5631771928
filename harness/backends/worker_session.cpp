#include "harness/backends/worker_session.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>

#include <csignal>

namespace kernport::harness {

WorkerProcess::WorkerProcess(Command command) {
  int ends[2] = {-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
  socket_.emplace(ends[0], "a socket");
  const Descriptor far_end(ends[1], "a socket");
  command.arguments = {install_prefix() / "libexec/kernport/kernport-worker", std::to_string(far_end.get())};
  command.descriptors.push_back(far_end.get());
  process_.emplace(command);
}

Reply WorkerProcess::ask(const Request& request, Seconds limit, const std::string& activity) {
  constexpr int kPollMilliseconds = 100;
  process_->signal(SIGCONT);
  send_message(socket_->get(), request);
  const Clock::time_point start = Clock::now();
  pollfd readable{socket_->get(), POLLIN, 0};
  // A child of the worker may hold the socket open after the worker has died.
  while (poll(&readable, 1, kPollMilliseconds) <= 0 && !process_->wait(Seconds(0))) {
    if (Clock::now() - start < limit) continue;
    throw Failure(Outcome::Timeout, fmt::format("still {} after {:.3g} s", activity, limit.count()),
                  process_->errors());
  }
  std::optional<Reply> reply = readable.revents != 0 ? receive_message<Reply>(socket_->get()) : std::nullopt;
  if (!reply) {
    const Exit exit = process_->wait(limit).value_or(Exit{});
    throw Failure(Outcome::Crash, fmt::format("the process {} while {}", exit.describe(), activity),
                  process_->errors());
  }
  if (reply->outcome == Outcome::Pass) return std::move(*reply);
  throw Failure(reply->outcome, reply->message, reply->log.empty() ? process_->errors() : reply->log);
}

WorkerSession::WorkerSession(const SessionContext& context, const Environment& environment, size_t device)
    : job_{.source = context.workload.source.filename(),
           .options = context.workload.options,
           .device = device,
           .launches = context.workload.launches,
           .input_image = context.inputs.descriptor(),
           .output_image = context.outputs.descriptor()},
      time_limit_(context.time_limit),
      worker_({.environment = environment,
               .folder = context.workload.source.parent_path(),
               .descriptors = {job_.input_image, job_.output_image}}) {
  for (const Buffer& buffer : context.workload.buffers) {
    job_.buffers.push_back({buffer.offset, buffer.bytes(), buffer.contents || context.workload.setup,
                            context.workload.expectations.empty()});
  }
  for (const Expectation& expectation : context.workload.expectations)
    job_.buffers[expectation.final_buffer].is_output = true;
}

double WorkerSession::build() { return worker_.ask({Request::Kind::Build, job_}, time_limit_, "building").seconds; }

double WorkerSession::first_run() {
  const size_t printed_before = worker_.process().output().size();
  const double seconds = worker_.ask({Request::Kind::FirstRun}, time_limit_, "running").seconds;
  output_ = worker_.process().output().substr(printed_before);
  return seconds;
}

double WorkerSession::run_again(size_t runs) {
  return worker_.ask({.kind = Request::Kind::Time, .runs = runs}, time_limit_, "running again").seconds;
}

void WorkerSession::pause() { worker_.process().signal(SIGSTOP); }

double LibrarySession::build() {
  const Clock::time_point start = Clock::now();
  job_.library = folder_.path() / "case.so";
  compile(job_.library);
  return Seconds(Clock::now() - start).count() + WorkerSession::build();
}

void run_tool(const std::vector<std::string>& arguments, const Path& folder, Seconds limit) try {
  const std::string tool = Path(arguments.front()).filename();
  Process process({.arguments = arguments, .folder = folder});
  const std::optional<Exit> exit = process.wait(limit);
  if (!exit) {
    throw Failure(Outcome::Timeout, fmt::format("{} was still building after {:.3g} s", tool, limit.count()));
  }
  if (!exit->succeeded()) throw Failure(Outcome::BuildError, tool + " " + exit->describe(), process.errors());
} catch (const std::system_error& error) {
  throw Failure(Outcome::BuildError, error.what());
}

}  // namespace kernport::harness
