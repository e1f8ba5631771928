// The scalar functions that translated OpenCL C calls. The translator splits vectors and computes the rest itself.
//
// Lanes that are switched off also run these, so a function of values gives some result for every input, and never
// traps. Images and printf have headers of their own, which only their users pay for.
#pragma once

#include "kernport/builtins/atomic.h"
#include "kernport/builtins/common.h"
#include "kernport/builtins/floating.h"
#include "kernport/builtins/integer.h"
#include "kernport/builtins/math.h"
#include "kernport/builtins/math_lanes.h"
#include "kernport/builtins/rounding.h"
#include "kernport/builtins/sub_group.h"
