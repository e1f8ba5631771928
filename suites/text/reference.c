// Expected values for the cases in this folder.
#include "../common/reference.h"

void edit_distance(const char (*words)[24], const uint8_t* lengths, int count, const char* query, int query_length,
                   uint8_t* distances) {
  int table[query_length + 1][25];
  EACH (w, count) {
    EACH (i, query_length + 1)
      EACH (j, lengths[w] + 1) {
        table[i][j] = i + j;
        if (i == 0 || j == 0) continue;
        int replace = table[i - 1][j - 1] + (query[i - 1] != words[w][j - 1]);
        table[i][j] = smaller(replace, 1 + smaller(table[i - 1][j], table[i][j - 1]));
      }
    distances[w] = table[query_length][lengths[w]];
  }
}

void find_pattern(const char* text, int n, const char* pattern, int length, uint32_t* positions, uint32_t* found) {
  EACH (i, n - length + 1)
    if (memcmp(text + i, pattern, length) == 0) positions[(*found)++] = i;
}
