#include "runtime-shim/opencl/compiler/client.h"

#include <dlfcn.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <stdexcept>

#include "runtime-shim/opencl/compiler/cache.h"
#include "runtime-shim/opencl/compiler/digest.h"

namespace kernport::opencl {
namespace {

namespace fs = std::filesystem;

/// The folder above the one that this library is in. Found on loading, before the application changes folder.
const fs::path& prefix = *new fs::path([] {
  Dl_info library = {};
  dladdr(reinterpret_cast<void*>(&build_program), &library);
  std::error_code ignored;
  return fs::weakly_canonical(library.dli_fname, ignored).parent_path().parent_path();
}());

fs::path compiler_path() { return prefix / "libexec/kernport/kernport-compile"; }

/// Changes whenever the compiler or a header that kernels include does.
const std::string& toolchain_identity() {
  static const std::string& identity = *new std::string([] {
    std::set<fs::path> files = {compiler_path()};
    std::error_code ignored;
    for (const auto& entry : fs::recursive_directory_iterator(prefix / "include/kernport", ignored)) {
      if (entry.is_regular_file()) files.insert(entry.path());
    }
    std::string text = KERNPORT_VERSION;
    for (const fs::path& file : files) {
      text += " " + file.filename().string() + " " + std::to_string(fs::file_size(file, ignored)) + " " +
              std::to_string(fs::last_write_time(file, ignored).time_since_epoch().count());
    }
    return digest(text);
  }());
  return identity;
}

template <class Reply>
Reply ask_compiler(const char* job, const std::string& request) {
  const ProcessResult result = run_process({compiler_path(), job}, request);
  const std::optional<std::string_view> reply = unseal(result.output);
  if (!reply) throw std::runtime_error("the compiler ended without a result\n" + result.errors);
  return decode<Reply>(*reply);
}

bool is_unchanged(const Dependency& dependency) { return file_digest(dependency.path) == dependency.digest; }

}  // namespace

BuildReply build_program(const BuildRequest& request) {
  const Cache& cache = Cache::of_this_user();
  const std::string encoded = encode(request);
  const std::string key = digest(toolchain_identity() + encoded);
  if (const std::optional<std::string> entry = cache.load(key)) {
    auto reply = decode<BuildReply>(*entry);
    if (std::ranges::all_of(reply.dependencies, is_unchanged)) return reply;
  }
  auto reply = ask_compiler<BuildReply>("build", encoded);
  if (reply.succeeded && reply.is_repeatable) cache.store(key, encode(reply));
  return reply;
}

std::string compile_for_hsa(const HsaRequest& request) {
  const Cache& cache = Cache::of_this_user();
  const std::string encoded = encode(request);
  const char* libraries = std::getenv("ROCM_PATH");
  const std::string key = digest(toolchain_identity() + (libraries ? libraries : "") + encoded);
  if (std::optional<std::string> code_object = cache.load(key)) return std::move(*code_object);
  auto reply = ask_compiler<CodeReply>("hsa", encoded);
  if (!reply.error.empty()) throw std::runtime_error(reply.error);
  cache.store(key, reply.shared_object);
  return std::move(reply.shared_object);
}

std::string install_prefix() { return prefix; }

LoadedCode::LoadedCode(const CodeRequest& request, const std::string& machine) {
  const Cache& cache = Cache::of_this_user();
  const std::string encoded = encode(request);
  const std::string key = digest(toolchain_identity() + machine + encoded);
  std::optional<std::string> shared_object = cache.load(key);
  bool is_cached = shared_object.has_value();
  if (!is_cached) {
    auto reply = ask_compiler<CodeReply>("code", encoded);
    if (!reply.error.empty()) throw std::runtime_error("cannot compile '" + request.kernel + "':\n" + reply.error);
    shared_object = std::move(reply.shared_object);
    is_cached = cache.store(key, *shared_object);
  }

  if (is_cached) library_ = dlopen(cache.path(key).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library_ == nullptr) {
    // The cache is full or read-only, forbids running code, or has just lost the entry.
    memory_file_ = File::in_memory(*shared_object);
    library_ = dlopen(memory_file_.path().c_str(), RTLD_NOW | RTLD_LOCAL);
  }
  if (library_ != nullptr) code_ = static_cast<const KernelCode*>(dlsym(library_, "kernport_kernel"));
  if (code_ == nullptr) throw std::runtime_error("cannot load '" + request.kernel + "': " + dlerror());
}

LoadedCode::~LoadedCode() {
  dlclose(library_);
  if (memory_file_.descriptor() < 0) return;
  // A library that stays loaded keeps its name, which must then never come to mean another file.
  if (void* resident = dlopen(memory_file_.path().c_str(), RTLD_NOW | RTLD_NOLOAD)) {
    dlclose(resident);
    memory_file_.keep_open();
  }
}

}  // namespace kernport::opencl
