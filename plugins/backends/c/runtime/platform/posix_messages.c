/* All that goes to standard error. A line is one call of stdio, so no other thread can break into it. */
#include "posix.h"

#include "../arche_print.h"

#include <float.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *speaker_name = "binary";

/* The line that the model is printing. Its thread holds the lock from the first piece to the last. */
static struct {
  char text[1024];
  size_t length;
  bool is_begun;
  uint32_t key;
} printed_line;

void arche_posix_set_name(const char *name) { speaker_name = name; }

void arche_posix_say(const char *format, ...) {
  char text[1024];
  va_list values;
  va_start(values, format);
  (void)vsnprintf(text, sizeof text, format, values);
  va_end(values);
  (void)fprintf(stderr, "%s: %s\n", speaker_name, text);
}

void arche_posix_say_error(const char *what, int error) {
  char reason[128] = "";
  /* With _GNU_SOURCE, strerror_r is another function, which need not fill the buffer. */
#if defined(_GNU_SOURCE) && defined(__GLIBC__)
  arche_posix_say("%s: %s", what, strerror_r(error, reason, sizeof reason));
#else
  (void)strerror_r(error, reason, sizeof reason);
  arche_posix_say("%s: %s", what, reason);
#endif
}

void arche_posix_say_counts(void) {
  const arche_errors_t errors = arche_errors;
  if ((errors.runtime | errors.range | errors.crc | errors.repeat | errors.jump | errors.stale) == 0) return;
  arche_posix_say("errors: runtime=%" PRIu32 " range=%" PRIu32 " crc=%" PRIu32 " repeat=%" PRIu32 " jump=%" PRIu32
                  " stale=%" PRIu32,
                  errors.runtime, errors.range, errors.crc, errors.repeat, errors.jump, errors.stale);
}

void arche_platform_log(arche_time_t when, const char *subject, const char *event) {
  arche_posix_say("+%" PRId64 ".%06" PRId64 " s: %s: %s", when / ARCHE_POSIX_SECOND, when % ARCHE_POSIX_SECOND / 1000,
                  subject, event);
}

void arche_on_error(arche_error_t error, const char *where) {
  arche_platform_log(arche_posix_now(), where, arche_error_text(error));
}

static void flush_printed_line(void) {
  (void)fwrite(printed_line.text, 1, printed_line.length, stderr);
  printed_line.length = 0;
}

void arche_on_print(const char *text) {
  const uint32_t key = arche_lock();
  if (!printed_line.is_begun) printed_line.key = arche_lock();
  for (const char *next = text; *next != '\0'; next++) {
    if (printed_line.length == sizeof printed_line.text) flush_printed_line();
    printed_line.text[printed_line.length++] = *next;
  }
  printed_line.is_begun = strcmp(text, "\n") != 0;
  if (!printed_line.is_begun) {
    flush_printed_line();
    arche_unlock(printed_line.key);
  }
  arche_unlock(key);
}

/* With no more digits than it takes to read the same value back. */
void arche_on_print_real(double value) {
  char text[32];
  for (int digits = DBL_DIG; digits <= DBL_DIG + 2; digits++) {
    (void)snprintf(text, sizeof text, "%.*g", digits, value);
    if (strtod(text, NULL) == value) break;
  }
  arche_on_print(text);
}
