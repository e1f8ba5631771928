#include "rewriters/hsa/code_object.h"

#include <elf.h>

#include <nlohmann/json.hpp>

namespace kernport::hsa {
namespace {

constexpr Elf64_Word kMetadataNote = 32;

std::string_view find_note(std::string_view code_object) {
  const auto header = record_at<Elf64_Ehdr>(code_object, 0);
  if (!code_object.starts_with(ELFMAG) || header.e_machine != EM_AMDGPU) {
    throw std::runtime_error("this is not an AMDGPU code object");
  }
  const auto padded = [](uint64_t size) { return (size + 3) / 4 * 4; };
  for (size_t i = 0; i < header.e_phnum; ++i) {
    const auto segment = record_at<Elf64_Phdr>(code_object, header.e_phoff + i * sizeof(Elf64_Phdr));
    if (segment.p_type != PT_NOTE) continue;
    for (uint64_t at = segment.p_offset; at < segment.p_offset + segment.p_filesz;) {
      const auto note = record_at<Elf64_Nhdr>(code_object, at);
      at += sizeof note + padded(note.n_namesz);
      if (note.n_type == kMetadataNote) return part_of(code_object, at, note.n_descsz);
      at += padded(note.n_descsz);
    }
  }
  throw std::runtime_error("the code object has no metadata");
}

KernelMetadata read_kernel(const nlohmann::json& entry) {
  KernelMetadata kernel{.name = entry.at(".name"),
                        .symbol = entry.at(".symbol"),
                        .argument_bytes = entry.at(".kernarg_segment_size"),
                        .argument_alignment = entry.at(".kernarg_segment_align"),
                        .local_bytes = entry.at(".group_segment_fixed_size"),
                        .scratch_bytes = entry.at(".private_segment_fixed_size"),
                        .has_dynamic_stack = entry.value(".uses_dynamic_stack", false),
                        .max_group_size = entry.at(".max_flat_workgroup_size"),
                        .wave_size = entry.at(".wavefront_size"),
                        .vector_registers = entry.at(".vgpr_count"),
                        .scalar_registers = entry.at(".sgpr_count"),
                        .vector_spills = entry.value(".vgpr_spill_count", 0U),
                        .scalar_spills = entry.value(".sgpr_spill_count", 0U)};
  for (const nlohmann::json& argument : entry.value(".args", nlohmann::json::array())) {
    kernel.arguments.push_back({argument.value(".name", ""), argument.at(".value_kind"), argument.at(".offset"),
                                argument.at(".size"), argument.value(".pointee_align", 1U)});
  }
  return kernel;
}

}  // namespace

std::string_view part_of(std::string_view code_object, uint64_t offset, uint64_t size) {
  if (offset > code_object.size() || size > code_object.size() - offset) {
    throw std::runtime_error("the code object is cut short");
  }
  return code_object.substr(offset, size);
}

Metadata read_metadata(std::string_view code_object) try {
  const nlohmann::json note = nlohmann::json::from_msgpack(find_note(code_object));
  Metadata metadata{.target = note.at("amdhsa.target"),
                    .printf_calls = note.value("amdhsa.printf", std::vector<std::string>())};
  for (const nlohmann::json& entry : note.at("amdhsa.kernels")) metadata.kernels.push_back(read_kernel(entry));
  return metadata;
} catch (const nlohmann::json::exception& error) {
  throw std::runtime_error(std::string("the code object's metadata is damaged: ") + error.what());
}

}  // namespace kernport::hsa
