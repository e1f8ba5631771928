#include <fmt/format.h>
#include <llvm/Support/JSON.h>

#include "rewriters/hsa/code_object.h"
#include "rewriters/hsa/rewriter.h"

namespace kernport::hsa {
namespace {

std::string gpu_of(const Metadata& metadata) { return metadata.target.substr(metadata.target.find("gfx")); }

std::string registers(unsigned count, unsigned spills) {
  return spills == 0 ? std::to_string(count) : fmt::format("{}, and {} spilled", count, spills);
}

}  // namespace

std::string explain_as_text(const Output& output) {
  const Metadata metadata = read_metadata(output.code_object);
  std::string text;
  for (const KernelMetadata& kernel : metadata.kernels) {
    text += fmt::format(
        "{} on {}, in waves of {} and groups of up to {}\n"
        "  vector registers  {}\n"
        "  scalar registers  {}\n"
        "  local memory      {} bytes\n"
        "  scratch           {} bytes for each work-item{}\n"
        "  occupancy         {} waves on each SIMD\n",
        kernel.name, gpu_of(metadata), kernel.wave_size, kernel.max_group_size,
        registers(kernel.vector_registers, kernel.vector_spills),
        registers(kernel.scalar_registers, kernel.scalar_spills), kernel.local_bytes, kernel.scratch_bytes,
        kernel.has_dynamic_stack ? ", and a stack of unknown depth" : "", output.waves_per_simd.at(kernel.name));
  }
  return text;
}

std::string explain_as_json(const Output& output) {
  const Metadata metadata = read_metadata(output.code_object);
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::json::OStream json(stream, 2);
  json.object([&] {
    json.attribute("gpu", gpu_of(metadata));
    json.attributeArray("kernels", [&] {
      for (const KernelMetadata& kernel : metadata.kernels) {
        json.object([&] {
          json.attribute("name", kernel.name);
          json.attribute("wave_size", kernel.wave_size);
          json.attribute("max_group_size", kernel.max_group_size);
          json.attribute("vector_registers", kernel.vector_registers);
          json.attribute("scalar_registers", kernel.scalar_registers);
          json.attribute("vector_spills", kernel.vector_spills);
          json.attribute("scalar_spills", kernel.scalar_spills);
          json.attribute("local_bytes", kernel.local_bytes);
          json.attribute("scratch_bytes", kernel.scratch_bytes);
          json.attribute("dynamic_stack", kernel.has_dynamic_stack);
          json.attribute("waves_per_simd", output.waves_per_simd.at(kernel.name));
        });
      }
    });
  });
  return text + "\n";
}

}  // namespace kernport::hsa
