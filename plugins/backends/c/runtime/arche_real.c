#include "arche_real.h"

#define ARCHE_NAN_BITS 0x7FF8000000000000u

double arche_number(double value, const char *where) {
  if (!arche_is_number(value)) {
    arche_fail(ARCHE_ERROR_NOT_A_NUMBER, where);
  }
  return value;
}

/* `whole` is a whole number or a NaN. */
static void arche_require_whole(double whole, double low, double past, const char *where) {
  if (!((whole >= low) && (whole < past))) {
    arche_fail(arche_is_number(whole) ? ARCHE_ERROR_OVERFLOW : ARCHE_ERROR_NOT_A_NUMBER, where);
  }
}

int64_t arche_round(double value, const char *where) {
  const double whole = arche_whole(value);
  arche_require_whole(whole, -0x1p63, 0x1p63, where);
  return arche_clamp_to_i64(whole, -INT64_MAX - 1, INT64_MAX);
}

double arche_fit_raw(double raw, double low, double past, const char *where) {
  const double whole = arche_whole(raw);
  arche_require_whole(whole, low, past, where);
  return arche_is_number(whole) ? arche_clamp_real(whole, low, past - 1.0) : 0.0;
}

double arche_fit_real(double value, double low, double high, const char *where) {
  if (!((value >= low) && (value <= high))) {
    arche_fail(ARCHE_ERROR_OVERFLOW, where);
  }
  return arche_clamp_real(arche_is_number(value) ? value : 0.0, low, high);
}

static bool arche_is_beyond_single(double value) {
  return arche_is_finite(value) && (arche_abs_real(value) > (double)FLT_MAX);
}

float arche_fit_single(double value, double low, double high, const char *where) {
  const float wanted = arche_single(value);
  if (!((wanted >= arche_single(low)) && (wanted <= arche_single(high))) || arche_is_beyond_single(value)) {
    arche_fail(ARCHE_ERROR_OVERFLOW, where);
  }
  return arche_single(arche_clamp_real(arche_is_number(value) ? value : 0.0, low, high));
}

float arche_store_single(double value, const char *where) {
  if (arche_is_beyond_single(value)) {
    arche_fail(ARCHE_ERROR_OVERFLOW, where);
  }
  return arche_single(value);
}

/* Of a number from 1 up to 4, digit by digit, and rounded once. */
static double arche_root_of_small(double small) {
  uint64_t digits = (uint64_t)arche_whole(small * 0x1p52); /* Its pairs of bits are taken from the top. */
  uint64_t root = 0u;
  uint64_t rest = 0u;
  for (uint32_t i = 0u; i < 54u; i++) {
    rest = (rest << 2u) | ((digits >> 52u) & 3u);
    digits <<= 2u;
    root <<= 1u;
    if (rest > (root << 1u)) {
      rest -= (root << 1u) + 1u;
      root |= 1u;
    }
  }
  /* The last of its 54 bits says which way to round, since no root lies just halfway. */
  root = (root + 1u) >> 1u;
  return (double)root * 0x1p-52;
}

double arche_sqrt(double value) {
  double root = value;
  if (value < 0.0) {
    root = arche_double_of_bits(ARCHE_NAN_BITS);
  } else if ((value > 0.0) && arche_is_finite(value)) {
    /* Powers of two change no digit. */
    double small = value;
    double scale = 1.0;
    bool is_small = false;
    while (!is_small) {
      if (small >= 4.0) {
        small *= 0.25;
        scale *= 2.0;
      } else if (small < 1.0) {
        small *= 4.0;
        scale *= 0.5;
      } else {
        is_small = true;
      }
    }
    root = arche_root_of_small(small) * scale;
  } else {
    /* Zero, infinity and NaN are their own. */
  }
  return root;
}

/* Of two finite numbers above zero. Each subtraction is exact. */
static double arche_remainder(double a, double b) {
  double rest = a;
  double part = b;
  uint32_t digits = 0u;
  bool is_larger = false;
  while (!is_larger) {
    digits++;
    is_larger = (rest - part) < part;
    part *= is_larger ? 1.0 : 2.0;
  }
  for (uint32_t i = 0u; i < digits; i++) {
    if (rest >= part) {
      rest -= part;
    }
    part *= 0.5;
  }
  return rest;
}

double arche_modulo_real(double a, double b) {
  double rest = a;
  if (!arche_is_finite(a) || !(arche_abs_real(b) > 0.0)) {
    rest = arche_double_of_bits(ARCHE_NAN_BITS);
  } else {
    if (arche_abs_real(a) >= arche_abs_real(b)) {
      rest = arche_remainder(arche_abs_real(a), arche_abs_real(b));
      rest = (a < 0.0) ? -rest : rest;
    }
    if ((b < 0.0) ? (rest > 0.0) : (rest < 0.0)) {
      rest += b;
    }
  }
  return rest;
}

double arche_compare_real(arche_wide_t a, double b) {
  const double sign = a.is_negative ? -1.0 : 1.0;
  double order = (sign * (double)a.size) - b;
  if (arche_abs_real(order) <= 0.0) {
    /* Rounding has made them equal, so `b` is a whole number. */
    const uint64_t size = arche_clamp_to_u64(arche_abs_real(b), 0u, UINT64_MAX);
    if ((a.size < size) || (arche_abs_real(b) >= 0x1p64)) {
      order = -sign;
    } else {
      order = (a.size > size) ? sign : 0.0;
    }
  }
  return order;
}

static void arche_copy_bytes(unsigned char to[], const unsigned char from[], size_t count) {
  for (size_t i = 0u; i < count; i++) {
    to[i] = from[i];
  }
}

uint32_t arche_bits_of_single(float value) {
  const float from = value;
  uint32_t bits = 0u;
  arche_copy_bytes((unsigned char *)&bits, (const unsigned char *)&from, sizeof(bits));
  return bits;
}

uint64_t arche_bits_of_double(double value) {
  const double from = value;
  uint64_t bits = 0u;
  arche_copy_bytes((unsigned char *)&bits, (const unsigned char *)&from, sizeof(bits));
  return bits;
}

float arche_single_of_bits(uint32_t bits) {
  const uint32_t from = bits;
  float value = 0.0f;
  arche_copy_bytes((unsigned char *)&value, (const unsigned char *)&from, sizeof(value));
  return value;
}

double arche_double_of_bits(uint64_t bits) {
  const uint64_t from = bits;
  double value = 0.0;
  arche_copy_bytes((unsigned char *)&value, (const unsigned char *)&from, sizeof(value));
  return value;
}
