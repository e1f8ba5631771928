// Loads, stores and atomics. Each family of instructions differs only in how it forms an address.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "harness/hsa-sim/isa/formula.h"
#include "harness/hsa-sim/isa/opcodes.h"

namespace kernport::sim {
namespace {

using Kind = Operand::Kind;

struct Place {
  enum class Space { Global, Local, Private } space;
  u64 offset = 0;
  u64 base = 0;  // of private memory: where the interleaved words of the wave start
};

using Space = Place::Space;
/// `address` is the operand that differs between lanes.
using Addressing = Place (*)(Wave&, const Instruction&, const Operand& address, unsigned lane);

Place global_place(Wave& wave, const Instruction& in, const Operand& address, unsigned lane) {
  const u64 base = wave.read(in.operands.back(), 0, kDoubleWord);
  return {Space::Global, base + wave.read(address, lane, {32 * address.count}) + in.offsets[0]};
}

Place flat_place(Wave& wave, const Instruction& in, const Operand& address, unsigned lane) {
  const u64 flat = wave.read(address, lane, kDoubleWord);
  const u64 within = static_cast<u32>(flat + in.offsets[0]);
  if (flat >> 32 == kSharedAperture >> 32) return {Space::Local, within};
  if (flat >> 32 == kPrivateAperture >> 32) return {Space::Private, within, wave.flat_scratch};
  return {Space::Global, flat + in.offsets[0]};
}

Place buffer_place(Wave& wave, const Instruction& in, const Operand& address, unsigned lane) {
  const u64 resource = wave.read(in.operands[2], 0, kDoubleWord);
  if (resource >> 48 != 0x8000) not_simulated("a buffer other than the scratch segment");
  return {Space::Private, static_cast<u32>(wave.read(address, lane) + in.offsets[0]),
          (resource & low_bits(48)) + wave.read(in.operands[3])};
}

Place local_place(Wave& wave, const Instruction& in, const Operand& address, unsigned lane) {
  return {Space::Local, static_cast<u32>(wave.read(address, lane) + in.offsets[0])};
}

char* within(std::span<char> segment, u64 offset, size_t size, const char* name) {
  if (offset <= segment.size() && size <= segment.size() - offset) return segment.data() + offset;
  throw Fault{HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION,
              fmt::format("{} fault: {} bytes at offset {}, of {}", name, size, offset, segment.size())};
}

void transfer(Wave& wave, unsigned lane, Place place, void* data, size_t size, bool is_store) {
  for (char* bytes = static_cast<char*>(data); size != 0;) {
    size_t count = size;
    char* memory = nullptr;
    if (place.space == Space::Global) {
      memory = wave.memory.translate(place.offset, size);
    } else if (place.space == Space::Local) {
      memory = within(wave.local, place.offset, size, "local memory");
    } else {
      count = std::min(size, 4 - place.offset % 4);
      const u64 address = place.base + (place.offset / 4 * wave.size + lane) * 4 + place.offset % 4;
      memory = within(wave.scratch, address - reinterpret_cast<u64>(wave.scratch.data()), count, "scratch");
    }
    std::memcpy(is_store ? memory : bytes, is_store ? bytes : memory, count);
    bytes += count;
    place.offset += count;
    size -= count;
  }
}

/// What a load or store moves, and which part of the register holds it.
struct Shape {
  const char* load;
  const char* store;
  const char* local_load;
  const char* local_store;
  unsigned size;
  bool is_signed = false;
  Field field = {};
};

constexpr Shape kShapes[] = {
    {"ubyte", "byte", "u8", "b8", 1},
    {"sbyte", nullptr, "i8", nullptr, 1, true},
    {"ushort", "short", "u16", "b16", 2},
    {"sshort", nullptr, "i16", nullptr, 2, true},
    {"dword", "dword", "b32", "b32", 4},
    {"dwordx2", "dwordx2", "b64", "b64", 8},
    {"dwordx3", "dwordx3", "b96", "b96", 12},
    {"dwordx4", "dwordx4", "b128", "b128", 16},
    {"ubyte_d16", nullptr, "u8_d16", nullptr, 1, false, {0, 16}},
    {"sbyte_d16", nullptr, "i8_d16", nullptr, 1, true, {0, 16}},
    {"short_d16", nullptr, "u16_d16", nullptr, 2, false, {0, 16}},
    {"ubyte_d16_hi", "byte_d16_hi", "u8_d16_hi", "b8_d16_hi", 1, false, {16, 16}},
    {"sbyte_d16_hi", nullptr, "i8_d16_hi", nullptr, 1, true, {16, 16}},
    {"short_d16_hi", "short_d16_hi", "u16_d16_hi", "b16_d16_hi", 2, false, {16, 16}},
};

void load_lane(Wave& wave, unsigned lane, Place place, unsigned target, const Shape& shape) {
  u32 words[4] = {};
  transfer(wave, lane, place, words, shape.size, false);
  if (shape.is_signed) words[0] = extend_sign(words[0], shape.size * 8);
  const u32 mask = low_bits(shape.field.width) << shape.field.shift;
  words[0] = (wave.vector(target)[lane] & ~mask) | (words[0] << shape.field.shift & mask);
  for (unsigned i = 0; i * 4 < shape.size; ++i) wave.vector(target + i)[lane] = words[i];
}

void store_lane(Wave& wave, unsigned lane, Place place, unsigned source, const Shape& shape) {
  u32 words[4] = {};
  for (unsigned i = 0; i * 4 < shape.size; ++i) words[i] = wave.vector(source + i)[lane] >> shape.field.shift;
  transfer(wave, lane, place, words, shape.size, true);
}

Execute load(Addressing addressing, const Shape& shape) {
  return [=](Wave& wave, const Instruction& in) {
    wave.for_active_lanes([&](unsigned lane) {
      load_lane(wave, lane, addressing(wave, in, in.operands[1], lane), in.operands[0].index, shape);
    });
  };
}

Execute store(Addressing addressing, const Shape& shape) {
  const size_t data = addressing == buffer_place ? 0 : 1;
  return [=](Wave& wave, const Instruction& in) {
    wave.for_active_lanes([&](unsigned lane) {
      store_lane(wave, lane, addressing(wave, in, in.operands[1 - data], lane), in.operands[data].index, shape);
    });
  };
}

/// ds_read2 and ds_write2, whose two offsets count in `stride` elements.
Execute local_pair(unsigned size, unsigned stride, bool is_store) {
  return [=](Wave& wave, const Instruction& in) {
    wave.for_active_lanes([&](unsigned lane) {
      const u64 base = wave.read(in.operands[is_store ? 0 : 1], lane);
      for (unsigned i = 0; i < 2; ++i) {
        const Place place{Space::Local, static_cast<u32>(base + in.offsets[i] * size * stride)};
        if (is_store) {
          store_lane(wave, lane, place, in.operands[1 + i].index, {.size = size});
        } else {
          load_lane(wave, lane, place, in.operands[0].index + i * size / 4, {.size = size});
        }
      }
    });
  };
}

void load_scalars(Wave& wave, const Instruction& in) {
  const Operand& target = in.operands[0];
  const Operand& offset = in.operands[2];
  const u64 address = wave.read(in.operands[1], 0, kDoubleWord) + in.offsets[0] +
                      (offset.kind == Kind::Scalar ? wave.read(offset) : offset.bits);
  const size_t size = size_t{target.count} * 4;
  std::memcpy(&wave.scalars.at(target.index), wave.memory.translate(address & ~u64{3}, size), size);
}

/// The formula takes the old value, the data, and for a compare-and-swap the value to compare with.
Execute atomic(Addressing addressing, const Formula& formula) {
  return [=](Wave& wave, const Instruction& in) {
    static std::mutex among_queues;
    const std::lock_guard guard(among_queues);
    const Type type = formula.result;
    const bool compares = formula.sources.size() == 3;
    const bool is_local = addressing == local_place;
    const size_t inputs = addressing == global_place || (is_local && compares) ? 3 : 2;
    const size_t first = in.operands.size() - inputs;  // 1 if the old value is returned
    const Operand& data = in.operands[first + (is_local && compares ? 2 : 1)];
    const Operand compared = is_local ? in.operands[first + 1] : Operand{Kind::Vector, data.index + type.width / 32};
    wave.for_active_lanes([&](unsigned lane) {
      const Place place = addressing(wave, in, in.operands[first], lane);
      require(place.offset % (type.width / 8) == 0 && place.space != Space::Private,
              HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION, "an atomic is misaligned, or on private memory");
      u64 sources[] = {0, wave.read(data, lane, type), compares ? wave.read(compared, lane, type) : 0};
      transfer(wave, lane, place, sources, type.width / 8, false);
      bool ignored = false;
      u64 result = formula.compute(sources, ignored);
      transfer(wave, lane, place, &result, type.width / 8, true);
      if (first == 1) wave.write(in.operands[0], lane, sources[0]);
    });
  };
}

template <class U, class S, class F>
void add_atomics(Opcodes& opcodes) {
  const auto add = [&](const std::string& name, const std::string& local_name, char letter, auto lambda) {
    const Formula formula = formula_of(lambda);
    const std::string type = letter + std::to_string(sizeof(U) * 8);
    opcodes["ds_" + local_name + "_" + type] = opcodes["ds_" + local_name + "_rtn_" + type] =
        atomic(local_place, formula);
    const std::string suffix = sizeof(U) == 8 ? "_x2" : "";
    opcodes["global_atomic_" + name + suffix] = atomic(global_place, formula);
    opcodes["flat_atomic_" + name + suffix] = atomic(flat_place, formula);
  };
  add("swap", "wrxchg", 'b', [](U, U data) { return data; });
  add("cmpswap", "cmpst", 'b', [](U old, U data, U compared) { return old == compared ? data : old; });
  add("add", "add", 'u', [](U old, U data) { return old + data; });
  add("sub", "sub", 'u', [](U old, U data) { return old - data; });
  add("inc", "inc", 'u', [](U old, U limit) -> U { return old >= limit ? 0 : old + 1; });
  add("dec", "dec", 'u', [](U old, U limit) { return old == 0 || old > limit ? limit : old - 1; });
  add("and", "and", 'b', [](U old, U data) { return old & data; });
  add("or", "or", 'b', [](U old, U data) { return old | data; });
  add("xor", "xor", 'b', [](U old, U data) { return old ^ data; });
  add("umin", "min", 'u', [](U old, U data) { return std::min(old, data); });
  add("umax", "max", 'u', [](U old, U data) { return std::max(old, data); });
  add("smin", "min", 'i', [](S old, S data) { return std::min(old, data); });
  add("smax", "max", 'i', [](S old, S data) { return std::max(old, data); });
  add("fadd", "add", 'f', [](F old, F data) { return old + data; });
  add("fmin", "min", 'f', [](F old, F data) { return std::fmin(old, data); });
  add("fmax", "max", 'f', [](F old, F data) { return std::fmax(old, data); });
}

}  // namespace

void add_memory(Opcodes& opcodes) {
  const std::pair<std::string, Addressing> families[] = {
      {"global", global_place}, {"flat", flat_place}, {"buffer", buffer_place}};
  for (const Shape& shape : kShapes) {
    for (const auto& [family, addressing] : families) {
      opcodes[family + "_load_" + shape.load] = load(addressing, shape);
      if (shape.store != nullptr) opcodes[family + "_store_" + shape.store] = store(addressing, shape);
    }
    opcodes[std::string("ds_read_") + shape.local_load] = load(local_place, shape);
    if (shape.local_store != nullptr) opcodes[std::string("ds_write_") + shape.local_store] = store(local_place, shape);
  }
  for (const unsigned size : {4, 8}) {
    for (const unsigned stride : {1, 64}) {
      const std::string suffix = fmt::format("{}_b{}", stride == 1 ? "" : "st64", size * 8);
      opcodes["ds_read2" + suffix] = local_pair(size, stride, false);
      opcodes["ds_write2" + suffix] = local_pair(size, stride, true);
    }
  }
  for (const char* suffix : {"", "x2", "x4", "x8", "x16"}) opcodes[std::string("s_load_dword") + suffix] = load_scalars;
  add_atomics<u32, i32, float>(opcodes);
  add_atomics<u64, i64, double>(opcodes);
}

}  // namespace kernport::sim
