#pragma once

#include <string_view>

/// Defines `name()`, which returns the contents of the file `path` as it was when the program was built.
#define KERNPORT_EMBED(name, path)                                                                    \
  __asm__(".pushsection .rodata\nkernport_" #name ":\n.incbin \"" path "\"\n.byte 0\n.popsection\n"); \
  extern "C" [[gnu::visibility("hidden")]] const char kernport_##name[];                              \
  static std::string_view name() { return kernport_##name; }
