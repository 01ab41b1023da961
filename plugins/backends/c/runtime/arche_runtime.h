/* What all generated C shares: time, timers, and the count of errors. */
#ifndef ARCHE_RUNTIME_H
#define ARCHE_RUNTIME_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(INT_MAX) && (INT_MAX == 32767)
#error "Generated code needs an int of 32 bits."
#endif

/* A fused multiply-add rounds otherwise than the model. GCC makes none under -std=c99 or -ffp-contract=off. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#endif

/* Nanoseconds. A moment counts from any start that is not after the first call, and never goes back. */
typedef int64_t arche_time_t;

/* Later than any deadline. */
#define ARCHE_NEVER INT64_MAX

typedef enum {
  ARCHE_ERROR_OVERFLOW,     /* A value left its type, its range or 64 bits, and became the nearest bound. */
  ARCHE_ERROR_DIVISION,     /* By zero; it gave 0. */
  ARCHE_ERROR_NOT_A_NUMBER, /* A NaN was made an integer, which is 0. */
  ARCHE_ERROR_SHIFT,        /* Outside 0..63; it gave 0. */
  ARCHE_ERROR_INDEX,        /* Outside its array; the nearest was taken. */
  ARCHE_ERROR_ASSERTION,
  ARCHE_ERROR_UNSETTLED, /* A step was cut short after 100 transitions and events. */
  ARCHE_ERROR_EVENTS,    /* A step was cut short with more than 16 events pending. */
  ARCHE_ERROR_QUEUE,     /* A message was lost, since its queue was full or the bus did not take it. */
  ARCHE_ERROR_FRAME      /* A frame was too short for its message, which was lost. */
} arche_error_t;

/* In words, for a log. */
const char *arche_error_text(arche_error_t error);

/* Each count stops at its greatest value. */
typedef struct {
  uint32_t runtime; /* Every call of arche_on_error. */

  /* Only code that was generated with --defensive counts these: */
  uint32_t range;  /* Messages that were rejected for a value outside its range. */
  uint32_t crc;    /* Frames that did not decode, for a wrong checksum. */
  uint32_t repeat; /* Messages that were rejected, since their counter stood still. */
  uint32_t jump;   /* Messages that were kept, though their counter jumped. */
  uint32_t stale;  /* Silences that were too long. */
} arche_errors_t;

extern arche_errors_t arche_errors;

/* ---- You supply these three, or take them from a platform port. ---- */

/* Is told of each run-time error, with its place in the model, such as "main.arche:12". If it returns, the code goes on
 * with the result that arche_error_t names. It is called from whatever met the error, and must not call a module. */
void arche_on_error(arche_error_t error, const char *where);

/* Between these, no other thread or interrupt may run generated code. They may nest; the key is yours, as for an
 * interrupt mask. With one thread, and no call from an interrupt, they need do nothing. */
uint32_t arche_lock(void);
void arche_unlock(uint32_t key);

/* The counts as they stand together, for a reader that another thread or an interrupt may overtake. */
static inline arche_errors_t arche_errors_now(void) {
  const uint32_t key = arche_lock();
  const arche_errors_t errors = arche_errors;
  arche_unlock(key);
  return errors;
}

/* ---- The rest is for generated code. ---- */

void arche_fail(arche_error_t error, const char *where);
/* Adds one to a member of arche_errors. */
void arche_count(uint32_t *count);

/* Between these, errors are not counted or told of, and the lock is held. The second says whether there was any. */
uint32_t arche_hush(void);
bool arche_unhush(uint32_t key);

typedef struct {
  arche_time_t now;   /* Of the step that is being taken, or else of the last. */
  uint64_t scheduled; /* How many timers have been started. */
} arche_clock_t;

typedef struct {
  arche_time_t due;
  uint64_t order; /* Of those that are due together, the lowest fires first. */
} arche_timer_t;

/* `time + delay`, or the last moment before ARCHE_NEVER. Neither is negative. */
static inline arche_time_t arche_later(arche_time_t time, arche_time_t delay) {
  const arche_time_t most = (ARCHE_NEVER - 1) - time;
  return time + ((delay < most) ? delay : most);
}

static inline void arche_timer_start(arche_timer_t *timer, arche_clock_t *clock, arche_time_t delay) {
  clock->scheduled++;
  timer->due = arche_later(clock->now, delay);
  timer->order = clock->scheduled;
}

/* A timer for `stale-after` fires after everything else in its instant. */
static inline void arche_timer_start_last(arche_timer_t *timer, arche_clock_t *clock, arche_time_t delay) {
  arche_timer_start(timer, clock, delay);
  timer->order |= 0x4000000000000000u;
}

static inline bool arche_timer_is_last(const arche_timer_t *timer) { return timer->order >= 0x4000000000000000u; }

static inline void arche_timer_stop(arche_timer_t *timer) {
  timer->due = ARCHE_NEVER;
  timer->order = 0u;
}

/* The index of the one that fires next, if any runs. */
size_t arche_timer_first(const arche_timer_t timers[], size_t count);

/* Which entries of an array hold a queue. Anything may add to it, with the lock held; one thread takes from it. */
typedef struct {
  uint32_t oldest;
  uint32_t length;
} arche_queue_t;

/* For a queue that is not full: gives the index of its new entry. */
static inline uint32_t arche_queue_add(arche_queue_t *queue, uint32_t capacity) {
  const uint32_t newest = (queue->oldest + queue->length) % capacity;
  queue->length++;
  return newest;
}

/* These two take the lock themselves. The oldest entry stays as it is until it is dropped. */
uint32_t arche_queue_length(const arche_queue_t *queue);
void arche_queue_drop(arche_queue_t *queue, uint32_t capacity);

#endif
