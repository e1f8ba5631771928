// The Levenshtein distance from one query to each word of a dictionary, with one row of the table in private memory.
#define MAX_WORD 24

__kernel void edit_distance(__global const char* words, __global const uchar* lengths, int count,
                            __constant char* query, int query_length, __global uchar* distances) {
  const int id = get_global_id(0);
  if (id >= count) return;

  __global const char* word = words + id * MAX_WORD;
  const int n = lengths[id];
  int row[MAX_WORD + 1];
  for (int j = 0; j <= n; j++) row[j] = j;

  for (int i = 1; i <= query_length; i++) {
    int diagonal = row[0];
    row[0] = i;
    for (int j = 1; j <= n; j++) {
      const int above = row[j];
      row[j] = min(min(above, row[j - 1]) + 1, diagonal + (query[i - 1] != word[j - 1]));
      diagonal = above;
    }
  }
  distances[id] = row[n];
}
