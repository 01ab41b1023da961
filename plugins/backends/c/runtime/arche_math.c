#include "arche_math.h"

static void arche_require_inside(bool is_inside, const char *where) {
  if (!is_inside) {
    arche_fail(ARCHE_ERROR_OVERFLOW, where);
  }
}

int32_t arche_fit_i32(int32_t value, int32_t low, int32_t high, const char *where) {
  arche_require_inside((value >= low) && (value <= high), where);
  return arche_clamp_i32(value, low, high);
}

uint32_t arche_fit_u32(uint32_t value, uint32_t low, uint32_t high, const char *where) {
  arche_require_inside((value >= low) && (value <= high), where);
  return arche_clamp_u32(value, low, high);
}

int64_t arche_fit_i64(int64_t value, int64_t low, int64_t high, const char *where) {
  arche_require_inside((value >= low) && (value <= high), where);
  return arche_clamp_i64(value, low, high);
}

uint64_t arche_fit_u64(uint64_t value, uint64_t low, uint64_t high, const char *where) {
  arche_require_inside((value >= low) && (value <= high), where);
  return arche_clamp_u64(value, low, high);
}

size_t arche_index(int64_t position, size_t length, const char *where) {
  const int64_t nearest = arche_clamp_i64(position, 0, (int64_t)length - 1);
  if (nearest != position) {
    arche_fail(ARCHE_ERROR_INDEX, where);
  }
  return (size_t)nearest;
}

int32_t arche_divide_i32(int32_t a, int32_t b, const char *where) {
  int32_t quotient = 0;
  if (b == 0) {
    arche_fail(ARCHE_ERROR_DIVISION, where);
  } else {
    quotient = a / b;
  }
  return quotient;
}

int32_t arche_modulo_i32(int32_t a, int32_t b, const char *where) {
  int32_t rest = 0;
  if (b == 0) {
    arche_fail(ARCHE_ERROR_DIVISION, where);
  } else {
    rest = arche_floor_mod_i32(a, b);
  }
  return rest;
}

/* A size of UINT64_MAX also stands for any that is greater. */
static int64_t arche_saturate(uint64_t size, bool is_negative, const char *where) {
  const uint64_t greatest = (uint64_t)INT64_MAX;
  int64_t result = INT64_MAX;
  if (is_negative) {
    result = -result - 1;
  }
  if (size <= greatest) {
    result = is_negative ? -(int64_t)size : (int64_t)size;
  } else {
    arche_require_inside(is_negative && (size == (greatest + 1u)), where);
  }
  return result;
}

static int64_t arche_sum(arche_wide_t a, uint64_t size, bool is_negative, const char *where) {
  int64_t sum;
  if (a.is_negative == is_negative) {
    sum = arche_saturate(a.size + arche_min_u64(size, UINT64_MAX - a.size), is_negative, where);
  } else if (a.size >= size) {
    sum = arche_saturate(a.size - size, a.is_negative, where);
  } else {
    sum = arche_saturate(size - a.size, is_negative, where);
  }
  return sum;
}

int64_t arche_add(arche_wide_t a, arche_wide_t b, const char *where) {
  return arche_sum(a, b.size, b.is_negative, where);
}

int64_t arche_subtract(arche_wide_t a, arche_wide_t b, const char *where) {
  return arche_sum(a, b.size, !b.is_negative, where);
}

int64_t arche_multiply(arche_wide_t a, arche_wide_t b, const char *where) {
  /* The first two tests spare most products a division. */
  const bool fits = ((a.size | b.size) <= UINT32_MAX) || (b.size == 0u) || (a.size <= (UINT64_MAX / b.size));
  return arche_saturate(fits ? (a.size * b.size) : UINT64_MAX, a.is_negative != b.is_negative, where);
}

int64_t arche_divide(arche_wide_t a, arche_wide_t b, const char *where) {
  int64_t quotient = 0;
  if (b.size == 0u) {
    arche_fail(ARCHE_ERROR_DIVISION, where);
  } else {
    quotient = arche_saturate(a.size / b.size, a.is_negative != b.is_negative, where);
  }
  return quotient;
}

int64_t arche_modulo(arche_wide_t a, arche_wide_t b, const char *where) {
  uint64_t rest = 0u;
  if (b.size == 0u) {
    arche_fail(ARCHE_ERROR_DIVISION, where);
  } else {
    rest = a.size % b.size;
  }
  const bool turns = (rest != 0u) && (a.is_negative != b.is_negative);
  return arche_saturate(turns ? (b.size - rest) : rest, b.is_negative, where);
}

/* Its lowest 64 bits in two's complement. */
static uint64_t arche_bits_of(arche_wide_t value) { return value.is_negative ? (0u - value.size) : value.size; }

static int64_t arche_from_bits(uint64_t bits, bool is_negative, const char *where) {
  const uint64_t negated = (bits == 0u) ? UINT64_MAX : (0u - bits);
  return arche_saturate(is_negative ? negated : bits, is_negative, where);
}

int64_t arche_and(arche_wide_t a, arche_wide_t b, const char *where) {
  return arche_from_bits(arche_bits_of(a) & arche_bits_of(b), a.is_negative && b.is_negative, where);
}

int64_t arche_or(arche_wide_t a, arche_wide_t b, const char *where) {
  return arche_from_bits(arche_bits_of(a) | arche_bits_of(b), a.is_negative || b.is_negative, where);
}

int64_t arche_xor(arche_wide_t a, arche_wide_t b, const char *where) {
  return arche_from_bits(arche_bits_of(a) ^ arche_bits_of(b), a.is_negative != b.is_negative, where);
}

int64_t arche_shift_left(arche_wide_t a, arche_wide_t by, const char *where) {
  uint64_t size = 0u;
  if (by.is_negative || (by.size > 63u)) {
    arche_fail(ARCHE_ERROR_SHIFT, where);
  } else {
    const uint64_t all = UINT64_MAX;
    size = (a.size <= (all >> by.size)) ? (a.size << by.size) : all;
  }
  return arche_saturate(size, a.is_negative, where);
}

int64_t arche_shift_right(arche_wide_t a, arche_wide_t by, const char *where) {
  uint64_t size = 0u;
  if (by.is_negative || (by.size > 63u)) {
    arche_fail(ARCHE_ERROR_SHIFT, where);
  } else {
    /* It rounds down, which for a negative number is away from zero. */
    size = a.is_negative ? (((a.size - 1u) >> by.size) + 1u) : (a.size >> by.size);
  }
  return arche_saturate(size, a.is_negative, where);
}

int64_t arche_abs(arche_wide_t value, const char *where) { return arche_saturate(value.size, false, where); }

int32_t arche_compare(arche_wide_t a, arche_wide_t b) {
  int32_t order = a.is_negative ? -1 : 1;
  if ((a.is_negative == b.is_negative) && (a.size <= b.size)) {
    order = (a.size == b.size) ? 0 : -order;
  }
  return order;
}

bool arche_same_text(const char *a, const char *b) {
  size_t i = 0u;
  while ((a[i] == b[i]) && (a[i] != '\0')) {
    i++;
  }
  return a[i] == b[i];
}
