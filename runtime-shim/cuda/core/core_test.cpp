// What no CPU driver shows: a device whose memory is really apart from the host's. Also the interface's text.
#include <gtest/gtest.h>

#include <cstring>
#include <list>

#include "runtime-shim/cuda/core/error.h"
#include "runtime-shim/cuda/core/memory.h"
#include "runtime-shim/cuda/core/registry.h"

namespace kernport::cuda {
namespace {

/// Coarse-grained SVM, as on NVIDIA's driver: the host sees a block's contents only while it is mapped.
class SeparateDevice : public Device {
 public:
  const DeviceInfo& info() const override { return info_; }
  void* allocate(size_t size, bool /*coherent*/) override { return blocks_.emplace_back(size).for_host.data(); }
  void release(void* address) override {
    EXPECT_EQ(blocks_.remove_if([&](Block& block) { return block.for_host.data() == address; }), 1U);
  }
  void map(void* address, size_t size) override { std::memcpy(address, seen(address), size); }
  void unmap(void* address) override { std::memcpy(seen(address), address, block_of(address)->for_host.size()); }
  void copy(void* target, const void* source, size_t size) override { std::memcpy(seen(target), seen(source), size); }
  void fill(void* target, unsigned char byte, size_t size) override { std::memset(seen(target), byte, size); }
  std::unique_ptr<DeviceKernel> load(const Program& /*program*/, const std::string& /*kernel*/) override { return {}; }
  std::unique_ptr<Marker> mark() override { return {}; }
  void finish() override {}

  /// The byte that a command or kernel finds at this address.
  char* seen(const void* address) {
    Block* block = block_of(address);
    char* byte = static_cast<char*>(const_cast<void*>(address));
    return block == nullptr ? byte : &block->contents[byte - block->for_host.data()];
  }
  size_t block_count() const { return blocks_.size(); }

 private:
  struct Block {
    explicit Block(size_t size) : for_host(size, '?'), contents(size, '?') {}
    std::string for_host;
    std::string contents;
  };

  Block* block_of(const void* address) {
    for (Block& block : blocks_) {
      if (address >= block.for_host.data() && address < block.for_host.data() + block.for_host.size()) return &block;
    }
    return nullptr;
  }

  DeviceInfo info_{"separate", 1 << 20};
  std::list<Block> blocks_;
};

class CudaMemory : public testing::Test {
 protected:
  void TearDown() override {
    memory_.release_all();
    EXPECT_EQ(device_.block_count(), 0U);
    EXPECT_EQ(memory_.device_bytes(), 0U);
  }

  SeparateDevice device_;
  Memory memory_{device_};
};

TEST_F(CudaMemory, WhatBothSidesUseGoesToTheDeviceAndComesBack) {
  char of_host[64] = {};
  for (Allocation* allocation :
       {&memory_.allocate(Allocation::Kind::Managed, 64), &memory_.allocate(Allocation::Kind::Pinned, 64),
        &memory_.adopt(Allocation::Kind::Registered, of_host, 64)}) {
    char* byte = allocation->address + 9;
    for (const char round : {'a', 'x'}) {
      *byte = round;
      memory_.lend(*allocation);
      ++*device_.seen(memory_.device_address(*allocation, byte));
      memory_.lend(*allocation);  // a second launch must not undo the first
      EXPECT_EQ(*byte, round);
      memory_.reclaim();
      EXPECT_EQ(*byte, round + 1);
    }
    EXPECT_EQ(memory_.host_address(memory_.device_address(*allocation, byte)), byte);
  }
}

TEST_F(CudaMemory, StoredPointersReachAllButHostMemoryThatWasNeverGivenAnAddress) {
  const Allocation& on_device = memory_.allocate(Allocation::Kind::Device, 64);
  const Allocation& managed = memory_.allocate(Allocation::Kind::Managed, 64);
  memory_.allocate(Allocation::Kind::Pinned, 64);
  const std::vector<void*> reachable = memory_.lend_all();
  EXPECT_EQ(std::set<void*>(reachable.begin(), reachable.end()), (std::set<void*>{on_device.address, managed.address}));
  EXPECT_FALSE(memory_.has_lent_mirrors());
}

TEST_F(CudaMemory, RegisteredRangesMayTouchButNotOverlap) {
  char of_host[30];
  const Allocation& middle = memory_.adopt(Allocation::Kind::Registered, of_host + 10, 10);
  EXPECT_THROW(memory_.adopt(Allocation::Kind::Registered, of_host, 11), Error);
  EXPECT_THROW(memory_.adopt(Allocation::Kind::Registered, of_host + 19, 5), Error);
  EXPECT_EQ(memory_.find(of_host + 20), nullptr);
  memory_.adopt(Allocation::Kind::Registered, of_host + 20, 10);
  EXPECT_EQ(memory_.find(of_host + 19), &middle);
}

const Interface kInterface = {
    {{"scale",
      "_ZL5scalePf",
      0,
      16,
      64,
      true,
      {{Parameter::Kind::Value, 12}, {Parameter::Kind::Pointer}, {Parameter::Kind::Variable, 0}}},
     {"scale_1", "_ZL5scalePf", 1},
     {"shared", "_Z6sharedv", 0}},
    {{"bias", 0, 8, 4, true, {1, 0, 0xff}}}};

TEST(CudaInterface, IsReadBackFromTheEndOfASourceWithAnyLineEndings) {
  std::string text = "// kernel in a comment of the user's\n" + to_string(kInterface);
  for (size_t at = 0; (at = text.find('\n', at)) != std::string::npos; at += 2) text.insert(at, "\r");
  EXPECT_EQ(to_string(read_interface(text)), to_string(kInterface));
  EXPECT_EQ(read_interface(text).variables.at(0).initial_bytes, kInterface.variables[0].initial_bytes);
}

TEST(CudaInterface, IsRefusedIfDamaged) {
  for (const auto& [from, to] :
       {std::pair{"variable:0", "variable:1"}, {"value:12", "value"}, {"size 8", "size 2"}, {"Kernport", ""}}) {
    std::string text = to_string(kInterface);
    EXPECT_THROW(read_interface(text.replace(text.find(from), std::strlen(from), to)), Error) << from;
  }
}

TEST(CudaRegistry, AStaticKernelIsItsOwnUnitsAndAnyOtherIsShared) {
  const std::string text = to_string(kInterface);
  const Program program{text.c_str(), nullptr};
  const char stubs[3] = {};
  Registry registry;
  registry.add_kernel({&program, 1}, stubs, "_ZL5scalePf");
  registry.add_kernel({&program, 1}, stubs + 1, "_Z6sharedv");
  registry.add_kernel({&program, 2}, stubs + 2, "_ZL5scalePf");
  EXPECT_EQ(registry.kernel(stubs).interface->name, "scale_1");
  EXPECT_EQ(registry.kernel(stubs + 1).interface->name, "shared");
  EXPECT_THROW(registry.kernel(stubs + 2), Error);
}

}  // namespace
}  // namespace kernport::cuda
