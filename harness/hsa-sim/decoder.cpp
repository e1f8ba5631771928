// Reads the text that LLVM's disassembler prints. Unlike its operand lists, the text says what each operand is.
#include <fmt/format.h>
#include <llvm-c/Disassembler.h>
#include <llvm-c/Target.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "harness/hsa-sim/instruction.h"
#include "harness/hsa-sim/isa/opcodes.h"

namespace kernport::sim {
namespace {

using Kind = Operand::Kind;

const Opcodes& opcodes() {
  static const Opcodes& table = *new Opcodes([] {
    Opcodes rows;
    for (const auto add : {add_scalar, add_integer, add_floating, add_cross_lane, add_memory}) add(rows);
    return rows;
  }());
  return table;
}

/// These concern only timing and caches.
bool does_nothing(std::string_view name) {
  static const auto& names =
      *new std::set<std::string_view>{"s_nop",        "s_sleep",   "s_clause", "s_setprio",      "s_inst_prefetch",
                                      "s_dcache_inv", "s_gl1_inv", "v_nop",    "buffer_gl0_inv", "buffer_gl1_inv"};
  return name.starts_with("s_waitcnt") || names.contains(name);
}

size_t disassemble(std::string_view code, unsigned wave_size, std::string& text) {
  static std::mutex mutex;
  static LLVMDisasmContextRef contexts[2];
  const std::lock_guard guard(mutex);
  LLVMDisasmContextRef& context = contexts[wave_size / 64];
  if (context == nullptr) {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUDisassembler();
    const std::string features = fmt::format("+wavefrontsize{}", wave_size);
    context =
        LLVMCreateDisasmCPUFeatures("amdgcn-amd-amdhsa", "gfx1030", features.c_str(), nullptr, 0, nullptr, nullptr);
  }
  std::vector<u8> bytes(code.begin(), code.begin() + std::min<size_t>(code.size(), 32));
  char line[256] = "";
  const size_t size = LLVMDisasmInstruction(context, bytes.data(), bytes.size(), 0, line, sizeof line);
  text = line + (line[0] == '\t' ? 1 : 0);
  return size;
}

/// Splits at the commas and spaces that are outside brackets.
std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words(1);
  int depth = 0;
  for (const char character : text) {
    depth += (character == '(' || character == '[') - (character == ')' || character == ']');
    if (depth != 0 || (character != ',' && character != ' ')) {
      words.back() += character;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

bool strip(std::string& word, std::string_view before, std::string_view after = "") {
  if (!word.starts_with(before) || !word.ends_with(after)) return false;
  word = word.substr(before.size(), word.size() - before.size() - after.size());
  return true;
}

i64 number(const std::string& word) { return static_cast<i64>(std::strtoull(word.c_str(), nullptr, 0)); }

Operand read_plain_operand(const std::string& word) {
  static const auto& named =
      *new std::map<std::string_view, Operand>{{"off", {}},
                                               {"null", {}},
                                               {"vcc", {Kind::Scalar, kVcc, 2}},
                                               {"vcc_lo", {Kind::Scalar, kVcc}},
                                               {"vcc_hi", {Kind::Scalar, kVcc + 1}},
                                               {"m0", {Kind::Scalar, kM0}},
                                               {"exec", {Kind::Scalar, kExec, 2}},
                                               {"exec_lo", {Kind::Scalar, kExec}},
                                               {"exec_hi", {Kind::Scalar, kExec + 1}},
                                               {"src_shared_base", {.kind = Kind::Integer, .bits = kSharedAperture}},
                                               {"src_private_base", {.kind = Kind::Integer, .bits = kPrivateAperture}},
                                               {"0.5", {.kind = Kind::Real, .real = 0.5}},
                                               {"1.0", {.kind = Kind::Real, .real = 1}},
                                               {"2.0", {.kind = Kind::Real, .real = 2}},
                                               {"4.0", {.kind = Kind::Real, .real = 4}},
                                               {"-0.5", {.kind = Kind::Real, .real = -0.5}},
                                               {"-1.0", {.kind = Kind::Real, .real = -1}},
                                               {"-2.0", {.kind = Kind::Real, .real = -2}},
                                               {"-4.0", {.kind = Kind::Real, .real = -4}}};
  if (const auto found = named.find(word); found != named.end()) return found->second;
  if (word.starts_with("0.1591")) return {.kind = Kind::Real, .real = 0x1.45f306dc9c882p-3};  // 1 / (2 pi)
  if (word.starts_with("hwreg(")) return {Kind::Name};
  if (word[0] == '-' || std::isdigit(word[0]) != 0) {
    return {.kind = word.starts_with("0x") ? Kind::Literal : Kind::Integer, .bits = static_cast<u64>(number(word))};
  }
  const Kind file = word[0] == 's' ? Kind::Scalar : Kind::Vector;
  if (word.find_first_of("sv") != 0 || word.find_first_not_of("0123456789[:]", 1) != std::string::npos) {
    not_simulated("the operand " + word);
  }
  if (word[1] != '[') return {file, static_cast<unsigned>(number(word.substr(1)))};
  const unsigned first = number(word.substr(2));
  return {file, first, static_cast<unsigned>(number(word.substr(word.find(':') + 1))) - first + 1};
}

Operand read_operand(std::string word) {
  const bool extends_sign = strip(word, "sext(", ")");
  const bool negates = strip(word, "neg(", ")") || (std::isdigit(word[1]) == 0 && strip(word, "-"));
  const bool takes_absolute = strip(word, "|", "|");
  strip(word, "lit(", ")");
  Operand operand = read_plain_operand(word);
  operand.negates = negates;
  operand.takes_absolute = takes_absolute;
  operand.extends_sign = extends_sign;
  return operand;
}

/// "[1,0,1]"
unsigned bit_list(std::string_view text) {
  unsigned bits = 0;
  for (size_t i = 0; 2 * i + 1 < text.size(); ++i) bits |= (text[2 * i + 1] == '1' ? 1U : 0U) << i;
  return bits;
}

/// "BYTE_2", "WORD_1" or "DWORD"
Field field(std::string_view text) {
  if (text == "DWORD") return {};
  const unsigned width = text.starts_with("BYTE") ? 8 : 16;
  return {(text.back() - '0') * width, width};
}

/// False if `word` is not a modifier.
bool read_modifier(const std::string& word, Instruction& instruction) {
  using Rest = Instruction::Rest;
  if (word == "glc" || word == "slc" || word == "dlc" || word == "offen" || word == "row_mirror" ||
      word == "row_half_mirror") {
    return true;
  }
  if (word == "clamp") return instruction.clamps = true;
  const size_t colon = word.find_first_of(":[(");
  if (colon == std::string::npos || word[colon] != ':') return false;
  const std::string name = word.substr(0, colon);
  const std::string value = word.substr(colon + 1);
  // clang-format off
  if (name == "offset" || name == "offset0") instruction.offsets[0] = number(value);
  else if (name == "offset1") instruction.offsets[1] = number(value);
  else if (name == "mul") instruction.output_scale = number(value);
  else if (name == "div") instruction.output_scale = 1.0 / number(value);
  else if (name == "op_sel") instruction.op_sel = bit_list(value);
  else if (name == "op_sel_hi") instruction.op_sel_hi = bit_list(value);
  else if (name == "neg_lo") instruction.neg_lo = bit_list(value);
  else if (name == "neg_hi") instruction.neg_hi = bit_list(value);
  else if (name == "src0_sel") instruction.source_fields[0] = field(value);
  else if (name == "src1_sel") instruction.source_fields[1] = field(value);
  else if (name == "dst_sel") instruction.result_field = field(value);
  else if (name == "dst_unused") instruction.rest_of_result = value == "UNUSED_PAD" ? Rest::Pad : value == "UNUSED_SEXT" ? Rest::ExtendSign : Rest::Preserve;
  else if (!instruction.is_dpp || name == "dpp8") not_simulated("the modifier " + name);  // DPP's are read from the encoding
  // clang-format on
  return true;
}

}  // namespace

Instruction decode(std::string_view code, unsigned wave_size) {
  Instruction instruction;
  instruction.size = disassemble(code, wave_size, instruction.text);
  code.copy(reinterpret_cast<char*>(instruction.words.data()), sizeof instruction.words);
  if (instruction.size == 0) {
    throw Fault{HSA_STATUS_ERROR_ILLEGAL_INSTRUCTION,
                fmt::format("{:#010x} is not a gfx1030 instruction", instruction.words[0])};
  }

  const std::vector<std::string> words = words_of(instruction.text);
  std::string name = words.front();
  strip(name, "", "_e32");
  strip(name, "", "_e64");
  instruction.is_sdwa = strip(name, "", "_sdwa");
  instruction.is_dpp = strip(name, "", "_dpp");
  if (does_nothing(name)) return instruction;
  const auto opcode = opcodes().find(name);
  if (opcode == opcodes().end()) not_simulated("the opcode " + name);
  instruction.execute = &opcode->second;
  if (name.starts_with("v_pk_") || name.starts_with("v_dot")) instruction.op_sel_hi = 0b111;
  for (size_t i = 1; i < words.size(); ++i) {
    if (!read_modifier(words[i], instruction)) instruction.operands.push_back(read_operand(words[i]));
  }
  return instruction;
}

}  // namespace kernport::sim
