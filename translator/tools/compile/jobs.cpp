#include "translator/tools/compile/jobs.h"

#include <cstdlib>
#include <fstream>

#include "rewriters/hsa/rewriter.h"
#include "rewriters/openmp/rewriter.h"
#include "translator/frontend/preprocess.h"
#include "translator/tools/compile/includes.h"
#include "translator/tools/compile/shared_object.h"
#include "translator/tools/compile/signature.h"

namespace kernport::opencl {
namespace {

std::vector<SourceUnit> sources_of(const std::vector<Unit>& units) {
  std::vector<SourceUnit> sources;
  sources.reserve(units.size());
  for (const Unit& unit : units) sources.push_back({unit.name, unit.text, unit.options});
  return sources;
}

ir::Module read_units(const std::vector<Unit>& units, std::string& warnings) {
  return read_opencl(sources_of(units), warnings);
}

void dump(const std::string& name, const std::string& text) {
  const char* folder = std::getenv("KERNPORT_DUMP_DIR");
  if (folder != nullptr && *folder != '\0') std::ofstream(std::filesystem::path(folder) / name) << text;
}

void freeze(Unit& unit, const std::vector<Header>& headers, BuildReply& reply) {
  const HeaderFolder folder(headers);
  const IncludeWatch watch;
  std::string ignored;  // parsing gives the same warnings again
  try {
    std::string whole = preprocess_opencl({unit.name, unit.text, folder.first_in(unit.options)}, ignored);
    // The markers that come with inlining override the source's own #line, so do without them if possible.
    if (reads_files(whole)) unit.text = folder.without_path(std::move(whole));
  } catch (const SourceError& error) {
    throw SourceError(folder.without_path(error.what()));
  }
  unit.is_frozen = true;
  reply.is_repeatable &= watch.list_dependencies(unit, reply.dependencies);
}

}  // namespace

BuildReply build(const BuildRequest& request) {
  BuildReply reply{.program = {request.units}, .is_repeatable = true};
  try {
    for (Unit& unit : reply.program.units) {
      if (!unit.is_frozen) freeze(unit, request.headers, reply);
      if (!request.links) check_opencl({unit.name, unit.text, unit.options}, reply.log);
    }
    if (request.links) {
      ir::Module module = read_units(reply.program.units, reply.log);
      describe(module, reply.program);
      openmp::check_supported(std::move(module));
    }
    reply.succeeded = true;
  } catch (const std::exception& error) {
    reply.log += error.what() + std::string("\n");
  }
  return reply;
}

CodeReply generate_code(const CodeRequest& request) {
  try {
    std::string warnings;
    const openmp::Lowering lowering = request.lowering == "simd"    ? openmp::Lowering::Simd
                                      : request.lowering == "check" ? openmp::Lowering::Checked
                                      : request.lowering == "debug" ? openmp::Lowering::Debug
                                                                    : openmp::Lowering::Serial;
    dump(request.kernel + ".cl", request.units.front().text);
    const std::string source = openmp::write_loadable(read_units(request.units, warnings), request.kernel,
                                                      request.facts, {lowering, vector_bits_of(request.cpu)});
    dump(request.kernel + ".cpp", source);
    return {.shared_object = compile_shared_object(source, request.cpu, lowering == openmp::Lowering::Debug)};
  } catch (const std::exception& error) {
    return {.error = error.what()};
  }
}

CodeReply generate_code(const HsaRequest& request) {
  try {
    std::string warnings;
    return {.shared_object =
                hsa::compile(sources_of(request.units), {request.gpu, request.wave_size}, warnings).code_object};
  } catch (const std::exception& error) {
    return {.error = error.what()};
  }
}

}  // namespace kernport::opencl
