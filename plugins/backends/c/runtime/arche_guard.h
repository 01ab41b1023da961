/* What defensive code keeps of an input. arche_inputs.h has the model's inputs, and says how to use them. */
#ifndef ARCHE_GUARD_H
#define ARCHE_GUARD_H

#include "arche_runtime.h"

/* In rising order of weight. The last three reject a message. */
typedef enum {
  ARCHE_INPUT_SOUND,
  ARCHE_INPUT_JUMPED,
  ARCHE_INPUT_REPEATED,
  ARCHE_INPUT_OUT_OF_RANGE,
  ARCHE_INPUT_DAMAGED
} arche_finding_t;

/* Each of these starts as all zeros. */
typedef struct {
  uint64_t last;
  bool is_known;
} arche_counter_t;

typedef struct {
  const char *news; /* What there is to log of the latest message, or NULL. A rejection is news once in a row. */
  bool is_rejected;
} arche_acceptance_t;

typedef struct {
  arche_time_t heard;
  bool is_stale;
} arche_silence_t;

/* For a counter that runs through `low..high`. Gives its finding, or `so_far` if that weighs more. */
arche_finding_t arche_follow_counter(arche_counter_t *counter, uint64_t count, uint64_t low, uint64_t high,
                                     arche_finding_t so_far);
/* Counts the finding, unless the message was damaged, which _decode has counted. Gives whether it is accepted. */
bool arche_settle_input(arche_acceptance_t *input, arche_finding_t finding);

/* At the start, and for each message that is accepted. */
void arche_hear(arche_silence_t *silence, arche_time_t now);
/* Whether it has just been found longer than `limit`; that is counted. */
bool arche_falls_silent(arche_silence_t *silence, arche_time_t now, arche_time_t limit);
/* Any thread or interrupt may ask. */
bool arche_is_stale(const arche_silence_t *silence);

#endif
