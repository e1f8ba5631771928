// Inputs and expected values for the cases in this folder.
#include "../common/reference.h"

// The index of the pixel nearest to (x, y).
static int nearest(int x, int y, int width, int height) {
  return clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1);
}

void grayscale(const uint8_t (*rgba)[4], uint8_t* gray, int width, int height) {
  EACH (i, width * height) gray[i] = rint(0.299 * rgba[i][0] + 0.587 * rgba[i][1] + 0.114 * rgba[i][2]);
}

void sobel(const uint8_t* in, uint8_t* out, int width, int height) {
  const int smooth[3] = {1, 2, 1}, slope[3] = {-1, 0, 1};
  EACH (y, height)
    EACH (x, width) {
      int gx = 0, gy = 0;
      EACH (j, 3)
        EACH (i, 3) {
          int pixel = in[nearest(x + i - 1, y + j - 1, width, height)];
          gx += slope[i] * smooth[j] * pixel;
          gy += smooth[i] * slope[j] * pixel;
        }
      out[y * width + x] = smaller((abs(gx) + abs(gy)) / 4, 255);
    }
}

// The median of nine is the largest value that has at most four below it.
void median3x3(const uint8_t (*in)[4], uint8_t (*out)[4], int width, int height) {
  EACH (y, height)
    EACH (x, width)
      EACH (c, 4) {
        int window[9], median = 0;
        EACH (i, 9) window[i] = in[nearest(x + i % 3 - 1, y + i / 3 - 1, width, height)][c];
        EACH (i, 9) {
          int below = 0;
          EACH (j, 9) below += window[j] < window[i];
          if (below <= 4 && window[i] > median) median = window[i];
        }
        out[y * width + x][c] = median;
      }
}

void bilateral(const float* in, float* out, int width, int height, int radius, float sigma_space, float sigma_range) {
  EACH (y, height)
    EACH (x, width) {
      double sum = 0, total = 0;
      for (int j = clamp(y - radius, 0, y); j <= smaller(y + radius, height - 1); j++)
        for (int i = clamp(x - radius, 0, x); i <= smaller(x + radius, width - 1); i++) {
          double space = (square(i - x) + square(j - y)) / square(sigma_space);
          double weight = exp(-(space + square((in[j * width + i] - in[y * width + x]) / sigma_range)) / 2);
          sum += weight * in[j * width + i];
          total += weight;
        }
      out[y * width + x] = sum / total;
    }
}

void rotate_bilinear(const uint8_t (*src)[4], uint8_t (*dst)[4], const int* size, float angle, float scale) {
  const int width = size[0], height = size[1];
  const double c = scale * cos(angle), s = scale * sin(angle);
  EACH (y, height)
    EACH (x, width)
      EACH (channel, 4) {
        double dx = x - width / 2.0, dy = y - height / 2.0, sum = 0;
        double u = width / 2.0 + c * dx - s * dy, v = height / 2.0 + s * dx + c * dy;
        EACH (corner, 4) {
          int i = floor(u) + corner % 2, j = floor(v) + corner / 2;
          if (i >= 0 && j >= 0 && i < width && j < height)
            sum += (1 - fabs(u - i)) * (1 - fabs(v - j)) * src[j * width + i][channel];
        }
        dst[y * width + x][channel] = rint(sum);
      }
}

static void blur_along(int dx, int dy, const float* in, float* out, const float* taps, int width, int height) {
  EACH (y, height)
    EACH (x, width) {
      double sum = 0;
      EACH (k, 13) sum += (double)taps[k] * in[nearest(x + (k - 6) * dx, y + (k - 6) * dy, width, height)];
      out[y * width + x] = sum;
    }
}

void separable_blur(const float* in, float* between, float* out, const float* taps, int width, int height) {
  blur_along(0, 1, in, between, taps, width, height);
  blur_along(1, 0, between, out, taps, width, height);
}

void equalise(uint8_t* image, uint32_t* histogram, int pixels) {
  int64_t up_to[256], sum = 0;
  EACH (i, pixels) histogram[image[i]]++;
  EACH (level, 256) up_to[level] = sum += histogram[level];
  EACH (i, pixels) image[i] = up_to[image[i]] * 255 / pixels;
}

void block_matching(const uint8_t* frame, const uint8_t* previous, uint16_t (*cost)[9][9], int width, int height) {
  memset(cost, 0, sizeof *cost * width * height / 64);
  EACH (y, height)
    EACH (x, width)
      EACH (dy, 9)
        EACH (dx, 9)
          cost[y / 8 * (width / 8) + x / 8][dy][dx] +=
              abs(frame[y * width + x] - previous[(y + dy) * (width + 8) + x + dx]);
}

void nv12_to_rgb(const uint8_t* luma, const uint8_t (*chroma)[2], uint8_t (*rgb)[3], int width, int height) {
  const int matrix[3][2] = {{0, 409}, {-100, -208}, {516, 0}};
  EACH (y, height)
    EACH (x, width)
      EACH (c, 3) {
        int sum = 298 * (luma[y * width + x] - 16);
        EACH (k, 2) sum += matrix[c][k] * (chroma[y / 2 * (width / 2) + x / 2][k] - 128);
        rgb[y * width + x][c] = clamp(floor(sum / 256.0 + 0.5), 0, 255);
      }
}

// For finite halves that are not negative.
static double half_value(uint16_t bits) {
  return bits < 1024 ? ldexp(bits, -24) : ldexp(1024 + bits % 1024, bits / 1024 - 25);
}

void tone_map(const uint16_t (*hdr)[4], uint8_t (*ldr)[4], float stops, int pixels) {
  EACH (i, pixels) {
    EACH (c, 3) {
      double exposed = half_value(hdr[i][c]) * exp2(stops), linear = exposed / (1 + exposed);
      ldr[i][c] = rint(255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055));
    }
    ldr[i][3] = 255;
  }
}

typedef struct {
  _Alignas(16) float centre[3];
  float radius, albedo;
} Sphere;

// Spreads spheres whose fields are all in [0, 1] over the view.
void place_spheres(Sphere* spheres, int count) {
  for (Sphere* s = spheres; s < spheres + count; s++)
    *s = (Sphere){{8 * s->centre[0] - 4, 6 * s->centre[1] - 3, 8 + 4 * s->centre[2]}, 0.4f + s->radius, s->albedo};
}

// Solves |origin + t * direction - centre| = radius for each sphere. The direction has length 1.
static const Sphere* first_hit(const double* origin, const double* direction, const Sphere* spheres, int count,
                               double* distance) {
  const Sphere* hit = NULL;
  for (const Sphere* s = spheres; s < spheres + count; s++) {
    double b = 0, c = -square(s->radius);
    EACH (k, 3) {
      b += (origin[k] - s->centre[k]) * direction[k];
      c += square(origin[k] - s->centre[k]);
    }
    double t = b * b < c ? -1 : -b - sqrt(b * b - c);
    if (t > 1e-3 && (!hit || t < *distance)) hit = s, *distance = t;
  }
  return hit;
}

void ray_spheres(const Sphere* spheres, int count, float* image, int width, int height) {
  const double eye[3] = {0}, light[3] = {1.0 / 3, 2.0 / 3, -2.0 / 3};
  EACH (y, height)
    EACH (x, width) {
      double ray[3] = {x - width / 2.0, y - height / 2.0, width}, point[3], t = 0, facing = 0;
      const double length = sqrt(square(ray[0]) + square(ray[1]) + square(ray[2]));
      EACH (k, 3) ray[k] /= length;
      const Sphere* hit = first_hit(eye, ray, spheres, count, &t);
      image[y * width + x] = 0;
      if (!hit) continue;
      EACH (k, 3) {
        point[k] = t * ray[k];
        facing += (point[k] - hit->centre[k]) / hit->radius * light[k];
      }
      image[y * width + x] = hit->albedo * (0.1 + (first_hit(point, light, spheres, count, &t) ? 0 : fmax(facing, 0)));
    }
}
