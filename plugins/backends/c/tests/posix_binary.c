/* A binary for testing the POSIX port. It sends each frame back on its bus, and two threads tell of their runs. */
#include "../runtime/arche_platform.h"
#include "../runtime/arche_print.h"

#include <stdlib.h>

enum { CHASSIS, BODY, DIAGNOSIS };

/* Frames with these ids are orders. */
enum { ORDER_FAIL = 0x7F0, ORDER_REJECT, ORDER_PRINT, ORDER_TELL_TIME };

static bool is_ticking;
static bool is_chatty;
static uint32_t runs; /* Both threads count, under the lock. */

static void send(size_t bus, const arche_frame_t *frame) {
  if (!arche_platform_send(bus, frame)) arche_fail(ARCHE_ERROR_QUEUE, "main.arche:1");
}

/* In microseconds. */
static void send_time(uint32_t id, arche_time_t now) {
  arche_frame_t frame = {.id = id, .length = 8};
  for (int i = 0; i < 8; i++) frame.data[i] = (uint8_t)((now / 1000) >> (56 - 8 * i));
  send(CHASSIS, &frame);
}

static void tick(uint32_t id, arche_time_t now) {
  const uint32_t outer = arche_lock();
  const uint32_t inner = arche_lock();
  arche_unlock(inner);
  runs++;
  arche_unlock(outer);
  if (is_ticking) send_time(id, now);
  for (int line = 0; is_chatty && line < 50; line++) {
    for (int piece = 0; piece < 20; piece++) arche_print_unsigned(id);
    arche_on_print("\n");
  }
}

static void run_fast(arche_time_t now) { tick(1, now); }
static void run_slow(arche_time_t now) { tick(2, now); }

static void init(arche_time_t now) {
  const arche_frame_t frame = {.id = 0, .fd = true, .length = 64};
  is_ticking = getenv("TICK") != NULL;
  is_chatty = getenv("CHAT") != NULL;
  arche_platform_log(now, "init", "ready");
  while (getenv("FLOOD") != NULL && arche_platform_send(CHASSIS, &frame)) continue;
}

static void print_reals(void) {
  const double values[] = {0.1, 1.0 / 3, -2.5e-300};
  for (size_t i = 0; i < 3; i++) {
    arche_on_print(i == 0 ? "reals: " : ", ");
    arche_on_print_real(values[i]);
  }
  arche_on_print("\n");
}

static void receive(size_t bus, const arche_frame_t *frame, arche_time_t now) {
  if (frame->id == ORDER_FAIL) arche_fail((arche_error_t)frame->data[0], "main.arche:12");
  if (frame->id == ORDER_REJECT) arche_count(&arche_errors.range);
  if (frame->id == ORDER_PRINT) print_reals();
  if (frame->id == ORDER_TELL_TIME) send_time(frame->id, now);
  if (frame->id != ORDER_TELL_TIME) send(bus, frame);
}

int main(int argc, char *argv[]) {
  static const arche_bus_t buses[] = {{"chassis", "can0"}, {"body", "can1"}, {"diagnosis", NULL}};
  static const arche_thread_t threads[] = {{"fast", 10000000, run_fast}, {"slow", 25000000, run_slow}};
  const size_t bus_count = getenv("TWO_BUSES") != NULL ? DIAGNOSIS : DIAGNOSIS + 1;
  const arche_binary_t binary = {"ecu", buses, bus_count, threads, 2, init, receive};
  return arche_platform_run(&binary, argc, argv);
}
