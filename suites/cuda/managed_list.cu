// A linked list in managed memory and a managed variable, which both sides change in turn.
#include "check.h"

struct Node {
  Node* next;
  int value;
};

__managed__ int total = 1000;

__global__ void sumAndDouble(Node* node) {
  for (; node != nullptr; node = node->next) total += node->value, node->value *= 2;
}

int main() {
  CHECK(total == 1000);
  Node* head = nullptr;
  for (int i = 1; i <= 4; ++i) {
    Node* node;
    OK(cudaMallocManaged(&node, sizeof(Node)));
    *node = {head, i};
    head = node;
  }
  sumAndDouble<<<1, 1>>>(head);
  OK(cudaDeviceSynchronize());
  CHECK(total == 1010 && head->next->value == 6);
  total = 0;
  head->value = 100;
  sumAndDouble<<<1, 1>>>(head);
  sumAndDouble<<<1, 1>>>(head);
  OK(cudaStreamSynchronize(nullptr));
  CHECK(total == 3 * 112);
  OK(cudaFree(head));
  return passed();
}
