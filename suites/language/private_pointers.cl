// Pointers to private variables that differ between work-items, are stored in memory, or point to each other.
#include "check.h"

typedef struct Node {
  struct Node* next;
  int value;
} Node;

int* larger(int* a, int* b) { return *a > *b ? a : b; }

void add_twice(int* to, const int* from) {
  *to += *from;
  *to += *from;
}

kernel void private_pointers(global const int* in, global ushort* out) {
  BEGIN;
  int a = id, b = r & 127, c = 3;
  int* p = r & 256 ? &a : &b;
  *p += 1000;
  *larger(&b, &c) -= 1;
  add_twice(&a, p);
  SEE3((int3)(a, b, c));
  int** handle = &p;
  if (id % 3 == 0) *handle = &c;
  **handle *= 2;
  SEE3((int3)(a, b, c));
  END_SECTION(0);

  int* all_three[3] = {&a, &b, &c};
  for (int i = 0; i < 4; i++) *all_three[(id + i) % 3] += *all_three[(uint)(r >> i) % 3];
  SEE3((int3)(a, b, c));
  int* maybe = id & 1 ? &a : 0;
  SEE(maybe && *maybe > 500);
  global const int* sources[2] = {in + id, in + 7};
  SEE(*sources[r & 1]);
  END_SECTION(1);

  Node pool[6], *head = 0;
  for (int i = 0; i < 1 + id % 6; i++) {
    pool[i].value = r >> 4 * i & 15;
    Node** link = &head;
    while (*link && (*link)->value < pool[i].value) link = &(*link)->next;
    pool[i].next = *link;
    *link = &pool[i];
  }
  for (const Node* n = head; n; n = n->next) SEE(n->value * 8 + (n - pool));
  END_SECTION(2);
}
