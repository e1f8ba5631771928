// Expected values for the cases in this folder.
#include <math.h>
#include <stdint.h>

static double normal_cdf(double d) { return 0.5 * erfc(-d / sqrt(2)); }

void black_scholes(const float* price, const float* strike, const float* years, float* call, int n) {
  const double rate = 0.02, volatility = 0.3;
  for (int i = 0; i < n; i++) {
    double spread = volatility * sqrt(years[i]);
    double d = (log((double)price[i] / strike[i]) + (rate + volatility * volatility / 2) * years[i]) / spread;
    call[i] = price[i] * normal_cdf(d) - strike[i] * exp(-rate * years[i]) * normal_cdf(d - spread);
  }
}

static int inside(int i, int n) { return i < 0 ? 0 : i < n ? i : n - 1; }

void blur(const float* in, const float* weight, float* out, int w, int h, int r) {
  const int side = 2 * r + 1;
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++) {
      double sum = 0;
      for (int j = 0; j < side; j++)
        for (int i = 0; i < side; i++)
          sum += (double)weight[j * side + i] * in[inside(y + j - r, h) * w + inside(x + i - r, w)];
      out[y * w + x] = sum;
    }
}

void gemm(const float* a, const float* b, float* c, int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++) sum += (double)a[i * n + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
}

void hash(uint32_t* out, int rounds, int n) {
  for (int i = 0; i < n; i++) {
    uint32_t a = i, b = 0x9e3779b9;
    for (int r = 0; r < rounds; r++) {
      a += b;
      b = (b << 13 | b >> 19) ^ a;
      a = a * 0x85ebca6b + r;
    }
    out[i] = a ^ b;
  }
}

void histogram(const int* data, int* bins, int n) {
  for (int i = 0; i < n; i++) bins[data[i]]++;
}

void mandelbrot(int* steps, int width, int limit, int first, int rows) {
  for (int row = first; row < first + rows; row++)
    for (int col = 0; col < width; col++) {
      double cx = col * 3.0 / 1024 - 2, cy = row / 256.0 - 1, x = 0, y = 0;
      int n = 0;
      for (; n < limit && x * x + y * y < 4; n++) {
        double next = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next;
      }
      steps[row * width + col] = n;
    }
}

void nbody(const float (*body)[4], float (*force)[4], int n) {
  for (int i = 0; i < n; i++) {
    double sum[4] = {0};
    for (int j = 0; j < n; j++) {
      double d[3], r2 = 0.01;
      for (int c = 0; c < 3; c++) {
        d[c] = (double)body[j][c] - body[i][c];
        r2 += d[c] * d[c];
      }
      double scale = body[j][3] / (r2 * sqrt(r2));
      for (int c = 0; c < 3; c++) sum[c] += d[c] * scale;
    }
    for (int c = 0; c < 4; c++) force[i][c] = sum[c];
  }
}

void reduce(const float* in, float* out, int n) {
  for (int first = 0; first < n; first += 256) {
    double sum = 0;
    for (int i = first; i < first + 256 && i < n; i++) sum += in[i];
    out[first / 256] = sum;
  }
}

void triad(const float* a, const float* b, float* c, float s, int n) {
  for (int i = 0; i < n; i++) c[i] = a[i] + (double)s * b[i];
}
