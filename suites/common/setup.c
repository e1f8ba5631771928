// Input shaping that cases in several folders share.

// Turns n + 1 random row lengths into the starts of n compressed rows, and the end of the last.
void lengths_to_starts(int* rows, int n) {
  for (int i = 0, start = 0; i <= n; i++) {
    int length = rows[i];
    rows[i] = start;
    start += length;
  }
}
