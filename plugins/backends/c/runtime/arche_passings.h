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

typedef struct {
  bool holds;
  bool is_news;
} arche_event_t;

/* Of one message in one step. */
typedef struct {
  uint32_t turn; /* Of the latest. */
  uint32_t sender;
  uint32_t receiver;
  bool has_sender;
  bool has_receiver;
  bool is_published;
  uint32_t count; /* Of those that wait. */
  struct {
    uint32_t turn;
    uint32_t place;
    arche_passing_t how;
  } waiting[ARCHE_MONITOR_PASSINGS];
} arche_passings_t;

/* Whether it is for the first observation. If not it waits, as the last of them, if need be in place of that. */
bool arche_passes_first(arche_watch_t *watch, arche_passings_t *passings, arche_passing_t how, uint32_t place);
/* The latest turn of any that waits, or `so_far` if that is later. */
uint32_t arche_last_turn(const arche_passings_t *passings, uint32_t so_far);
void arche_forget_passings(arche_passings_t *passings);

#endif
