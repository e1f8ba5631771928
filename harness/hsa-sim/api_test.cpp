// Uses the simulator through the HSA API, making one mistake at a time. It must refuse each, and name it.
#include <gmock/gmock.h>
#include <hsa/hsa_ext_amd.h>

#include <algorithm>
#include <cstring>
#include <numeric>

#include "rewriters/hsa/code_object.h"
#include "rewriters/hsa/rewriter.h"

namespace kernport::sim {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr const char* kKernels = R"(
  kernel void reverse(global int* data, local int* extra) {
    local volatile int tile[64];
    tile[get_local_id(0)] = data[get_global_id(0)];
    extra[get_local_id(0)] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = tile[63 - get_local_id(0)] * extra[0];
  }
  kernel void scratch(global int* data) { volatile int own[100]; data[get_global_id(0)] = own[data[get_global_id(0)]]; }
  kernel void overrun(global int* data) { data[64] = 1; }
  kernel void unknown() { __asm__ volatile("v_cubeid_f32 v0, v0, v0, v0"); }
  kernel void invalid() { __asm__ volatile(".long 0xFFFFFFFF"); }
  kernel void registers() { __asm__ volatile("v_mov_b32 v100, 0"); })";

std::string compiled(const std::string& gpu) {
  const SourceUnit unit{"k.cl", kKernels};
  std::string warnings;
  return hsa::compile({&unit, 1}, {gpu, 0, 64}, warnings).code_object;
}

template <class Handle>
hsa_status_t append(Handle handle, void* list) {
  static_cast<std::vector<Handle>*>(list)->push_back(handle);
  return HSA_STATUS_SUCCESS;
}

void ok(hsa_status_t status) {
  if (status != HSA_STATUS_SUCCESS) throw std::runtime_error("HSA error " + std::to_string(status));
}

class HsaSimulator : public testing::Test {
 protected:
  enum Pool { kFine, kArguments };

  HsaSimulator() {
    ok(hsa_init());
    ok(hsa_iterate_agents(append, &agents));
    ok(hsa_amd_agent_iterate_memory_pools(agents.front(), append, &pools));
    ok(load(code));
    ok(hsa_executable_freeze(executable, nullptr));
    prepare("reverse");
  }

  hsa_status_t load(const std::string& bytes) {
    hsa_code_object_reader_t reader;
    ok(hsa_code_object_reader_create_from_memory(bytes.data(), bytes.size(), &reader));
    ok(hsa_executable_create_alt(HSA_PROFILE_BASE, HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, nullptr, &executable));
    return hsa_executable_load_agent_code_object(executable, agents.back(), reader, nullptr, nullptr);
  }

  void* allocate(Pool pool, size_t bytes, bool is_granted = true) {
    void* memory = nullptr;
    ok(hsa_amd_memory_pool_allocate(pools.at(pool), bytes, 0, &memory));
    if (is_granted) ok(hsa_amd_agents_allow_access(1, &agents.back(), nullptr, memory));
    return memory;
  }

  /// Makes a packet that is right, for one group of 64.
  void prepare(const std::string& name) {
    const hsa::Metadata metadata = hsa::read_metadata(code);
    kernel = *std::ranges::find(metadata.kernels, name, &hsa::KernelMetadata::name);
    data = static_cast<int*>(allocate(kFine, 64 * sizeof(int)));
    std::iota(data, data + 64, 0);
    packet = {HSA_PACKET_TYPE_KERNEL_DISPATCH, 1, 64, 1, 1, 0, 64, 1, 1, kernel.scratch_bytes,
              kernel.local_bytes + 256};
    packet.kernarg_address = allocate(kArguments, 512);
    hsa_executable_symbol_t symbol;
    ok(hsa_executable_get_symbol_by_name(executable, kernel.symbol.c_str(), &agents.back(), &symbol));
    ok(hsa_executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT, &packet.kernel_object));
    set("global_buffer", reinterpret_cast<uint64_t>(data));
    set("dynamic_shared_pointer", kernel.local_bytes);
    for (const char* kind : {"hidden_block_count_", "hidden_group_size_", "hidden_grid_dims"}) set(kind, 1);
    set("hidden_group_size_x", 64);
  }

  void set(const std::string& kind, uint64_t value) const {
    for (const hsa::ArgumentLayout& argument : kernel.arguments) {
      if (argument.kind.starts_with(kind)) std::memcpy(arguments() + argument.offset, &value, argument.size);
    }
  }
  char* arguments() const { return static_cast<char*>(packet.kernarg_address); }

  /// The simulator's message if the queue fails, and otherwise nothing.
  std::string run(int64_t doorbell = 0) {
    testing::internal::CaptureStderr();
    hsa_signal_t& done = packet.completion_signal;
    ok(hsa_signal_create(1, 0, nullptr, &done));
    const auto on_failure = [](hsa_status_t, hsa_queue_t*, void* signal) {
      hsa_signal_store_screlease(*static_cast<hsa_signal_t*>(signal), -1);
    };
    hsa_queue_t* queue = nullptr;
    ok(hsa_queue_create(agents.back(), 64, HSA_QUEUE_TYPE_SINGLE, on_failure, &done, 0, 0, &queue));
    *static_cast<hsa_kernel_dispatch_packet_t*>(queue->base_address) = packet;
    hsa_signal_store_screlease(queue->doorbell_signal, doorbell);
    const bool failed =
        hsa_signal_wait_scacquire(done, HSA_SIGNAL_CONDITION_LT, 1, UINT64_MAX, HSA_WAIT_STATE_BLOCKED) < 0;
    ok(hsa_queue_destroy(queue));
    const std::string message = testing::internal::GetCapturedStderr();
    return failed ? message : "";
  }

  /// What run() gives after `mistake`, starting from a packet that is right.
  template <class Mistake>
  std::string with(Mistake mistake) {
    prepare("reverse");
    mistake();
    return run();
  }

  std::string run_kernel(const std::string& name) {
    prepare(name);
    return run();
  }

  const std::string code = compiled("gfx1030");
  std::vector<hsa_agent_t> agents;
  std::vector<hsa_amd_memory_pool_t> pools;
  hsa_executable_t executable{};
  hsa::KernelMetadata kernel;
  hsa_kernel_dispatch_packet_t packet{};
  int* data = nullptr;
};

TEST_F(HsaSimulator, RunsAPacketThatIsRight) {
  ASSERT_EQ(run(), "");
  for (int i = 0; i < 64; ++i) EXPECT_EQ(data[i], 63 - i);
}

TEST_F(HsaSimulator, CatchesAWrongArgumentLayout) {
  EXPECT_THAT(with([&] { std::memmove(arguments() + 24, arguments() + 16, 256); }),
              HasSubstr("bad kernel arguments: hidden_"));
  EXPECT_THAT(with([&] { set("hidden_group_size_x", 32); }), HasSubstr("is 32, but the packet implies 64"));
  EXPECT_THAT(with([&] { set("dynamic_shared_pointer", 0); }), HasSubstr("after the kernel's own 256 bytes"));
  EXPECT_THAT(with([&] { packet.kernarg_address = arguments() + 8; }), HasSubstr("not aligned"));
  EXPECT_THAT(with([&] { packet.kernarg_address = std::memcpy(allocate(kFine, 512), arguments(), 512); }),
              HasSubstr("not in the kernarg pool"));
  EXPECT_THAT(with([&] { packet.kernarg_address = allocate(kArguments, 16); }),
              HasSubstr("of an allocation of 16 bytes"));
}

TEST_F(HsaSimulator, CatchesABadPacket) {
  EXPECT_THAT(with([&] { packet.header = HSA_PACKET_TYPE_AGENT_DISPATCH; }), HasSubstr("only kernel dispatches"));
  EXPECT_THAT(with([&] { packet.header |= 3 << HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE; }), HasSubstr("malformed"));
  EXPECT_THAT(with([&] { packet.setup = 0; }), HasSubstr("1 to 3 dimensions"));
  EXPECT_THAT(with([&] { packet.grid_size_y = 0; }), HasSubstr("a size is 0"));
  EXPECT_THAT(with([&] { packet.workgroup_size_x = 128; }), HasSubstr("groups of 128, but the kernel allows 64"));
  EXPECT_THAT(with([&] { packet.group_segment_size = 0; }), HasSubstr("the kernel needs 256"));
  EXPECT_THAT(with([&] { set("dynamic_shared_pointer", 400); }), HasSubstr("local memory fault"));
  EXPECT_THAT(with([&] { packet.kernel_object += 4; }), HasSubstr("not that of a frozen executable"));
  prepare("scratch");
  EXPECT_THAT(run(64), HasSubstr("full queue"));
  packet.private_segment_size = 0;
  EXPECT_THAT(run(), HasSubstr("0 bytes of scratch"));
}

TEST_F(HsaSimulator, CatchesMemoryThatWasNotGranted) {
  const auto pass = [&](const void* pointer) { set("global_buffer", reinterpret_cast<uint64_t>(pointer)); };
  const std::vector<int> own(64);
  EXPECT_THAT(with([&] { pass(allocate(kFine, 256, false)); }),
              AllOf(HasSubstr("not granted"), HasSubstr("global_load_dword")));
  EXPECT_THAT(with([&] { pass(own.data()); }), HasSubstr("neither allocated nor locked"));
  EXPECT_THAT(with([&] { ok(hsa_amd_memory_pool_free(data)); }), HasSubstr("memory fault"));
  EXPECT_THAT(run_kernel("overrun"), HasSubstr("at offset 256 of an allocation of 256 bytes"));
  prepare("scratch");
  data[1] = 1000;
  EXPECT_THAT(run(), HasSubstr("scratch fault"));
}

TEST_F(HsaSimulator, DoesNotClearScratch) {
  ASSERT_EQ(run_kernel("scratch"), "");
  EXPECT_NE(data[0], 0);
}

TEST_F(HsaSimulator, NamesInstructionsThatItCannotRun) {
  EXPECT_THAT(run_kernel("unknown"), HasSubstr("the opcode v_cubeid_f32 is not simulated"));
  EXPECT_THAT(run_kernel("invalid"), HasSubstr("0xffffffff is not a gfx1030 instruction"));
  EXPECT_THAT(run_kernel("registers"), HasSubstr("vector register is out of range"));
}

TEST_F(HsaSimulator, LaunchesOnlyItsOwnCodeOnceFrozen) {
  EXPECT_EQ(load(compiled("gfx90a")), HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS);
  EXPECT_EQ(load(code.substr(0, code.size() / 2)), HSA_STATUS_ERROR_INVALID_CODE_OBJECT);
  ok(load(code));
  EXPECT_THAT(run_kernel("reverse"), HasSubstr("not that of a frozen executable"));
  hsa_executable_symbol_t symbol;
  EXPECT_EQ(hsa_executable_get_symbol_by_name(executable, "reverse", &agents.back(), &symbol),
            HSA_STATUS_ERROR_INVALID_SYMBOL_NAME);
}

}  // namespace
}  // namespace kernport::sim
