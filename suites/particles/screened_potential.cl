// The Debye-screened potential of a set of charges (xyz, and charge in w) at the points of a grid.
__kernel void screened_potential(__constant float4* charges, int count, float spacing, float kappa,
                                 __global float* potential) {
  const int3 cell = (int3)(get_global_id(0), get_global_id(1), get_global_id(2));
  const float3 point = convert_float3(cell) * spacing;

  float sum = 0.0f;
  for (int a = 0; a < count; a++) {
    const float r = fmax(distance(point, charges[a].xyz), 0.5f);  // no closer than an atom's radius
    sum += charges[a].w * exp(-kappa * r) / r;
  }
  potential[(cell.z * get_global_size(1) + cell.y) * get_global_size(0) + cell.x] = sum;
}
