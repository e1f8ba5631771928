// printf. The translator has checked the format, and turned it and the arguments into C's.
#pragma once

#include "kernport/types.h"

namespace kernport {
namespace detail {

// Under other names, so that <stdio.h> may be included or not.
int libc_printf(const void* format, ...) __asm__("printf");
int libc_fflush(void* stream) __asm__("fflush");
extern void* libc_stdout __asm__("stdout");

}  // namespace detail

/// The C library locks the stream for each call, so the output of work-items is not mixed.
template <class... Arguments>
i32 printf(const void* format, Arguments... arguments) {
  return detail::libc_printf(format, arguments...) < 0 || detail::libc_fflush(detail::libc_stdout) != 0 ? -1 : 0;
}

}  // namespace kernport
