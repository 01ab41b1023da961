/* A condition on a field is judged at every send, even two in one step. So a step's first observation has the first
 * passing of each message, and each further one waits for an observation of its own. */
#ifndef ARCHE_PASSINGS_H
#define ARCHE_PASSINGS_H

#include "arche_watch.h"

#ifndef ARCHE_MONITOR_PASSINGS
/* Two for each time that one step may send one message again. With more, no monitor can pass. Define it, the same for
 * every file, to change that. */
#define ARCHE_MONITOR_PASSINGS 6u
#endif

/* How a message passes a place. */
typedef enum {
  ARCHE_SENDS,     /* A part sends it. */
  ARCHE_SENDS_ON,  /* A composite sends what a part inside it has. */
  ARCHE_PUBLISHES, /* It has left its sender, or has come in from outside. It needs no place. */
  ARCHE_RECEIVES,
  ARCHE_PASSES_ON, /* A composite receives it for a part inside it. */
  ARCHE_ON_BUS     /* As a log shows it: all of those at once, at every place that the model allows. */
} arche_passing_t;

static inline bool arche_is_sent(arche_passing_t how) { return (how == ARCHE_SENDS) || (how == ARCHE_SENDS_ON); }
static inline bool arche_is_published(arche_passing_t how) { return (how == ARCHE_PUBLISHES) || (how == ARCHE_ON_BUS); }
static inline bool arche_is_received(arche_passing_t how) {
  return (how == ARCHE_RECEIVES) || (how == ARCHE_PASSES_ON);
}

typedef struct {
  bool holds;
  bool is_news; /* This observation brings it, and no earlier one of its step. */
} arche_event_t;

static inline void arche_raise(arche_event_t *event) {
  event->holds = true;
  event->is_news = true;
}

/* After each observation. */
static inline void arche_age(arche_event_t *event, bool lasts) {
  event->holds = event->holds && lasts;
  event->is_news = false;
}

/* Whether a value is known. */
typedef struct {
  bool now;
  bool ever;
} arche_known_t;

static inline void arche_learn(arche_known_t *known, bool is_known) {
  known->now = is_known;
  known->ever = known->ever || is_known;
}

typedef struct {
  uint32_t turn; /* Which of its step's observations it is for. */
  uint32_t place;
  arche_passing_t how;
} arche_waiting_t;

/* Of one message in one step. */
typedef struct {
  uint32_t turn; /* Of the latest. */
  uint32_t sender;
  uint32_t receiver;
  bool has_sender;
  bool has_receiver;
  bool is_published;
  uint32_t count; /* Of those that wait. */
  arche_waiting_t waiting[ARCHE_MONITOR_PASSINGS];
} arche_passings_t;

/* Whether it is for the first observation. If not it waits, as the last of them, if need be in place of that. */
bool arche_passes_first(arche_watch_t *watch, arche_passings_t *passings, arche_passing_t how, uint32_t place);
/* The latest turn of any that waits, or `so_far` if that is later. */
uint32_t arche_last_turn(const arche_passings_t *passings, uint32_t so_far);
void arche_forget_passings(arche_passings_t *passings);

#endif
