// Expected values for the cases in this folder.
#include "../common/reference.h"

#include <complex.h>

// The recursive transform, in double precision.
static void transform(const float complex* in, int stride, double complex* out, int n) {
  if (n == 1) {
    *out = *in;
    return;
  }
  transform(in, 2 * stride, out, n / 2);
  transform(in + stride, 2 * stride, out + n / 2, n / 2);
  EACH (k, n / 2) {
    double complex odd = cexp(-2 * PI * I * k / n) * out[n / 2 + k];
    out[n / 2 + k] = out[k] - odd;
    out[k] += odd;
  }
}

void fft_passes(float complex* signal, int n) {
  double complex* spectrum = malloc(sizeof *spectrum * n);
  transform(signal, 1, spectrum, n);
  EACH (k, n) signal[k] = spectrum[k];
  free(spectrum);
}

void fft_local(const float complex* in, float complex* out, int batch) {
  memcpy(out, in, sizeof *in * 256 * batch);
  EACH (b, batch) fft_passes(out + 256 * b, 256);
}

void dct8x8(const uint8_t* image, float* coefficients, int width, int height) {
  double basis[8][8];
  EACH (k, 8)
    EACH (i, 8) basis[k][i] = sqrt((k ? 2.0 : 1.0) / 8) * cos(PI / 8 * (i + 0.5) * k);
  EACH (y, height)
    EACH (x, width) {
      const uint8_t* block = image + (y & ~7) * width + (x & ~7);
      double sum = 0;
      EACH (j, 8)
        EACH (i, 8) sum += basis[y % 8][j] * basis[x % 8][i] * (block[j * width + i] - 128);
      coefficients[y * width + x] = sum;
    }
}

void fir_filter(const int16_t* in, int16_t* out, const int16_t* taps, int ntaps, int n) {
  EACH (t, n) {
    double sum = 0;
    EACH (k, smaller(ntaps, t + 1)) sum += taps[k] * in[t - k];
    out[t] = clamp(floor(sum / 32768 + 0.5), INT16_MIN, INT16_MAX);
  }
}

void haar_wavelet(const float (*signal)[2], float* out, int pairs) {
  EACH (i, pairs) {
    out[i] = ((double)signal[i][0] + signal[i][1]) / sqrt(2);
    out[pairs + i] = ((double)signal[i][0] - signal[i][1]) / sqrt(2);
  }
}

// By the definition: a product with the matrix of signs.
void walsh_hadamard(int* data, int n, int size) {
  int in[size];
  for (; n > 0; n -= size, data += size) {
    memcpy(in, data, sizeof in);
    EACH (k, size) {
      int sum = 0;
      EACH (i, size) sum += __builtin_parity(i & k) ? -in[i] : in[i];
      data[k] = sum;
    }
  }
}
