/* The POSIX port: a binary as a process. `--help` lists its options. */
#include "posix.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

/* Places in the list of files that the main thread waits for. A socket for each bus follows them. */
enum { PORT_ENDING, PORT_INPUT, PORT_FIRST_BUS };

/* None of this changes while threads run. */
static struct {
  const arche_binary_t *binary;
  arche_posix_options_t options;
  struct pollfd *files;
} port;

/* A standard file that is closed would give its number to the next socket. This one stays unwritable. */
static void fill_closed_standard_files(void) {
  int file = open("/dev/null", O_RDONLY);
  while (file >= 0 && file <= STDERR_FILENO) file = open("/dev/null", O_RDONLY);
  if (file >= 0) (void)close(file);
}

static struct pollfd *file_of_bus(size_t bus) { return &port.files[PORT_FIRST_BUS + bus]; }

/* Standard input is left alone if no bus uses it, since reading a terminal would stop a background job. */
static bool open_buses(void) {
  port.files[PORT_INPUT] = (struct pollfd){.fd = -1, .events = POLLIN};
  for (size_t bus = 0; bus < port.binary->bus_count; bus++) {
    const char *interface = port.options.interfaces[bus];
    *file_of_bus(bus) = (struct pollfd){.fd = -1, .events = POLLIN};
    if (interface == NULL) {
      port.files[PORT_INPUT].fd = STDIN_FILENO;
    } else {
      file_of_bus(bus)->fd = arche_posix_can_open(interface);
      if (file_of_bus(bus)->fd < 0) return false;
    }
  }
  return true;
}

static void receive_lines(void) {
  arche_posix_line_t line;
  if (!arche_posix_read_input()) port.files[PORT_INPUT].fd = -1;
  while (arche_posix_take_line(&line)) arche_posix_deliver_line(port.binary, &port.options, &line);
}

static void receive_from_sockets(void) {
  for (size_t bus = 0; bus < port.binary->bus_count; bus++) {
    const struct pollfd *can = file_of_bus(bus);
    arche_frame_t frame;
    if (can->revents != 0 && arche_posix_can_receive(can->fd, port.options.interfaces[bus], &frame)) {
      arche_posix_deliver(port.binary, bus, &frame);
    }
  }
}

/* The main thread plays the part of the receive interrupt. */
static void run_in_real_time(void) {
  arche_posix_start_clock(port.options.slowness);
  port.binary->init(0);
  arche_posix_start_threads(port.binary, port.options.end);
  while (arche_posix_wait(port.files, PORT_FIRST_BUS + port.binary->bus_count)) {
    if (port.files[PORT_INPUT].revents != 0) receive_lines();
    receive_from_sockets();
  }
  arche_posix_stop_threads();
}

static int run_as_asked(int argc, char *const argv[]) {
  if (!arche_posix_read_options(&port.options, port.binary, argc, argv)) return ARCHE_POSIX_UNUSABLE;
  if (port.options.help) {
    arche_posix_print_help(port.binary);
    return ARCHE_POSIX_ENDED;
  }
  if (!open_buses()) return ARCHE_POSIX_UNUSABLE;
  if (!arche_posix_watch_for_end(port.options.end)) return ARCHE_POSIX_FAILED;
  if (port.options.replay) {
    arche_posix_replay(port.binary, &port.options);
  } else {
    run_in_real_time();
  }
  arche_posix_say_counts();
  return arche_posix_status();
}

int arche_platform_run(const arche_binary_t *binary, int argc, char *const argv[]) {
  fill_closed_standard_files();
  arche_posix_set_name(binary->name);
  port.binary = binary;
  /* These last as long as the process. One more is asked for, since no memory at all may be NULL. */
  port.options.interfaces = (const char **)calloc(binary->bus_count + 1, sizeof *port.options.interfaces);
  port.files = calloc(PORT_FIRST_BUS + binary->bus_count, sizeof *port.files);
  if (port.options.interfaces == NULL || port.files == NULL) {
    arche_posix_say_error("cannot start", ENOMEM);
    return ARCHE_POSIX_FAILED;
  }
  return run_as_asked(argc, argv);
}

arche_time_t arche_platform_now(void) { return arche_posix_now(); }

bool arche_platform_send(size_t bus, const arche_frame_t *frame) {
  if (port.binary == NULL || bus >= port.binary->bus_count || frame->length > (frame->fd ? 64 : 8)) return false;
  if (port.options.interfaces[bus] != NULL) return arche_posix_can_send(file_of_bus(bus)->fd, frame);
  return arche_posix_write_line(&port.binary->buses[bus], frame);
}
