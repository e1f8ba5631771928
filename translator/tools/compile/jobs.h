#pragma once

#include "runtime-shim/opencl/compiler/protocol.h"

namespace kernport::opencl {

// All report a failure in the reply.
BuildReply build(const BuildRequest& request);
CodeReply generate_code(const CodeRequest& request);
CodeReply generate_code(const HsaRequest& request);

}  // namespace kernport::opencl
