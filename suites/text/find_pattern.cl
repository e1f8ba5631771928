// Appends every position at which the pattern occurs in the text. Their order depends on timing.
__kernel void find_pattern(__global const char* text, uint text_length, __constant char* pattern,
                           uint pattern_length, __global uint* positions, __global uint* found) {
  const uint start = get_global_id(0);
  if (start + pattern_length > text_length) return;

  uint matched = 0;
  while (matched < pattern_length && text[start + matched] == pattern[matched]) matched++;
  if (matched == pattern_length) positions[atomic_inc(found)] = start;
}
