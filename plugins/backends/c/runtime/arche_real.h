/* The model's arithmetic on reals, to the last bit and with no library. `where` is as in arche_math.h. */
#ifndef ARCHE_REAL_H
#define ARCHE_REAL_H

#include "arche_math.h"

#include <float.h>

#if defined(DBL_MANT_DIG) && defined(FLT_MANT_DIG)
#if (DBL_MANT_DIG != 53) || (FLT_MANT_DIG != 24)
#error "The model's reals are IEEE 754 numbers of 32 and 64 bits."
#endif
#endif

static inline bool arche_is_finite(double value) { return (value >= -DBL_MAX) && (value <= DBL_MAX); }
static inline bool arche_is_number(double value) { return arche_is_finite(value) || (value > 0.0) || (value < 0.0); }
static inline double arche_abs_real(double value) { return (value > 0.0) ? value : (0.0 - value); }

/* A NaN wins. */
static inline double arche_min_real(double a, double b) { return ((a <= b) || !arche_is_number(a)) ? a : b; }
static inline double arche_max_real(double a, double b) { return ((a >= b) || !arche_is_number(a)) ? a : b; }
static inline double arche_clamp_real(double value, double low, double high) {
  return arche_min_real(arche_max_real(value, low), high);
}

static inline double arche_double(float value) { return (double)value; }

/* The nearest float. A finite value stays finite. */
static inline float arche_single(double value) {
  return (float)(arche_is_finite(value) ? arche_clamp_real(value, -(double)FLT_MAX, (double)FLT_MAX) : value);
}

/* The nearest whole number; a half goes away from zero. */
static inline double arche_whole(double value) {
  double whole = value;
  if (arche_abs_real(value) < 0x1p52) {
    const int64_t toward_zero = (int64_t)value;
    whole = (double)toward_zero;
    if (arche_abs_real(value - whole) >= 0.5) {
      whole += (value < 0.0) ? -1.0 : 1.0;
    }
  }
  return whole;
}

/* Toward zero, and then clamped. A NaN gives 0. */
static inline int64_t arche_clamp_to_i64(double value, int64_t low, int64_t high) {
  int64_t result = 0;
  if (arche_is_number(value)) {
    result = (value >= 0x1p63) ? INT64_MAX : (int64_t)arche_max_real(value, -0x1p63);
    result = arche_clamp_i64(result, low, high);
  }
  return result;
}

static inline uint64_t arche_clamp_to_u64(double value, uint64_t low, uint64_t high) {
  uint64_t result = 0u;
  if (arche_is_number(value)) {
    result = (value >= 0x1p64) ? UINT64_MAX : (uint64_t)arche_max_real(value, 0.0);
    result = arche_clamp_u64(result, low, high);
  }
  return result;
}

/* Gives the value back, and a NaN is an error. */
double arche_number(double value, const char *where);
int64_t arche_round(double value, const char *where);

/* For a store to a place with a range, which holds no NaN. To be rounded is no error. */
double arche_fit_real(double value, double low, double high, const char *where);
float arche_fit_single(double value, double low, double high, const char *where);
/* For an f32 with no range. */
float arche_store_single(double value, const char *where);
/* The nearest raw value of a scaled field, from `low` up to but not including `past`. */
double arche_fit_raw(double raw, double low, double past, const char *where);

double arche_sqrt(double value);
/* With the sign of `b`. */
double arche_modulo_real(double a, double b);
/* Has the sign of `a - b`, or is a NaN. */
double arche_compare_real(arche_wide_t a, double b);

/* To and from the bits of IEEE 754. */
uint32_t arche_bits_of_single(float value);
uint64_t arche_bits_of_double(double value);
float arche_single_of_bits(uint32_t bits);
double arche_double_of_bits(uint64_t bits);

#endif
