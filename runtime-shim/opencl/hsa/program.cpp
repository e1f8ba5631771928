#include "runtime-shim/opencl/hsa/program.h"

#include <algorithm>
#include <cstdio>

#include "runtime-shim/opencl/hsa/arguments.h"
#include "runtime-shim/opencl/hsa/print_buffer.h"

namespace kernport::opencl {
namespace {

/// For each work-item of a kernel that recurses.
constexpr uint32_t kDynamicStackBytes = 16 << 10;

/// A frozen executable.
class Code {
 public:
  Code(Gpu& gpu, std::string code_object)
      : gpu_(gpu), hsa_(gpu.runtime), bytes_(std::move(code_object)), metadata_(hsa::read_metadata(bytes_)) {}
  Code(const Code&) = delete;
  Code& operator=(const Code&) = delete;
  ~Code() {
    if (executable_.handle != 0) hsa_.executable_destroy(executable_);
    if (reader_.handle != 0) hsa_.code_object_reader_destroy(reader_);
  }

  void load(const LinkedProgram& program) {
    if (program.kernels.empty()) return;
    const auto profile = hsa_.property<hsa_profile_t>(gpu_.agent, HSA_AGENT_INFO_PROFILE);
    hsa_.check(hsa_.code_object_reader_create_from_memory(bytes_.data(), bytes_.size(), &reader_), "read the code");
    hsa_.check(hsa_.executable_create_alt(profile, HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, nullptr, &executable_),
               "create an executable");
    hsa_.check(hsa_.executable_load_agent_code_object(executable_, gpu_.agent, reader_, nullptr, nullptr),
               "load the code");
    hsa_.check(hsa_.executable_freeze(executable_, nullptr), "freeze the executable");
    for (const KernelSignature& signature : program.kernels) kernels_.push_back(find(signature));
  }

  void check(size_t index, const Range& range) const {
    const hsa::KernelMetadata* kernel = kernels_[index].metadata;
    if (kernel == nullptr)
      throw ApiError{CL_INVALID_KERNEL, "the kernel is absent on HSA, or has other parameters there"};
    require(range.local[0] * range.local[1] * range.local[2] <= kernel->max_group_size, CL_INVALID_WORK_GROUP_SIZE);
    if (std::ranges::max(range.global) > UINT32_MAX)
      throw ApiError{CL_INVALID_GLOBAL_WORK_SIZE, "on HSA, each global size must fit in 32 bits"};
  }

  void run(size_t index, const Dispatch& dispatch) const {
    const hsa::KernelMetadata& kernel = *kernels_[index].metadata;
    const PinnedBuffers pinned(hsa_, dispatch.buffers);
    std::unique_ptr<Channel> channel = gpu_.take_channel();
    char* prints = metadata_.printf_calls.empty() ? nullptr : channel->print_memory(kPrintBufferBytes);
    if (prints != nullptr) reset_print_buffer(prints);
    char* arguments = channel->argument_memory(kernel.argument_bytes);
    const size_t local_bytes = write_arguments(kernel, dispatch, pinned, prints, arguments);
    if (local_bytes > kHsaLocalMemoryBytes) {
      throw ApiError{CL_OUT_OF_RESOURCES,
                     "'" + kernel.name + "' needs " + std::to_string(local_bytes) + " bytes of local memory"};
    }

    const Range& range = dispatch.range;
    hsa_kernel_dispatch_packet_t packet = {};
    packet.setup = range.dimensions << HSA_KERNEL_DISPATCH_PACKET_SETUP_DIMENSIONS;
    packet.workgroup_size_x = range.local[0];
    packet.workgroup_size_y = range.local[1];
    packet.workgroup_size_z = range.local[2];
    packet.grid_size_x = range.global[0];
    packet.grid_size_y = range.global[1];
    packet.grid_size_z = range.global[2];
    packet.private_segment_size = kernel.scratch_bytes + (kernel.has_dynamic_stack ? kDynamicStackBytes : 0);
    packet.group_segment_size = local_bytes;
    packet.kernel_object = kernels_[index].object;
    packet.kernarg_address = arguments;
    hsa_.check(channel->run(packet), "run '" + kernel.name + "'");

    if (prints != nullptr) {
      const std::string text = printed_text(prints, metadata_.printf_calls);
      std::fwrite(text.data(), 1, text.size(), stdout);
      std::fflush(stdout);
    }
    gpu_.give_back(std::move(channel));
  }

 private:
  struct Kernel {
    const hsa::KernelMetadata* metadata = nullptr;
    uint64_t object = 0;
  };

  /// The signature comes from the CPU's front end, where a macro such as __IMAGE_SUPPORT__ may differ.
  static bool agree(const KernelSignature& signature, const hsa::KernelMetadata& kernel) {
    const auto hidden = std::ranges::find_if(kernel.arguments, &hsa::ArgumentLayout::is_hidden);
    return std::equal(signature.parameters.begin(), signature.parameters.end(), kernel.arguments.begin(), hidden,
                      [](const Parameter& parameter, const hsa::ArgumentLayout& argument) {
                        if (parameter.kind == ParameterKind::Local) return argument.kind == "dynamic_shared_pointer";
                        return argument.kind == (parameter.is_pointer() ? "global_buffer" : "by_value") &&
                               argument.size == parameter.size;
                      });
  }

  Kernel find(const KernelSignature& signature) const {
    const auto metadata = std::ranges::find(metadata_.kernels, signature.name, &hsa::KernelMetadata::name);
    if (metadata == metadata_.kernels.end() || !agree(signature, *metadata)) return {};
    Kernel kernel{&*metadata};
    hsa_executable_symbol_t symbol = {};
    const std::string action = "find '" + signature.name + "'";
    hsa_.check(hsa_.executable_get_symbol_by_name(executable_, metadata->symbol.c_str(), &gpu_.agent, &symbol), action);
    hsa_.check(hsa_.executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT, &kernel.object),
               action);
    return kernel;
  }

  Gpu& gpu_;
  HsaRuntime& hsa_;
  const std::string bytes_;  // the runtime refers to them for as long as the executable lives
  const hsa::Metadata metadata_;
  hsa_code_object_reader_t reader_{};
  hsa_executable_t executable_{};
  std::vector<Kernel> kernels_;  // in the order of LinkedProgram::kernels
};

class HsaProgram : public DeviceProgram {
 public:
  explicit HsaProgram(std::shared_ptr<const Code> code) : code_(std::move(code)) {}

  Work prepare(size_t kernel, std::shared_ptr<const Dispatch> dispatch) override {
    code_->check(kernel, dispatch->range);
    return {[code = code_, kernel, dispatch = std::move(dispatch)] { code->run(kernel, *dispatch); }, false};
  }

 private:
  const std::shared_ptr<const Code> code_;
};

}  // namespace

std::unique_ptr<DeviceProgram> load_on_gpu(Gpu& gpu, const LinkedProgram& program, std::string code_object) {
  auto code = std::make_shared<Code>(gpu, std::move(code_object));
  code->load(program);
  return std::make_unique<HsaProgram>(std::move(code));
}

}  // namespace kernport::opencl
