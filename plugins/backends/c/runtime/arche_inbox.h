/* How a binary's wiring keeps messages for a thread, and finds the thread's next step. */
#ifndef ARCHE_INBOX_H
#define ARCHE_INBOX_H

#include "arche_runtime.h"

typedef enum {
  ARCHE_ARRIVES,
  ARCHE_ARRIVES_UNSEEN, /* It is from outside, and the thread's monitors have yet to hear of it. */
  ARCHE_ARRIVES_DAMAGED /* Its checksum is wrong, and it has no fields. */
} arche_arrival_t;

/* Stands beside each message that waits. */
typedef struct {
  arche_time_t due;
  uint64_t order;
  arche_arrival_t arrival;
} arche_stamp_t;

/* With the lock held, for a queue that is not full. Gives the index of its new entry. */
uint32_t arche_post(arche_queue_t *queue, arche_stamp_t stamps[], uint32_t capacity, arche_time_t due,
                    arche_arrival_t arrival);

/* In one instant, steps come in this order. */
typedef enum { ARCHE_A_MESSAGE, ARCHE_A_TIMER, ARCHE_A_SILENCE, ARCHE_NO_STEP } arche_stimulus_t;

/* The first of the steps that have been offered. */
typedef struct {
  arche_time_t due;
  uint64_t order;
  arche_stimulus_t stimulus;
  uint32_t source; /* As it was offered. */
} arche_next_t;

static inline arche_next_t arche_none_by(arche_time_t until) {
  const arche_next_t none = {until, 0u, ARCHE_NO_STEP, 0u};
  return none;
}

void arche_offer_message(arche_next_t *next, const arche_queue_t *queue, const arche_stamp_t stamps[], uint32_t source);
void arche_offer_timer(arche_next_t *next, const arche_timer_t timers[], size_t count, uint32_t source);

#endif
