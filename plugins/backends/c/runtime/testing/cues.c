/* A run with no case, as `archec difftest` has drawn it: its seed, its choices, and then its cues. Each of those is a
 * time, whether it comes after all that is due in that instant, and which cue it is; the last is -1, and only ends it.
 */
#include "internal.h"

#include <inttypes.h>

static int64_t read_number(FILE *cues) {
  char word[32];
  if (fscanf(cues, "%31s", word) != 1) arche_give_up("the file of cues is cut off");
  return strtoll(word, NULL, 10);
}

/* Gives whether the run may go on. */
static bool run_to(arche_time_t time, bool through) {
  for (arche_due_t next = arche_world_next(); next.due <= (through ? time : time - 1); next = arche_world_next()) {
    if (arche_world.moves >= arche_world.most_moves) return false;
    arche_world_pass_time(next.due);
    arche_world_take(next);
  }
  arche_world_pass_time(time);
  return arche_world.moves < arche_world.most_moves;
}

static void take_cue(int64_t index) {
  if ((uint64_t)index >= arche_test_model.cue_count) arche_give_up("there is no cue %" PRId64, index);
  const arche_test_cue_t *cue = &arche_test_model.cues[index];
  if (cue->act != NULL) {
    arche_world_act(cue->name, cue->act);
  } else {
    (void)arche_world_attempt(cue->name, cue->part, cue->attempt);
  }
}

void arche_follow_cues(FILE *cues) {
  arche_word_t seed;
  arche_world_reset(arche_test_model.environment);
  (void)snprintf(seed.letters, sizeof seed.letters, "%" PRId64, read_number(cues));
  arche_trace_heading("seed", seed.letters);
  arche_world.choice_count = (size_t)read_number(cues);
  int64_t *choices = arche_resize(NULL, arche_world.choice_count, sizeof *choices);
  for (size_t i = 0; i < arche_world.choice_count; i++) choices[i] = read_number(cues);
  arche_world.choices = choices;

  arche_world_start();
  for (int64_t cue = 0; cue >= 0;) {
    const arche_time_t time = read_number(cues);
    const bool goes_on = run_to(time, read_number(cues) != 0);
    cue = read_number(cues);
    if (goes_on && cue >= 0) take_cue(cue);
  }
  arche_world_end();
  free(choices);
}
