#include "arche_inbox.h"

uint32_t arche_post(arche_queue_t *queue, arche_stamp_t stamps[], uint32_t capacity, arche_time_t due,
                    arche_arrival_t arrival) {
  static uint64_t posted = 0u;
  const uint32_t newest = arche_queue_add(queue, capacity);
  posted++;
  stamps[newest].due = due;
  stamps[newest].order = posted;
  stamps[newest].arrival = arrival;
  return newest;
}

static void arche_offer(arche_next_t *next, const arche_next_t *step) {
  const bool is_tied = (step->stimulus == next->stimulus) && (step->order < next->order);
  if ((step->due < next->due) || ((step->due == next->due) && ((step->stimulus < next->stimulus) || is_tied))) {
    *next = *step;
  }
}

void arche_offer_message(arche_next_t *next, const arche_queue_t *queue, const arche_stamp_t stamps[],
                         uint32_t source) {
  if (arche_queue_length(queue) > 0u) {
    const arche_next_t step = {stamps[queue->oldest].due, stamps[queue->oldest].order, ARCHE_A_MESSAGE, source};
    arche_offer(next, &step);
  }
}

void arche_offer_timer(arche_next_t *next, const arche_timer_t timers[], size_t count, uint32_t source) {
  const arche_timer_t *first = &timers[arche_timer_first(timers, count)];
  const arche_next_t step = {first->due, 0u, arche_timer_is_last(first) ? ARCHE_A_SILENCE : ARCHE_A_TIMER, source};
  if (first->due != ARCHE_NEVER) {
    arche_offer(next, &step);
  }
}
