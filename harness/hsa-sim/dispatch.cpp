#include "harness/hsa-sim/dispatch.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <deque>
#include <utility>

#include "harness/hsa-sim/loader.h"
#include "harness/hsa-sim/wave.h"

namespace kernport::sim {
namespace {

using Extent = std::array<u32, 3>;

constexpr u32 kLocalMemoryBytes = 64 << 10;
constexpr u32 kMaxWaveScratchBytes = 8191 << 10;
/// The waves of a group take turns, so that one may wait for another.
constexpr unsigned kInstructionsPerTurn = 500;

void expect(bool condition, int status, const std::string& message) {
  if (!condition) throw Fault{status, message};
}

void fill_with_garbage(std::vector<u32>& words) { std::ranges::fill(words, kGarbage); }

class Dispatch {
 public:
  Dispatch(const hsa_kernel_dispatch_packet_t& packet, const hsa_queue_t& queue, u64 index, Kernel& kernel)
      : packet_(packet),
        queue_(queue),
        index_(index),
        kernel_(kernel),
        descriptor_(kernel.descriptor),
        grid_{packet.grid_size_x, packet.grid_size_y, packet.grid_size_z},
        group_{packet.workgroup_size_x, packet.workgroup_size_y, packet.workgroup_size_z},
        wave_size_(descriptor_.wave_size()),
        wave_scratch_(round_up(u64{packet.private_segment_size} * wave_size_, 1024)) {}

  void run(const std::stop_token& stop) {
    check_packet();
    check_arguments();
    local_.resize(round_up(packet_.group_segment_size, 512) / 4);
    scratch_.resize(waves_in(group_) * wave_scratch_ / 4);
    const auto count = [&](size_t d) { return round_up(grid_[d], group_[d]) / group_[d]; };
    for (u32 z = 0; z < count(2); ++z) {
      for (u32 y = 0; y < count(1); ++y) {
        for (u32 x = 0; x < count(0) && !stop.stop_requested(); ++x) run_group({x, y, z}, stop);
      }
    }
  }

 private:
  static u64 items_in(const Extent& size) { return u64{size[0]} * size[1] * size[2]; }
  u64 waves_in(const Extent& size) const { return round_up(items_in(size), wave_size_) / wave_size_; }

  void check_packet() const {
    const unsigned dimensions = packet_.setup;
    expect(dimensions >= 1 && dimensions <= 3, HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS,
           "bad packet: it must have 1 to 3 dimensions");
    for (size_t d = 0; d < 3; ++d) {
      const bool is_valid = d < dimensions ? grid_[d] != 0 && group_[d] != 0 : grid_[d] == 1 && group_[d] == 1;
      expect(is_valid, HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS,
             "bad packet: a size is 0, or is not 1 in an unused dimension");
    }
    expect(packet_.reserved0 == 0 && packet_.reserved2 == 0, HSA_STATUS_ERROR_INVALID_PACKET_FORMAT,
           "bad packet: a reserved field is not 0");
    expect(items_in(group_) <= kernel_.metadata.max_group_size, HSA_STATUS_ERROR_INVALID_ARGUMENT,
           fmt::format("bad packet: groups of {}, but the kernel allows {}", items_in(group_),
                       kernel_.metadata.max_group_size));
    expect(packet_.group_segment_size >= descriptor_.local_bytes && packet_.group_segment_size <= kLocalMemoryBytes,
           HSA_STATUS_ERROR_INVALID_ALLOCATION,
           fmt::format("bad packet: {} bytes of local memory, but the kernel needs {} and the GPU has {}",
                       packet_.group_segment_size, descriptor_.local_bytes, kLocalMemoryBytes));
    expect(packet_.private_segment_size >= descriptor_.scratch_bytes && wave_scratch_ <= kMaxWaveScratchBytes,
           HSA_STATUS_ERROR_OUT_OF_RESOURCES,
           fmt::format("bad packet: {} bytes of scratch, but the kernel needs {} and the GPU allows {}",
                       packet_.private_segment_size, descriptor_.scratch_bytes, kMaxWaveScratchBytes / wave_size_));
  }

  /// Hardware would run with wrong hidden arguments, and compute wrong values.
  void check_arguments() {
    const hsa::KernelMetadata& metadata = kernel_.metadata;
    if (metadata.argument_bytes == 0) return;
    const auto check = [](bool condition, const std::string& problem) {
      expect(condition, HSA_STATUS_ERROR_INVALID_ARGUMENT, "bad kernel arguments: " + problem);
    };
    const auto address = reinterpret_cast<u64>(packet_.kernarg_address);
    check(address % std::max(16U, metadata.argument_alignment) == 0, "they are not aligned");
    check(memory_.region_of(address, metadata.argument_bytes).origin == Origin::ArgumentPool,
          "they are not in the kernarg pool");

    std::map<std::string, u64> implied{{"hidden_grid_dims", packet_.setup}};
    for (size_t d = 0; d < 3; ++d) {
      const char axis = "xyz"[d];
      implied[std::string("hidden_block_count_") + axis] = grid_[d] / group_[d];
      implied[std::string("hidden_group_size_") + axis] = group_[d];
      implied[std::string("hidden_remainder_") + axis] = grid_[d] % group_[d];
    }
    for (const hsa::ArgumentLayout& argument : metadata.arguments) {
      u64 value = 0;
      const size_t size = std::min<size_t>(argument.size, sizeof value);
      std::memcpy(&value, memory_.translate(address + argument.offset, size), size);
      if (const auto found = implied.find(argument.kind); found != implied.end()) {
        check(value == found->second, fmt::format("{} at offset {} is {}, but the packet implies {}", argument.kind,
                                                  argument.offset, value, found->second));
      } else if (argument.kind == "dynamic_shared_pointer") {
        check(value >= descriptor_.local_bytes && value <= packet_.group_segment_size &&
                  value % argument.pointee_alignment == 0,
              fmt::format(
                  "the local pointer at offset {} is {}, which is not an aligned place after the kernel's own {} bytes",
                  argument.offset, value, descriptor_.local_bytes));
      }
    }
  }

  /// "Initial Kernel Execution State" in LLVM's AMDGPU guide.
  void set_scalars(Wave& wave, const Extent& group_id, u32 scratch_offset) const {
    unsigned next = 0;
    const auto offer = [&](u32 switches, unsigned bit, std::initializer_list<u64> values, unsigned words_each) {
      if ((switches >> bit & 1) == 0) return;
      for (const u64 value : values)
        wave.write({Operand::Kind::Scalar, std::exchange(next, next + words_each), words_each}, 0, value);
    };
    const auto scratch = reinterpret_cast<u64>(scratch_.data());
    constexpr u64 kSwizzled = u64{1} << 63;
    offer(descriptor_.properties, 0, {scratch | kSwizzled, scratch_.size() * 4}, 2);
    offer(descriptor_.properties, 1, {reinterpret_cast<u64>(&packet_)}, 2);
    offer(descriptor_.properties, 2, {reinterpret_cast<u64>(&queue_)}, 2);
    offer(descriptor_.properties, 3, {reinterpret_cast<u64>(packet_.kernarg_address)}, 2);
    offer(descriptor_.properties, 4, {index_}, 2);
    offer(descriptor_.properties, 5, {scratch}, 2);
    offer(descriptor_.properties, 6, {round_up(packet_.private_segment_size, 4)}, 1);
    next = descriptor_.resources2 >> 1 & 31;
    for (unsigned d = 0; d < 3; ++d) offer(descriptor_.resources2, 7 + d, {group_id[d]}, 1);
    if ((descriptor_.resources2 >> 10 & 1) != 0) not_simulated("the work-group info register");
    offer(descriptor_.resources2, 0, {scratch_offset}, 1);
  }

  std::deque<Wave> start_waves(const Extent& group_id) {
    Extent size;
    for (size_t d = 0; d < 3; ++d) size[d] = std::min(group_[d], grid_[d] - group_id[d] * group_[d]);
    fill_with_garbage(local_);
    fill_with_garbage(scratch_);
    const unsigned registers = ((descriptor_.resources1 & 63) + 1) * (wave_size_ == 32 ? 8 : 4);
    std::deque<Wave> waves;
    for (u32 number = 0; number < waves_in(size); ++number) {
      Wave& wave = waves.emplace_back(
          wave_size_, registers, memory_, std::span(reinterpret_cast<char*>(local_.data()), local_.size() * 4),
          std::span(reinterpret_cast<char*>(scratch_.data()) + number * wave_scratch_, wave_scratch_));
      wave.pc = kernel_.entry();
      wave.mode = descriptor_.resources1 >> 12 & 255;
      if ((wave.mode & 15) != 0) not_simulated("a rounding mode other than to nearest");
      set_scalars(wave, group_id, number * wave_scratch_);
      u64 exec = 0;
      for (u32 lane = 0, item = number * wave_size_; lane < wave_size_ && item < items_in(size); ++lane, ++item) {
        const Extent id = {item % size[0], item / size[0] % size[1], item / size[0] / size[1]};
        for (unsigned d = 0; d <= std::min(descriptor_.resources2 >> 11 & 3, 2U); ++d) wave.vector(d)[lane] = id[d];
        exec |= u64{1} << lane;
      }
      wave.write_mask(kExec, exec);
    }
    return waves;
  }

  void take_turn(Wave& wave, const Extent& group_id) {
    for (unsigned i = 0; i < kInstructionsPerTurn && wave.state == Wave::State::Running; ++i) {
      const u64 address = wave.pc;
      const Instruction* instruction = nullptr;
      try {
        instruction = &kernel_.instruction_at(address);
        wave.pc += instruction->size;
        if (instruction->execute != nullptr) (*instruction->execute)(wave, *instruction);
      } catch (Fault& fault) {
        fault.message +=
            fmt::format("\n  in group ({}), at {}{:+#x}{}", fmt::join(group_id, ", "), kernel_.metadata.name,
                        static_cast<i64>(address - kernel_.entry()), instruction ? ": " + instruction->text : "");
        throw;
      }
    }
  }

  void run_group(const Extent& group_id, const std::stop_token& stop) {
    std::deque<Wave> waves = start_waves(group_id);
    const auto any_is = [&](Wave::State state) { return std::ranges::count(waves, state, &Wave::state) != 0; };
    while (any_is(Wave::State::Running) && !stop.stop_requested()) {
      for (Wave& wave : waves) take_turn(wave, group_id);
      if (any_is(Wave::State::Running)) continue;
      for (Wave& wave : waves) {
        if (wave.state == Wave::State::AtBarrier) wave.state = Wave::State::Running;
      }
    }
  }

  const hsa_kernel_dispatch_packet_t& packet_;
  const hsa_queue_t& queue_;
  const u64 index_;
  Kernel& kernel_;
  const KernelDescriptor& descriptor_;
  const Extent grid_;
  const Extent group_;
  const unsigned wave_size_;
  const u64 wave_scratch_;
  AddressSpace memory_;
  std::vector<u32> local_;
  std::vector<u32> scratch_;
};

}  // namespace

void dispatch(const hsa_kernel_dispatch_packet_t& packet, const hsa_queue_t& queue, u64 index,
              const std::stop_token& stop) {
  Kernel& kernel = kernel_at(packet.kernel_object);
  const std::lock_guard guard(kernel.mutex);
  Dispatch(packet, queue, index, kernel).run(stop);
}

}  // namespace kernport::sim
