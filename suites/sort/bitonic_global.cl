// One compare-and-swap pass of a bitonic sort. Stage s merges runs of 2^(s+1) keys in s + 1 passes.
__kernel void bitonic_pass(__global uint* keys, uint stage, uint pass) {
  const uint i = get_global_id(0);
  const uint partner = i ^ (1u << (stage - pass));

  if (partner > i) {
    const bool ascending = (i & (2u << stage)) == 0;
    const uint a = keys[i], b = keys[partner];
    if ((a > b) == ascending) {
      keys[i] = b;
      keys[partner] = a;
    }
  }
}
