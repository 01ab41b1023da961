/* --replay: one thread, and no time but that of the input's stamps, so that the same input gives the same output. */
#include "posix.h"

#include <unistd.h>

static struct {
  const arche_binary_t *binary;
  arche_time_t origin; /* The stamp of time 0. */
  arche_time_t due;    /* When a thread is next to run. */
  bool is_input_over;
} replayed;

/* Waits for one. Gives false at the end of the input, or of the run. */
static bool next_replayed_line(arche_posix_line_t *line) {
  struct pollfd files[2] = {[1] = {.fd = STDIN_FILENO, .events = POLLIN}};
  while (!arche_posix_take_line(line)) {
    if (replayed.is_input_over || !arche_posix_wait(files, 2)) return false;
    replayed.is_input_over = !arche_posix_read_input();
  }
  return true;
}

static void run_due_threads(void) {
  const arche_time_t now = replayed.due;
  arche_posix_set_clock(replayed.origin, now);
  replayed.due = ARCHE_NEVER;
  for (size_t i = 0; i < replayed.binary->thread_count; i++) {
    const arche_thread_t *thread = &replayed.binary->threads[i];
    const arche_time_t last = now - now % thread->period;
    if (last == now) thread->run(now);
    if (thread->period < replayed.due - last) replayed.due = last + thread->period;
  }
}

/* Gives whether the run goes on. */
static bool run_threads_before(arche_time_t time) {
  while (!arche_posix_is_interrupted()) {
    if (replayed.due >= time) return true;
    run_due_threads();
  }
  return false;
}

void arche_posix_replay(const arche_binary_t *binary, const arche_posix_options_t *options) {
  arche_posix_line_t line;
  arche_time_t now = 0;
  bool has_line = next_replayed_line(&line);
  replayed.binary = binary;
  replayed.origin = has_line ? line.stamp : 0;
  arche_posix_set_clock(replayed.origin, now);
  binary->init(now);
  for (; has_line && line.stamp - replayed.origin <= options->end; has_line = next_replayed_line(&line)) {
    /* The stamps of several channels may be a little out of order, but the binary's time never goes back. */
    if (line.stamp - replayed.origin > now) now = line.stamp - replayed.origin;
    if (!run_threads_before(now)) return;
    arche_posix_set_clock(replayed.origin, now);
    arche_posix_deliver_line(binary, options, &line);
  }
  (void)run_threads_before((options->end != ARCHE_NEVER ? options->end : now) + 1);
}
