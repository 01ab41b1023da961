#include "arche_guard.h"

arche_finding_t arche_follow_counter(arche_counter_t *counter, uint64_t count, uint64_t low, uint64_t high,
                                     arche_finding_t so_far) {
  const uint64_t next = (counter->last == high) ? low : (counter->last + 1u);
  arche_finding_t finding = ARCHE_INPUT_OUT_OF_RANGE;
  if ((count >= low) && (count <= high)) {
    finding = (count == counter->last) ? ARCHE_INPUT_REPEATED : ARCHE_INPUT_JUMPED;
    finding = (!counter->is_known || (count == next)) ? ARCHE_INPUT_SOUND : finding;
    counter->last = count;
    counter->is_known = true;
  }
  return (finding > so_far) ? finding : so_far;
}

bool arche_settle_input(arche_acceptance_t *input, arche_finding_t finding) {
  const bool rejects = finding >= ARCHE_INPUT_REPEATED;
  const char *news = NULL;
  switch (finding) {
    case ARCHE_INPUT_JUMPED:
      arche_count(&arche_errors.jump);
      news = "kept, though its counter jumped";
      break;
    case ARCHE_INPUT_REPEATED:
      arche_count(&arche_errors.repeat);
      news = "rejected, since its counter is repeated";
      break;
    case ARCHE_INPUT_OUT_OF_RANGE:
      arche_count(&arche_errors.range);
      news = "rejected, since a value is out of range";
      break;
    case ARCHE_INPUT_DAMAGED:
      news = "rejected, since its checksum is wrong";
      break;
    default:
      break;
  }
  input->news = (rejects && input->is_rejected) ? NULL : news;
  input->is_rejected = rejects;
  return !rejects;
}

static void arche_flag(arche_silence_t *silence, bool is_stale) {
  const uint32_t key = arche_lock();
  silence->is_stale = is_stale;
  arche_unlock(key);
}

void arche_hear(arche_silence_t *silence, arche_time_t now) {
  silence->heard = now;
  arche_flag(silence, false);
}

bool arche_falls_silent(arche_silence_t *silence, arche_time_t now, arche_time_t limit) {
  const bool falls = !silence->is_stale && ((now - silence->heard) > limit);
  if (falls) {
    arche_flag(silence, true);
    arche_count(&arche_errors.stale);
  }
  return falls;
}

bool arche_is_stale(const arche_silence_t *silence) {
  const uint32_t key = arche_lock();
  const bool is_stale = silence->is_stale;
  arche_unlock(key);
  return is_stale;
}
