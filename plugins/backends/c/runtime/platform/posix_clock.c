/* The binary's time: real, slowed down, or set by a replay. */
#include "posix.h"

#include <ctype.h>

#define CLOCK_MILLISECOND 1000000

/* Once threads run, none of this changes. */
static struct {
  int64_t slowness;    /* 0 while it does not run by itself. */
  arche_time_t start;  /* CLOCK_MONOTONIC at time 0. */
  arche_time_t origin; /* The stamp of time 0. */
  arche_time_t shown;  /* While it does not run by itself. */
} binary_clock;

static arche_time_t read_system_clock(clockid_t which) {
  struct timespec time = {0};
  (void)clock_gettime(which, &time);
  return time.tv_sec * ARCHE_POSIX_SECOND + time.tv_nsec;
}

static arche_time_t monotonic_at(arche_time_t time) {
  const bool is_out_of_reach = time > ARCHE_NEVER / binary_clock.slowness;
  return arche_later(binary_clock.start, is_out_of_reach ? ARCHE_NEVER : time * binary_clock.slowness);
}

void arche_posix_start_clock(int64_t slowness) {
  binary_clock.slowness = slowness;
  binary_clock.start = read_system_clock(CLOCK_MONOTONIC);
  /* The date is slowed down too, or processes that start a moment apart would seem to be much further apart. */
  binary_clock.origin = read_system_clock(CLOCK_REALTIME) / slowness;
}

void arche_posix_set_clock(arche_time_t origin, arche_time_t now) {
  binary_clock.slowness = 0;
  binary_clock.origin = origin;
  binary_clock.shown = now;
}

arche_time_t arche_posix_now(void) {
  if (binary_clock.slowness == 0) return binary_clock.shown;
  return (read_system_clock(CLOCK_MONOTONIC) - binary_clock.start) / binary_clock.slowness;
}

arche_time_t arche_posix_stamp(void) { return arche_later(binary_clock.origin, arche_posix_now()); }

struct timespec arche_posix_moment(arche_time_t time) {
  const arche_time_t moment = monotonic_at(time);
  const arche_time_t seconds = moment / ARCHE_POSIX_SECOND;
  /* time_t may have 32 bits. */
  return (struct timespec){.tv_sec = (time_t)(seconds < INT32_MAX ? seconds : INT32_MAX),
                           .tv_nsec = (long)(moment % ARCHE_POSIX_SECOND)};
}

int arche_posix_timeout(arche_time_t time) {
  if (binary_clock.slowness == 0 || time == ARCHE_NEVER) return -1;
  const arche_time_t left = monotonic_at(time) - read_system_clock(CLOCK_MONOTONIC);
  if (left <= 0) return 0;
  return left / CLOCK_MILLISECOND < INT32_MAX ? (int)(left / CLOCK_MILLISECOND) + 1 : INT32_MAX;
}

const char *arche_posix_read_time(const char *text, arche_time_t unit, arche_time_t *time) {
  const arche_time_t most = ARCHE_NEVER / unit - 1; /* Leaves room for the fraction. */
  arche_time_t whole = 0;
  if (!isdigit((unsigned char)*text)) return NULL;
  for (; isdigit((unsigned char)*text); text++) {
    if (whole > (most - (*text - '0')) / 10) return NULL;
    whole = whole * 10 + (*text - '0');
  }
  *time = whole * unit;
  if (*text != '.') return text;
  arche_time_t place = unit;
  for (text++; isdigit((unsigned char)*text); text++) {
    place /= 10;
    *time += (*text - '0') * place;
  }
  return text;
}
