// Pointers whose address space has to be found.
#include "check.h"

template <class T>
struct Span {
  T* items;
  __device__ T& operator[](int i) const { return items[i]; }
};

struct Link {
  Link* next;
  int value;
};

template <class T>
__device__ void exchange(T& a, T& b) {
  const T kept = a;
  a = b;
  b = kept;
}
__device__ int* second(int* items) { return items + 1; }
__device__ void point_at(int** pointer, int* target) { *pointer = target; }
__device__ int through_void(void* span) { return (*static_cast<Span<int>*>(span))[0]; }

__device__ int remembered(int value) {
  __shared__ int memory;
  if (value != 0) memory = value;
  return memory;
}

__device__ char* dynamic_bytes() {
  extern __shared__ char bytes[];
  return bytes;
}

__global__ void known_spaces(int* global, Link* links) {
  __shared__ int front[2], back[2];
  extern __shared__ float4 dynamic[];
  int own[2] = {1, 2};
  front[0] = 3, back[0] = 4, global[0] = 5;
  Span<int> spans[] = {{front}, {back}}, far{global}, near{own};
  CHECK(spans[1][0] + far[0] + near[1] == 11 && through_void(&spans[0]) == 3 && through_void(&near) == 1);
  int *a = front, *b = back, *unset;
  exchange(a, b);
  point_at(&unset, own);
  *second(global) = *second(unset) + *a;
  CHECK(global[1] == 6 && a != b && second(front) - front == 1);
  remembered(9);
  CHECK(remembered(0) == 9);

  dynamic[1] = make_float4(1, 2, 3, 4);
  const float* rounded = reinterpret_cast<float*>((reinterpret_cast<size_t>(dynamic_bytes() + 1) + 15) & ~size_t{15});
  CHECK(rounded[2] == 3 && (&dynamic[1].x)[3] == 4);

  links[0] = {links + 1, 7};
  links[1] = {nullptr, 8};
  int total = 0;
  for (const Link* link = links; link != nullptr; link = link->next) total += link->value;
  CHECK(total == 15);
}

__device__ int* choose(int which, int* a, int* b) { return which == 0 ? a : b; }

__global__ void any_space(int* global) {
  __shared__ int shared[3];
  int own = 0;
  int* const given = global;
  const int id = threadIdx.x;
  shared[id] = global[id] = 0;
  *(id == 0 ? &own : choose(id - 1, shared + id, global + id)) = 10;
  CHECK(own == (id == 0) * 10 && shared[id] == (id == 1) * 10 && global[id] == (id == 2) * 10);
  if (id == 1) global = shared;
  atomicAdd(global + id, 1);
  CHECK(shared[id] == (id == 1) * 11 &&
        given[id] == (id == 0   ? 1
                      : id == 1 ? 0
                                : 11) &&
        (global == given) == (id != 1));
}

struct Parcel {
  char tag;
  Span<int> spans[2];
  short sizes[3];
  union {
    int* pointer;
    long number;
  };
};

__global__ void passed(Parcel parcel, int** table) {
  table[0] = parcel.pointer;
  parcel.spans[1][0] = 12;
  CHECK(parcel.tag == 'p' && parcel.sizes[2] == 3 && parcel.spans[0][1] == 12 && table[0][1] == 12);
}

int main() {
  int* numbers;
  Link* links;
  cudaMalloc(&numbers, 3 * sizeof(int));
  cudaMalloc(&links, 2 * sizeof(Link));
  known_spaces<<<1, 1, 2 * sizeof(float4)>>>(numbers, links);
  any_space<<<1, 3>>>(numbers);
  int** table;
  cudaMalloc(&table, sizeof(int*));
  passed<<<1, 1>>>({'p', {{numbers}, {numbers + 1}}, {1, 2, 3}, {numbers}}, table);
  return verdict();
}
