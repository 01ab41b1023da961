/* The model's arithmetic, where C's own would differ or be undefined. A function that takes `where` can meet a run-time
 * error, which it reports as at that place in the model. Bounds are inclusive. */
#ifndef ARCHE_MATH_H
#define ARCHE_MATH_H

#include "arche_runtime.h"

/* ---- These change nothing. They show that a cast is meant for a result, and not for its operands. ---- */

static inline int32_t arche_i32(int32_t result) { return result; }
static inline uint32_t arche_u32(uint32_t result) { return result; }
static inline int64_t arche_i64(int64_t result) { return result; }
static inline uint64_t arche_u64(uint64_t result) { return result; }

/* ---- Integers of one type ---- */

static inline int32_t arche_min_i32(int32_t a, int32_t b) { return (a < b) ? a : b; }
static inline int32_t arche_max_i32(int32_t a, int32_t b) { return (a > b) ? a : b; }
static inline uint32_t arche_min_u32(uint32_t a, uint32_t b) { return (a < b) ? a : b; }
static inline uint32_t arche_max_u32(uint32_t a, uint32_t b) { return (a > b) ? a : b; }
static inline int64_t arche_min_i64(int64_t a, int64_t b) { return (a < b) ? a : b; }
static inline int64_t arche_max_i64(int64_t a, int64_t b) { return (a > b) ? a : b; }
static inline uint64_t arche_min_u64(uint64_t a, uint64_t b) { return (a < b) ? a : b; }
static inline uint64_t arche_max_u64(uint64_t a, uint64_t b) { return (a > b) ? a : b; }

/* Not for the least value of the type. */
static inline int32_t arche_abs_i32(int32_t value) { return (value < 0) ? -value : value; }
static inline int64_t arche_abs_i64(int64_t value) { return (value < 0) ? -value : value; }

static inline int32_t arche_clamp_i32(int32_t value, int32_t low, int32_t high) {
  return arche_min_i32(arche_max_i32(value, low), high);
}
static inline uint32_t arche_clamp_u32(uint32_t value, uint32_t low, uint32_t high) {
  return arche_min_u32(arche_max_u32(value, low), high);
}
static inline int64_t arche_clamp_i64(int64_t value, int64_t low, int64_t high) {
  return arche_min_i64(arche_max_i64(value, low), high);
}
static inline uint64_t arche_clamp_u64(uint64_t value, uint64_t low, uint64_t high) {
  return arche_min_u64(arche_max_u64(value, low), high);
}

/* As clamp, but to be outside is an error. */
int32_t arche_fit_i32(int32_t value, int32_t low, int32_t high, const char *where);
uint32_t arche_fit_u32(uint32_t value, uint32_t low, uint32_t high, const char *where);
int64_t arche_fit_i64(int64_t value, int64_t low, int64_t high, const char *where);
uint64_t arche_fit_u64(uint64_t value, uint64_t low, uint64_t high, const char *where);

size_t arche_index(int64_t position, size_t length, const char *where);

/* With the sign of `b`, which is not 0. `a` is not the least int32_t. */
static inline int32_t arche_floor_mod_i32(int32_t a, int32_t b) {
  const int32_t rest = a % b;
  return ((rest == 0) || ((rest < 0) == (b < 0))) ? rest : (rest + b);
}

/* `a` is not the least int32_t. */
int32_t arche_divide_i32(int32_t a, int32_t b, const char *where);
int32_t arche_modulo_i32(int32_t a, int32_t b, const char *where);

/* ---- Any int64_t or uint64_t with any other. Each result is exact, and then saturated to an int64_t. ---- */

typedef struct {
  uint64_t size;
  bool is_negative;
} arche_wide_t;

static inline arche_wide_t arche_unsigned(uint64_t value) {
  const arche_wide_t wide = {value, false};
  return wide;
}

static inline arche_wide_t arche_signed(int64_t value) {
  const arche_wide_t wide = {(value < 0) ? (0u - (uint64_t)value) : (uint64_t)value, value < 0};
  return wide;
}

int64_t arche_add(arche_wide_t a, arche_wide_t b, const char *where);
int64_t arche_subtract(arche_wide_t a, arche_wide_t b, const char *where);
int64_t arche_multiply(arche_wide_t a, arche_wide_t b, const char *where);
int64_t arche_divide(arche_wide_t a, arche_wide_t b, const char *where);
int64_t arche_modulo(arche_wide_t a, arche_wide_t b, const char *where);
int64_t arche_and(arche_wide_t a, arche_wide_t b, const char *where);
int64_t arche_or(arche_wide_t a, arche_wide_t b, const char *where);
int64_t arche_xor(arche_wide_t a, arche_wide_t b, const char *where);
int64_t arche_shift_left(arche_wide_t a, arche_wide_t by, const char *where);
int64_t arche_shift_right(arche_wide_t a, arche_wide_t by, const char *where);
int64_t arche_abs(arche_wide_t value, const char *where);
/* Has the sign of `a - b`. */
int32_t arche_compare(arche_wide_t a, arche_wide_t b);

/* ---- Texts ---- */

bool arche_same_text(const char *a, const char *b);

#endif
