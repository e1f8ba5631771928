#include "translator/frontend/unsupported.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>

namespace kernport {
namespace {

constexpr auto kFeatures = std::to_array<UnsupportedFeature>({
    {"textures", "Textures and surfaces", "Read the data through a pointer.",
     "texture_*.h cuda_texture_types.h surface_*.h",
     "texture surface tex1D* tex2D* tex3D* texCubemap* surf1D* surf2D* surf3D* cudaTexture* cudaSurface* cudaArray* "
     "cudaMallocArray cudaMalloc3DArray cudaFreeArray cudaMemcpyToArray* cudaMemcpy2DToArray* cudaChannelFormat* "
     "cudaCreateChannelDesc cudaCreateTextureObject cudaDestroyTextureObject cudaCreateSurfaceObject "
     "cudaDestroySurfaceObject cudaBindTexture* cudaUnbindTexture cudaResource*"},
    {"graphs", "Graphs", "Launch the work on a stream.", "",
     "cudaGraph_t cudaGraphExec* cudaGraphNode* cudaGraphAdd* cudaGraphCreate cudaGraphDestroy* cudaGraphInstantiate* "
     "cudaGraphLaunch cudaGraphGet* cudaGraphClone cudaStreamBeginCapture cudaStreamEndCapture cudaStreamCapture* "
     "cudaKernelNodeParams"},
    {"graphics", "Sharing with graphics APIs", "Copy the data through host memory.",
     "cuda_gl_interop.h cuda_d3d* cuda_vdpau_interop.h cuda_egl_interop.h", "cudaGraphics* cudaGL*"},
    {"inline-ptx", "Inline PTX", "Use the intrinsic function or plain C++ for the same operation."},
    {"dynamic-parallelism", "Launches from device code", "Launch the kernel from the host."},
    {"grid-sync", "Synchronising a whole grid or cluster", "End the kernel there, and launch the rest as another.", "",
     "cudaLaunchCooperativeKernel* this_multi_grid multi_grid_group this_cluster cluster_group"},
    {"divergent-warps", "One warp operation reached from two branches", "Move the operation out of the branches."},
    {"recursion", "Recursion in device code", "Use a loop with a stack of its own."},
    {"virtual-calls", "Virtual calls and virtual bases in device code", "Use a template or a switch."},
    {"function-pointers", "Pointers to functions or members in device code", "Pass a functor or a lambda."},
    {"device-heap", "malloc, free, new and delete in device code", "Allocate the memory on the host."},
    {"host-functions", "Other library functions in device code", "Call the function on the host."},
    {"clock", "Clock counters in device code", "Time the kernel with events."},

    {"tensor-cores", "Tensor cores", "Multiply the tiles with plain loops.", "mma.h cutlass/* cute/*", "nvcuda wmma"},
    {"small-floats", "6- and 4-bit floats, and vectors of 8-bit ones", "Use single 8-bit floats, or half.",
     "cuda_fp6.h cuda_fp4.h", "__nv_fp8x* __nv_fp8_e8m0 __nv_cvt_*fp8x2* __nv_fp6* __nv_fp4*"},
    {"async-copies", "Asynchronous copies and barriers", "Copy with a loop, then call __syncthreads.",
     "cuda_pipeline*.h cuda_awbarrier*.h cooperative_groups/memcpy_async.h", "__pipeline_* memcpy_async"},
    {"thrust", "Thrust", "Write the algorithm as a kernel, or run it on the host.", "thrust/*", "thrust"},
    {"cub", "CUB", "Write the primitive with warp operations and shared memory.", "cub/*", "cub"},
    {"libcudacxx", "libcu++", "Use the std namespace, or the atomic functions.",
     "cuda/std/* cuda/atomic cuda/barrier cuda/pipeline cuda/semaphore cuda/latch cuda/functional cuda/ptx "
     "cuda/annotated_ptr"},
    {"libraries", "cuBLAS, cuFFT, cuRAND and NVIDIA's other libraries", "Use an OpenCL or CPU library.",
     "cublas* cufft* curand* cusparse* cusolver* cudnn* cutensor* nccl.h npp* nvjpeg.h nvml.h nvrtc.h cupti*",
     "cublas* CUBLAS_* cufft* CUFFT_* curand* CURAND_* cusparse* cusolver* cudnn* nccl* nvrtc*"},
    {"driver-api", "The driver API", "Use the runtime API.", "",
     "cuInit cuCtx* cuDevice* cuModule* cuMem* cuLaunch* cuStream* cuEvent* CUresult CUdevice* CUcontext CUmodule "
     "CUfunction"},
    {"other", "Other C++ in device code", "Write it in another way."},
});

bool matches(std::string_view patterns, std::string_view text) {
  while (!patterns.empty()) {
    const std::string_view pattern = patterns.substr(0, patterns.find(' '));
    patterns.remove_prefix(std::min(patterns.size(), pattern.size() + 1));
    const size_t star = pattern.find('*');
    if (star == std::string_view::npos
            ? text == pattern
            : text.starts_with(pattern.substr(0, star)) && text.ends_with(pattern.substr(star + 1))) {
      return true;
    }
  }
  return false;
}

const UnsupportedFeature* find(std::string_view UnsupportedFeature::* patterns, std::string_view text) {
  const auto* found =
      std::ranges::find_if(kFeatures, [&](const UnsupportedFeature& row) { return matches(row.*patterns, text); });
  return found == kFeatures.end() ? nullptr : found;
}

/// Puts `uses` in the order of the source, with each feature once for a line, and describes them.
std::string describe(std::vector<UnsupportedUse>& uses) {
  const auto key = [](const UnsupportedUse& use) {
    return std::tuple(use.location.file, use.location.line, use.feature);
  };
  std::ranges::sort(uses, {}, [&](const UnsupportedUse& use) { return std::pair(key(use), use.location.column); });
  uses.erase(std::ranges::unique(uses, {}, key).begin(), uses.end());
  std::string text;
  for (const UnsupportedUse& use : uses) text += (text.empty() ? "" : "\n") + to_string(use);
  return text;
}

}  // namespace

std::span<const UnsupportedFeature> unsupported_features() { return kFeatures; }

const UnsupportedFeature& unsupported_feature(std::string_view id) {
  const UnsupportedFeature* feature = find(&UnsupportedFeature::id, id);
  if (feature == nullptr) throw InternalError(fmt::format("there is no feature '{}'", id));
  return *feature;
}

const UnsupportedFeature* feature_of_header(std::string_view header) {
  return find(&UnsupportedFeature::headers, header);
}
const UnsupportedFeature* feature_of_name(std::string_view name) { return find(&UnsupportedFeature::names, name); }

std::string to_string(const UnsupportedUse& use) {
  return fmt::format("{}: error: not supported: {} ({}). {}", to_string(use.location), use.feature->title, use.detail,
                     use.feature->advice);
}

std::string unsupported_features_markdown() {
  std::string text = "| Feature | Name in `--assess` | What to do |\n|---|---|---|\n";
  for (const UnsupportedFeature& row : kFeatures)
    text += fmt::format("| {} | `{}` | {} |\n", row.title, row.id, row.advice);
  return text;
}

UnsupportedError::UnsupportedError(std::vector<UnsupportedUse> found)
    : SourceError(describe(found)), uses(std::move(found)) {}

}  // namespace kernport
