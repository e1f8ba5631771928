// Quasi-Monte Carlo integration of a damped wave over the unit cube, in double precision, with Halton points.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

double radical_inverse(uint index, uint base) {
  double result = 0.0, digit = 1.0;
  while (index > 0) {
    digit /= base;
    result += digit * (index % base);
    index /= base;
  }
  return result;
}

__kernel void halton_integral(int points_each, __global double* means) {
  const uint id = get_global_id(0);
  double sum = 0.0;
  for (int p = 0; p < points_each; p++) {
    const uint index = 1 + id + p * get_global_size(0);
    const double x = radical_inverse(index, 2), y = radical_inverse(index, 3), z = radical_inverse(index, 5);
    sum += exp(-x * y) * cos(2.0 * M_PI * z + x);
  }
  means[id] = sum / points_each;
}
