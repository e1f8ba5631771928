#include <fstream>

#include "runtime-shim/opencl/compiler/digest.h"
#include "runtime-shim/opencl/testing.h"

namespace kernport::opencl {
namespace {

using testing::HasSubstr;

constexpr const char* kUsesHeader = "#include \"value.h\"\nkernel void k(global int* out) { *out = VALUE; }";

class DriverProgram : public DriverTest {
 protected:
  /// An old file, since the result for one that may still be changing is not cached.
  void write_header(const std::string& name, int value) const {
    const std::filesystem::path path = folder.path / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path) << "#define VALUE " << value << "\r\n";
    std::filesystem::last_write_time(path, std::filesystem::file_time_type::clock::now() - std::chrono::hours(1));
  }
  std::string include(const std::string& name) const { return " -I \"" + (folder.path / name).string() + "\""; }

  static std::string binary_of(cl_program program) {
    std::string binary(info<size_t>(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES), '\0');
    char* target = binary.data();
    ok(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof target, &target, nullptr));
    return binary;
  }
  cl_program from_binary(const std::string& binary) {
    const size_t size = binary.size();
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    return make(clReleaseProgram, clCreateProgramWithBinary, context, 1, &device, &size, &bytes, nullptr);
  }
  cl_program compiled(const char* source) {
    cl_program program = program_of(source);
    ok(clCompileProgram(program, 0, nullptr, nullptr, 0, nullptr, nullptr, nullptr, nullptr));
    return program;
  }
  cl_program linked(const std::vector<cl_program>& inputs, const char* options = "") {
    return make(clReleaseProgram, clLinkProgram, context, 0, nullptr, options, inputs.size(), inputs.data(), nullptr,
                nullptr);
  }

  const TemporaryFolder folder;
};

TEST_F(DriverProgram, LogsAnErrorWithItsPlace) {
  cl_program program = program_of("kernel void k() {\n  missing = 1;\n}");
  EXPECT_EQ(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_THAT(log_of(program), HasSubstr("<source>:2:3: error: use of undeclared identifier 'missing'"));
  EXPECT_EQ(error_of(clCreateKernel, program, "k"), CL_INVALID_PROGRAM_EXECUTABLE);
  EXPECT_EQ(clBuildProgram(program, 0, nullptr, "-no-such-option", nullptr, nullptr), CL_INVALID_BUILD_OPTIONS);
}

TEST_F(DriverProgram, TakesSourceAsEditorsSaveIt) {
  EXPECT_EQ(run(kernel_of("\xEF\xBB\xBF// caf\xE9\r\nkernel void k(global int* out) {\r\n *out = \\\r\n 5; }"), 1),
            Ints{5});
}

TEST_F(DriverProgram, KeepsTheSourcesOwnLineNumbers) {
  EXPECT_EQ(run(kernel_of("#line 100\n#if 1\n#endif\nkernel void k(global int* out) { *out = __LINE__; }"), 1),
            Ints{102});
}

TEST_F(DriverProgram, SeesAChangedOrShadowedInclude) {
  const std::string options = include("first") + include("second");
  write_header("second/value.h", 1);
  EXPECT_EQ(run(kernel_of(kUsesHeader, options), 1), Ints{1});
  write_header("second/value.h", 2);
  EXPECT_EQ(run(kernel_of(kUsesHeader, options), 1), Ints{2});
  write_header("first/value.h", 3);
  EXPECT_EQ(run(kernel_of(kUsesHeader, options), 1), Ints{3});
}

TEST_F(DriverProgram, ABinaryNeedsNoOtherFile) {
  write_header("value.h", 4);
  const std::string binary =
      binary_of(info<cl_program>(clGetKernelInfo, kernel_of(kUsesHeader, include("")), CL_KERNEL_PROGRAM));
  std::filesystem::remove(folder.path / "value.h");
  cl_program program = from_binary(binary);
  ok(clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr));
  EXPECT_EQ(run(kernel_in(program), 1), Ints{4});
  EXPECT_EQ(binary_of(program), binary);
  EXPECT_EQ(clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr), CL_INVALID_OPERATION);
}

TEST_F(DriverProgram, RefusesABinaryThatIsDamagedOrOfAnotherVersion) {
  const std::string binary = binary_of(compiled("kernel void k() {}"));
  std::string other_version(unseal(binary).value());
  other_version[other_version.find(KERNPORT_VERSION)] = '9';
  for (const std::string& bad : {binary.substr(0, binary.size() - 1), seal(other_version), std::string("ELF")}) {
    EXPECT_THAT([&] { from_binary(bad); },
                testing::ThrowsMessage<std::runtime_error>(testing::EndsWith(std::to_string(CL_INVALID_BINARY))));
  }
}

TEST_F(DriverProgram, LinksObjectsLibrariesAndHeaders) {
  cl_program header = program_of("int twice(int);");
  const char* name = "lib/twice.h";
  cl_program user = program_of("#include <lib/twice.h>\nkernel void k(global int* out) { *out = twice(21); }");
  ok(clCompileProgram(user, 0, nullptr, nullptr, 1, &header, &name, nullptr, nullptr));
  cl_program library = linked({compiled("int twice(int x) { return 2 * x; }")}, "-create-library");
  EXPECT_EQ(run(kernel_in(linked({user, from_binary(binary_of(library))})), 1), Ints{42});

  cl_int error = CL_SUCCESS;
  cl_program failed = clLinkProgram(context, 0, nullptr, "", 1, &user, nullptr, nullptr, &error);
  EXPECT_EQ(error, CL_LINK_PROGRAM_FAILURE);
  EXPECT_THAT(log_of(failed), HasSubstr("twice"));
  ok(clReleaseProgram(failed));
}

TEST_F(DriverProgram, KeepsHeadersInsideItsOwnFolder) {
  cl_program header = program_of("");
  const std::string outside = folder.path / "escaped.h";
  for (const std::string& name : {outside, "../../../../../../../.." + outside}) {
    const char* text = name.c_str();
    EXPECT_EQ(clCompileProgram(program_of(""), 0, nullptr, nullptr, 1, &header, &text, nullptr, nullptr),
              CL_COMPILE_PROGRAM_FAILURE);
  }
  EXPECT_FALSE(std::filesystem::exists(outside));
}

TEST_F(DriverProgram, DescribesKernels) {
  cl_kernel kernel = kernel_of(R"(
      __attribute__((reqd_work_group_size(4, 2, 1)))
      kernel void k(global const unsigned* restrict in, local float* extra, short4 value) {
        local int own[10];
        own[value.x] = *in;
        *extra = own[value.y];
      })",
                               "-cl-kernel-arg-info");
  EXPECT_EQ(clGetKernelArgInfo(kernel_of("kernel void k(int x) {}"), 0, CL_KERNEL_ARG_NAME, 0, nullptr, nullptr),
            CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
  EXPECT_EQ(info<std::string>(clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_TYPE_NAME), "uint*");
  EXPECT_EQ(info<cl_bitfield>(clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_TYPE_QUALIFIER),
            cl_bitfield{CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT});
  EXPECT_EQ(info<std::string>(clGetKernelArgInfo, kernel, 2, CL_KERNEL_ARG_NAME), "value");
  ok(clSetKernelArg(kernel, 1, 100, nullptr));
  EXPECT_EQ(info<cl_ulong>(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_LOCAL_MEM_SIZE), 140U);
  using Triple = std::array<size_t, 3>;
  EXPECT_EQ(info<Triple>(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE),
            (Triple{4, 2, 1}));
}

}  // namespace
}  // namespace kernport::opencl
