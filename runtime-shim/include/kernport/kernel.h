// All that generated C++ needs.
#pragma once

#include "kernport/builtins.h"
#include "kernport/lanes.h"
#include "kernport/operators.h"
#include "kernport/work_group.h"
