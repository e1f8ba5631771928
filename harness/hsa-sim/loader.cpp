#include "harness/hsa-sim/loader.h"

#include <elf.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "harness/hsa-sim/memory.h"

namespace kernport::sim {
namespace {

using hsa::part_of;
using hsa::record_at;

constexpr unsigned kGfx1030 = 0x36;
constexpr unsigned kAbiOfVersion5 = 3;
constexpr unsigned kAbsoluteRelocation = 3;
constexpr unsigned kRelativeRelocation = 13;

std::mutex mutex;
std::map<u64, Kernel*>& launchable = *new std::map<u64, Kernel*>;

template <class Record>
std::vector<Record> records(std::string_view bytes) {
  std::vector<Record> list;
  for (size_t at = 0; at < bytes.size(); at += sizeof(Record)) list.push_back(record_at<Record>(bytes, at));
  return list;
}

/// The tables of a code object that loading needs.
struct Elf {
  explicit Elf(std::string_view bytes) : header(record_at<Elf64_Ehdr>(bytes, 0)) {
    segments = records<Elf64_Phdr>(part_of(bytes, header.e_phoff, header.e_phnum * sizeof(Elf64_Phdr)));
    std::erase_if(segments, [](const Elf64_Phdr& segment) { return segment.p_type != PT_LOAD; });
    const auto sections = records<Elf64_Shdr>(part_of(bytes, header.e_shoff, header.e_shnum * sizeof(Elf64_Shdr)));
    const auto content = [&](const Elf64_Shdr& section) { return part_of(bytes, section.sh_offset, section.sh_size); };
    for (const Elf64_Shdr& section : sections) {
      if (section.sh_type == SHT_RELA && (section.sh_flags & SHF_ALLOC) != 0)
        relocations = records<Elf64_Rela>(content(section));
      if (section.sh_type != SHT_DYNSYM) continue;
      symbols = records<Elf64_Sym>(content(section));
      names = content(sections.at(section.sh_link));
    }
  }

  u64 address_of(const std::string& name) const {
    for (const Elf64_Sym& symbol : symbols) {
      if (names.substr(symbol.st_name).starts_with(name + '\0')) return symbol.st_value;
    }
    throw std::runtime_error("the code object lacks the symbol " + name);
  }

  Elf64_Ehdr header;
  std::vector<Elf64_Phdr> segments;
  std::vector<Elf64_Sym> symbols;
  std::vector<Elf64_Rela> relocations;
  std::string_view names;
};

void put(std::string_view image, u64 offset, std::string_view bytes) {
  std::ranges::copy(bytes, const_cast<char*>(part_of(image, offset, bytes.size()).data()));
}

void relocate(const Elf& elf, std::string_view image) {
  for (const Elf64_Rela& relocation : elf.relocations) {
    const unsigned type = ELF64_R_TYPE(relocation.r_info);
    if (type != kAbsoluteRelocation && type != kRelativeRelocation) {
      throw std::runtime_error(fmt::format("relocations of type {} are not simulated", type));
    }
    const u64 value = reinterpret_cast<u64>(image.data()) + relocation.r_addend +
                      elf.symbols.at(ELF64_R_SYM(relocation.r_info)).st_value;
    put(image, relocation.r_offset, {reinterpret_cast<const char*>(&value), sizeof value});
  }
}

}  // namespace

const Instruction& Kernel::instruction_at(u64 address) {
  if (const auto found = decoded.find(address); found != decoded.end()) return found->second;
  const u64 offset = address - reinterpret_cast<u64>(code.data());
  require(offset < code.size() && offset % 4 == 0, HSA_STATUS_ERROR_MEMORY_FAULT, "a jump has left the code");
  return decoded.emplace(address, decode(code.substr(offset), descriptor.wave_size())).first->second;
}

Executable::~Executable() {
  const std::lock_guard guard(mutex);
  for (const Kernel& kernel : kernels_) launchable.erase(kernel.object);
  std::ranges::for_each(images_, release);
}

void Executable::load(std::string_view code_object) try {
  require(!is_frozen_, HSA_STATUS_ERROR_FROZEN_EXECUTABLE);
  const hsa::Metadata metadata = hsa::read_metadata(code_object);
  const Elf elf(code_object);
  if (elf.header.e_ident[EI_ABIVERSION] != kAbiOfVersion5)
    throw std::runtime_error("the code object is not of version 5");
  if ((elf.header.e_flags & 0xFF) != kGfx1030) {
    throw Fault{HSA_STATUS_ERROR_INCOMPATIBLE_ARGUMENTS, "the code object is for " + metadata.target + ", not gfx1030"};
  }

  size_t size = 0;
  for (const Elf64_Phdr& segment : elf.segments) size = std::max(size, segment.p_vaddr + segment.p_memsz);
  const std::string_view image(images_.emplace_back(allocate(size, Origin::Runtime)), size);
  std::string_view code;
  for (const Elf64_Phdr& segment : elf.segments) {
    put(image, segment.p_vaddr, part_of(code_object, segment.p_offset, segment.p_filesz));
    if ((segment.p_flags & PF_X) != 0) code = part_of(image, segment.p_vaddr, segment.p_memsz);
  }
  relocate(elf, image);
  for (const hsa::KernelMetadata& entry : metadata.kernels) {
    const u64 offset = elf.address_of(entry.symbol);
    Kernel& kernel = kernels_.emplace_back();
    kernel.metadata = entry;
    kernel.descriptor = record_at<KernelDescriptor>(image, offset);
    kernel.object = reinterpret_cast<u64>(image.data()) + offset;
    kernel.code = code;
  }
} catch (const std::exception& error) {
  throw Fault{HSA_STATUS_ERROR_INVALID_CODE_OBJECT, error.what()};
}

void Executable::freeze() {
  require(!is_frozen_, HSA_STATUS_ERROR_FROZEN_EXECUTABLE);
  is_frozen_ = true;
  const std::lock_guard guard(mutex);
  for (Kernel& kernel : kernels_) launchable[kernel.object] = &kernel;
}

const Kernel& Executable::find(std::string_view symbol) const {
  const auto found =
      std::ranges::find_if(kernels_, [&](const Kernel& kernel) { return kernel.metadata.symbol == symbol; });
  require(found != kernels_.end(), HSA_STATUS_ERROR_INVALID_SYMBOL_NAME);
  return *found;
}

Kernel& kernel_at(u64 object) {
  const std::lock_guard guard(mutex);
  const auto found = launchable.find(object);
  require(found != launchable.end(), HSA_STATUS_ERROR_INVALID_CODE_OBJECT,
          "bad packet: its kernel object is not that of a frozen executable");
  return *found->second;
}

}  // namespace kernport::sim
