/* All that a binary needs of its machine. platform/posix.c is one port.
 *
 * A port also supplies arche_on_error, arche_lock and arche_unlock of arche_runtime.h, and if the model prints, the two
 * functions of arche_print.h. */
#ifndef ARCHE_PLATFORM_H
#define ARCHE_PLATFORM_H

#include "arche_runtime.h"

typedef struct {
  uint32_t id;
  bool extended;
  bool fd;
  uint8_t length;
  uint8_t data[64];
} arche_frame_t;

typedef struct {
  const char *name;
  const char *channel; /* Its first name in logs, such as "can0"; NULL if the model gives none. */
} arche_bus_t;

typedef struct {
  const char *name;
  arche_time_t period;
  /* Takes every step that is due by `now`. Call it once a period, from one thread, and not from an interrupt. */
  void (*run)(arche_time_t now);
} arche_thread_t;

/* What the wiring gives the port. */
typedef struct {
  const char *name;
  const arche_bus_t *buses; /* Those that it sends or receives on. */
  size_t bus_count;
  const arche_thread_t *threads;
  size_t thread_count;
  /* Once, before either of the others. It may send. */
  void (*init)(arche_time_t now);
  /* For each frame that arrives, in the order of time. It only decodes and queues, so an interrupt may call it. */
  void (*receive)(size_t bus, const arche_frame_t *frame, arche_time_t now);
} arche_binary_t;

/* ---- A port supplies these. Any thread may call all but the first. ---- */

/* Starts the binary at time 0, and keeps it running. If it ever returns, it gives the status for `main`. */
int arche_platform_run(const arche_binary_t *binary, int argc, char *const argv[]);

/* The present time, by which monitors know how late a step was. */
arche_time_t arche_platform_now(void);

/* Whether the bus has taken the frame. `bus` is an index into the binary's buses. */
bool arche_platform_send(size_t bus, const arche_frame_t *frame);

/* Something that an engineer should hear of, such as "brakes.beat HEARTBEAT" and "its counter jumped". */
void arche_platform_log(arche_time_t when, const char *subject, const char *event);

#endif
