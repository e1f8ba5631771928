// The driver as a guest in a process that forks, exits, shares a cache, or has none.
#include <sched.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include <map>
#include <random>
#include <thread>

#include "runtime-shim/opencl/compiler/file.h"
#include "runtime-shim/opencl/testing.h"

namespace kernport::opencl {
namespace {

namespace fs = std::filesystem;
using testing::ExitedWithCode;
using testing::HasSubstr;

constexpr const char* kRamp = "kernel void k(global int* out) { out[get_global_id(0)] = get_global_id(0); }";
constexpr size_t kManyItems = size_t{1} << 20;

/// Runs the next test, in a process of its own, as the application.
ProcessResult run_application(const std::vector<std::string>& settings) {
  std::vector<std::string> command = {"/usr/bin/env"};
  command.insert(command.end(), settings.begin(), settings.end());
  command.insert(command.end(), {fs::read_symlink("/proc/self/exe"), "--gtest_filter=DriverProcess.RunsAKernel"});
  return run_process(command, "");
}

void expect_success(const std::vector<std::string>& settings) {
  const ProcessResult result = run_application(settings);
  EXPECT_THAT(result.output, HasSubstr("[  PASSED  ] 1 test")) << result.errors;
}

using DriverProcess = DriverTest;

TEST_F(DriverProcess, RunsAKernel) { EXPECT_TRUE(run(kernel_of(kRamp), kManyItems) == ramp(kManyItems)); }

TEST_F(DriverProcess, WorksOnBothSidesOfAFork) {
  cl_kernel kernel = kernel_of(kRamp);
  cl_mem queued = buffer(Ints(kManyItems));
  set_arguments(kernel, queued);
  for (int i = 0; i < 20; ++i) ok(launch(kernel, kManyItems));
  const pid_t child = fork();
  const bool is_right = read(queued) == ramp(kManyItems) && run(kernel, kManyItems) == ramp(kManyItems);
  if (child == 0) std::exit(is_right ? 0 : 1);
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_TRUE(is_right);
  EXPECT_EQ(status, 0);
}

TEST_F(DriverProcess, ExitsWithWorkQueued) {
  cl_kernel kernel = kernel_of(kRamp);
  set_arguments(kernel, buffer(Ints(16 * kManyItems)));
  EXPECT_EXIT(
      {
        for (int i = 0; i < 1000; ++i) ok(launch(kernel, 16 * kManyItems));
        usleep(10000);
        std::exit(7);
      },
      ExitedWithCode(7), "");
}

TEST_F(DriverProcess, BuildsThoughChildrenAreIgnored) {
  const auto previous = std::signal(SIGCHLD, SIG_IGN);
  const std::string unique = "-DUNCACHED=" + std::to_string(std::random_device()());
  EXPECT_EQ(run(kernel_of(kRamp, unique), 3), ramp(3));
  std::signal(SIGCHLD, previous);
}

TEST_F(DriverProcess, KeepsLlvmOut) {
  run(kernel_of(kRamp), 1);
  const std::string maps = read_file("/proc/self/maps").value();
  EXPECT_THAT(maps, HasSubstr("libkernport-opencl"));
  EXPECT_THAT(maps, testing::Not(HasSubstr("libLLVM")));
}

TEST_F(DriverProcess, HasMegabytesOfPrivateMemoryOnASmallStack) {
  cl_kernel kernel = kernel_of(R"(
      kernel void k(global int* out) {
        int own[100000];
        for (int i = 0; i < 100000; ++i) own[i] = i + get_local_id(0);
        barrier(CLK_GLOBAL_MEM_FENCE);
        out[get_global_id(0)] = own[out[get_global_id(0)]];
      })");
  std::function<void()> use = [&] {
    for (int i = 0; i < 3; ++i) EXPECT_EQ(run(kernel, 32, 32), ramp(32));
  };
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, size_t{128} << 10);
  pthread_t thread;
  const auto start = [](void* action) -> void* { return (*static_cast<std::function<void()>*>(action))(), nullptr; };
  ASSERT_EQ(pthread_create(&thread, &small, start, &use), 0);
  pthread_join(thread, nullptr);
}

class DriverSharedCache : public testing::Test {
 protected:
  /// Replacing an entry gives it another inode.
  std::map<fs::path, ino_t> entries() const {
    std::map<fs::path, ino_t> found;
    for (const auto& entry : fs::recursive_directory_iterator(folder.path)) {
      struct stat status = {};
      if (entry.is_regular_file() && stat(entry.path().c_str(), &status) == 0) found[entry.path()] = status.st_ino;
    }
    return found;
  }

  const TemporaryFolder folder;
  const std::string setting = "KERNPORT_CACHE_DIR=" + folder.path.string();
};

TEST_F(DriverSharedCache, ServesEightProcessesAndThenCompilesNothing) {
  {
    std::vector<std::jthread> users(8);
    for (std::jthread& user : users) user = std::jthread([&] { expect_success({setting}); });
  }
  const auto cold = entries();
  EXPECT_EQ(cold.size(), 2U);
  expect_success({setting});
  EXPECT_EQ(entries(), cold);
}

TEST_F(DriverSharedCache, RecoversFromDamage) {
  expect_success({setting});
  for (const auto& [path, inode] : entries()) fs::resize_file(path, fs::file_size(path) / 2);
  expect_success({setting});
}

TEST_F(DriverSharedCache, KeepsCodeForOtherProcessorsAndLoweringsApart) {
  expect_success({setting});
  expect_success({setting, "KERNPORT_CPU=x86-64"});
  expect_success({setting, "KERNPORT_LOWERING=serial"});
  EXPECT_EQ(entries().size(), 4U);
}

TEST_F(DriverSharedCache, IsNotNeeded) {
  expect_success({"KERNPORT_CACHE_DIR=/proc/nothing/can/be/written/here"});
  expect_success({setting, "KERNPORT_CACHE_MB=0"});
  EXPECT_THAT(entries(), testing::IsEmpty());
}

TEST(DriverThreads, FollowAffinityAndTheEnvironment) {
  const std::string kernport = KERNPORT_TEST_BUILD_DIR "/bin/kernport";
  const auto first_device = [&](std::vector<std::string> command) {
    command.insert(command.end(), {kernport, "devices"});
    const std::string output = run_process(command, "").output;
    return output.substr(0, output.find("supports"));
  };
  EXPECT_THAT(first_device({"/usr/bin/env", "OMP_NUM_THREADS=5"}), HasSubstr(" 5 compute units"));
  EXPECT_THAT(first_device({"/usr/bin/env", "-uOMP_NUM_THREADS", "taskset", "-c", std::to_string(sched_getcpu())}),
              HasSubstr(" 1 compute units"));
}

}  // namespace
}  // namespace kernport::opencl
