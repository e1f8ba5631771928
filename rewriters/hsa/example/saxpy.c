// Runs saxpy.cl with nothing but the HSA API:
//   kernport translate saxpy.cl --to hsa --gpu gfx1030 -o saxpy.hsaco
//   cc saxpy.c -o saxpy -lhsa-runtime64 && ./saxpy saxpy.hsaco
#include <hsa/hsa_ext_amd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { kCount = 1024, kGroupSize = 256 };

// The kernel's arguments, and then the hidden ones of code object version 5. The rest of those may be zero.
struct Arguments {
  float* y;
  const float* x;
  float a;
  _Alignas(8) uint32_t group_count[3];
  uint16_t group_size[3];
  uint16_t remainder[3];
  uint64_t reserved[2];
  uint64_t global_offset[3];
  uint16_t dimensions;
};

static hsa_agent_t gpu;
static hsa_amd_memory_pool_t pool;

static void check(hsa_status_t status) {
  if (status == HSA_STATUS_SUCCESS) return;
  const char* text = "unknown error";
  hsa_status_string(status, &text);
  fprintf(stderr, "HSA: %s\n", text);
  exit(1);
}

static hsa_status_t look_at_pool(hsa_amd_memory_pool_t candidate, void* unused) {
  (void)unused;
  uint32_t flags = 0;
  hsa_amd_memory_pool_get_info(candidate, HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS, &flags);
  if (flags & HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT) pool = candidate;
  return HSA_STATUS_SUCCESS;
}

static hsa_status_t look_at_agent(hsa_agent_t agent, void* unused) {
  hsa_device_type_t type;
  check(hsa_agent_get_info(agent, HSA_AGENT_INFO_DEVICE, &type));
  if (type == HSA_DEVICE_TYPE_GPU && gpu.handle == 0) gpu = agent;
  return type == HSA_DEVICE_TYPE_CPU ? hsa_amd_agent_iterate_memory_pools(agent, look_at_pool, unused)
                                     : HSA_STATUS_SUCCESS;
}

static void* allocate(size_t bytes) {
  void* memory = NULL;
  check(hsa_amd_memory_pool_allocate(pool, bytes, 0, &memory));
  check(hsa_amd_agents_allow_access(1, &gpu, NULL, memory));
  return memset(memory, 0, bytes);
}

static hsa_executable_symbol_t load_kernel(const char* path, const char* symbol_name) {
  static char code[1 << 20];
  FILE* file = fopen(path, "rb");
  if (file == NULL) {
    perror(path);
    exit(1);
  }
  const size_t size = fread(code, 1, sizeof code, file);
  fclose(file);

  hsa_profile_t profile;
  hsa_code_object_reader_t reader;
  hsa_executable_t executable;
  hsa_executable_symbol_t symbol;
  check(hsa_agent_get_info(gpu, HSA_AGENT_INFO_PROFILE, &profile));
  check(hsa_code_object_reader_create_from_memory(code, size, &reader));
  check(hsa_executable_create_alt(profile, HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, NULL, &executable));
  check(hsa_executable_load_agent_code_object(executable, gpu, reader, NULL, NULL));
  check(hsa_executable_freeze(executable, NULL));
  check(hsa_executable_get_symbol_by_name(executable, symbol_name, &gpu, &symbol));
  return symbol;
}

static void launch(hsa_executable_symbol_t kernel, const struct Arguments* arguments) {
  hsa_queue_t* queue;
  uint32_t queue_size;
  check(hsa_agent_get_info(gpu, HSA_AGENT_INFO_QUEUE_MIN_SIZE, &queue_size));
  check(hsa_queue_create(gpu, queue_size, HSA_QUEUE_TYPE_SINGLE, NULL, NULL, UINT32_MAX, UINT32_MAX, &queue));

  // The queue is new, so it has room.
  const uint64_t index = hsa_queue_add_write_index_relaxed(queue, 1);
  hsa_kernel_dispatch_packet_t* packet = (hsa_kernel_dispatch_packet_t*)queue->base_address + index % queue->size;
  memset((char*)packet + 4, 0, sizeof *packet - 4);
  packet->grid_size_x = kCount;
  packet->workgroup_size_x = kGroupSize;
  packet->grid_size_y = packet->grid_size_z = packet->workgroup_size_y = packet->workgroup_size_z = 1;

  uint32_t argument_bytes;
  check(
      hsa_executable_symbol_get_info(kernel, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_SIZE, &argument_bytes));
  check(hsa_executable_symbol_get_info(kernel, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT, &packet->kernel_object));
  check(hsa_executable_symbol_get_info(kernel, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE,
                                       &packet->group_segment_size));
  check(hsa_executable_symbol_get_info(kernel, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE,
                                       &packet->private_segment_size));
  const size_t room = argument_bytes > sizeof *arguments ? argument_bytes : sizeof *arguments;
  packet->kernarg_address = memcpy(allocate(room), arguments, sizeof *arguments);
  hsa_signal_t done;
  check(hsa_signal_create(1, 0, NULL, &done));
  packet->completion_signal = done;

  // The header goes last, together with the count of dimensions: it hands the packet to the GPU.
  const uint32_t header = HSA_PACKET_TYPE_KERNEL_DISPATCH |
                          HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE |
                          HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE;
  __atomic_store_n((uint32_t*)packet, header | 1 << 16, __ATOMIC_RELEASE);
  hsa_signal_store_screlease(queue->doorbell_signal, (hsa_signal_value_t)index);
  while (hsa_signal_wait_scacquire(done, HSA_SIGNAL_CONDITION_LT, 1, UINT64_MAX, HSA_WAIT_STATE_BLOCKED) > 0) {
  }
  check(hsa_signal_destroy(done));
  check(hsa_queue_destroy(queue));
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fprintf(stderr, "usage: %s saxpy.hsaco\n", argv[0]);
    return 2;
  }
  check(hsa_init());
  check(hsa_iterate_agents(look_at_agent, NULL));

  float* x = allocate(kCount * sizeof *x);
  float* y = allocate(kCount * sizeof *y);
  for (int i = 0; i < kCount; ++i) x[i] = i, y[i] = 1;
  const struct Arguments arguments = {y, x, 2, {kCount / kGroupSize, 1, 1}, {kGroupSize, 1, 1}, .dimensions = 1};
  launch(load_kernel(argv[1], "saxpy.kd"), &arguments);

  int right = 0;
  for (int i = 0; i < kCount; ++i) right += y[i] == 2 * i + 1;
  printf("%d of %d values are right\n", right, kCount);
  check(hsa_shut_down());
  return right != kCount;
}
