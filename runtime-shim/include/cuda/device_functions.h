// What every CUDA source file can use without including anything.
#pragma once

#include "device_launch_parameters.h"
#include "vector_functions.h"

#ifdef __CUDACC__
#include "device/atomics.h"
#include "device/c_library.h"
#include "device/float_intrinsics.h"
#include "device/integer_intrinsics.h"
#include "device/math.h"
#include "device/synchronization.h"
#include "device/warp.h"
#endif
