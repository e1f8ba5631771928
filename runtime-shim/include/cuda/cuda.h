// Most programs that include this use only the runtime API. The driver API (cuInit, cuModuleLoad...) is not supported.
#pragma once

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 12080
