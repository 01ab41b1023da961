#include "arche_runtime.h"

arche_errors_t arche_errors;

/* Only whoever holds the lock reads or writes these. */
static bool arche_is_hushed;
static bool arche_failed_while_hushed;

static void arche_add_one(uint32_t *count) {
  if (*count < UINT32_MAX) {
    *count += 1u;
  }
}

void arche_count(uint32_t *count) {
  const uint32_t key = arche_lock();
  arche_add_one(count);
  arche_unlock(key);
}

void arche_fail(arche_error_t error, const char *where) {
  const uint32_t key = arche_lock();
  const bool is_told = !arche_is_hushed;
  if (is_told) {
    arche_add_one(&arche_errors.runtime);
  } else {
    arche_failed_while_hushed = true;
  }
  arche_unlock(key);
  if (is_told) {
    arche_on_error(error, where);
  }
}

uint32_t arche_hush(void) {
  const uint32_t key = arche_lock();
  arche_is_hushed = true;
  arche_failed_while_hushed = false;
  return key;
}

bool arche_unhush(uint32_t key) {
  const bool has_failed = arche_failed_while_hushed;
  arche_is_hushed = false;
  arche_unlock(key);
  return has_failed;
}

size_t arche_timer_first(const arche_timer_t timers[], size_t count) {
  size_t first = 0u;
  for (size_t i = 1u; i < count; i++) {
    const bool is_tied = timers[i].due == timers[first].due;
    if ((timers[i].due < timers[first].due) || (is_tied && (timers[i].order < timers[first].order))) {
      first = i;
    }
  }
  return first;
}

uint32_t arche_queue_length(const arche_queue_t *queue) {
  const uint32_t key = arche_lock();
  const uint32_t length = queue->length;
  arche_unlock(key);
  return length;
}

void arche_queue_drop(arche_queue_t *queue, uint32_t capacity) {
  const uint32_t key = arche_lock();
  queue->oldest = (queue->oldest + 1u) % capacity;
  queue->length--;
  arche_unlock(key);
}

const char *arche_error_text(arche_error_t error) {
  static const char *const texts[10] = {
      "overflow: a value left its range",
      "division by zero",
      "a NaN was made an integer",
      "a shift was outside 0..63",
      "an index was outside its array",
      "an assertion failed",
      "a step did not settle, and was cut short",
      "a step had too many events pending, and was cut short",
      "a message was lost: its queue was full, or the bus did not take it",
      "a frame was too short for its message, which was lost",
  };
  return texts[error];
}
