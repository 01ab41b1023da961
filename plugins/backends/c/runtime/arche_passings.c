#include "arche_passings.h"

static bool arche_passes_again(const arche_passings_t *latest, arche_passing_t how, uint32_t place) {
  bool is_again = latest->has_receiver && (latest->receiver == place);
  if (arche_is_published(how)) {
    is_again = latest->is_published;
  } else if ((how == ARCHE_SENDS) || ((how == ARCHE_SENDS_ON) && !(latest->has_sender && (latest->sender != place)))) {
    is_again = is_again || latest->has_sender || latest->is_published;
  } else {
    /* A receipt is another only at the same place. */
  }
  return is_again;
}

bool arche_passes_first(arche_watch_t *watch, arche_passings_t *passings, arche_passing_t how, uint32_t place) {
  if (arche_passes_again(passings, how, place)) {
    passings->turn++;
    passings->has_sender = false;
    passings->has_receiver = false;
    passings->is_published = false;
  }
  if (arche_is_sent(how)) {
    passings->sender = place;
    passings->has_sender = true;
  } else if (arche_is_published(how)) {
    passings->is_published = true;
  } else {
    passings->receiver = place;
    passings->has_receiver = true;
  }
  if (passings->turn > 0u) {
    if (passings->count == ARCHE_MONITOR_PASSINGS) {
      arche_watch_lose(watch);
      passings->count--;
    }
    passings->waiting[passings->count].turn = passings->turn;
    passings->waiting[passings->count].place = place;
    passings->waiting[passings->count].how = how;
    passings->count++;
  }
  return passings->turn == 0u;
}

uint32_t arche_last_turn(const arche_passings_t *passings, uint32_t so_far) {
  return (passings->turn > so_far) ? passings->turn : so_far;
}

void arche_forget_passings(arche_passings_t *passings) {
  passings->turn = 0u;
  passings->has_sender = false;
  passings->has_receiver = false;
  passings->is_published = false;
  passings->count = 0u;
}
