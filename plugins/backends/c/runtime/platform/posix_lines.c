/* Buses as lines on standard input and output. stdio is not used, since it could not be told that the run is over. */
#include "posix.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

/* POSIX writes this many bytes to a pipe in one piece, even if other processes write to it too. */
#define LINES_LONGEST 512

static struct {
  char chunk[4096]; /* What was last read. */
  size_t size;
  size_t taken;
  char line[LINES_LONGEST + 1]; /* As much of the present line as has come, and fits. */
  size_t length;                /* More than LINES_LONGEST if it does not fit. */
  unsigned long number;
} standard_input;

static pthread_mutex_t standard_output_mutex = PTHREAD_MUTEX_INITIALIZER;

static const char *channel_of_bus(const arche_bus_t *bus) { return bus->channel != NULL ? bus->channel : bus->name; }

bool arche_posix_read_input(void) {
  const ssize_t size = read(STDIN_FILENO, standard_input.chunk, sizeof standard_input.chunk);
  standard_input.taken = 0;
  standard_input.size = size > 0 ? (size_t)size : 0;
  if (size > 0 || (size < 0 && (errno == EINTR || errno == EAGAIN))) return true;
  if (size < 0) arche_posix_fail("cannot read standard input", errno);
  standard_input.chunk[standard_input.size++] = '\n'; /* The last line may have no ending. */
  return false;
}

/* Whether the line that has just ended holds a frame. */
static bool finish_line(arche_posix_line_t *line) {
  static const char byte_order_mark[] = "\xEF\xBB\xBF";
  char *text = standard_input.line;
  const size_t length = standard_input.length;
  standard_input.length = 0;
  standard_input.number++;
  text[length < LINES_LONGEST ? length : LINES_LONGEST] = '\0';
  const bool is_whole = strlen(text) == length;
  if (strncmp(text, byte_order_mark, sizeof byte_order_mark - 1) == 0) text += sizeof byte_order_mark - 1;
  text += strspn(text, " \t\r");
  if (*text == '#' || (*text == '\0' && is_whole)) return false;
  const char *problem = is_whole ? arche_posix_parse_line(text, line) : "it is too long, or is not text";
  if (problem != NULL) arche_posix_say("line %lu of the input is skipped: %s", standard_input.number, problem);
  return problem == NULL;
}

bool arche_posix_take_line(arche_posix_line_t *line) {
  while (standard_input.taken < standard_input.size) {
    const char next = standard_input.chunk[standard_input.taken++];
    if (next == '\n') {
      if (finish_line(line)) return true;
    } else if (standard_input.length <= LINES_LONGEST) {
      standard_input.line[standard_input.length++] = next;
    }
  }
  return false;
}

static bool is_channel_claimed(const arche_binary_t *binary, const char *channel) {
  for (size_t bus = 0; bus < binary->bus_count; bus++) {
    if (strcmp(channel_of_bus(&binary->buses[bus]), channel) == 0) return true;
  }
  return false;
}

void arche_posix_deliver_line(const arche_binary_t *binary, const arche_posix_options_t *options,
                              const arche_posix_line_t *line) {
  if (!line->has_data) return;
  const bool is_claimed = is_channel_claimed(binary, line->channel);
  for (size_t bus = 0; bus < binary->bus_count; bus++) {
    const arche_bus_t *listener = &binary->buses[bus];
    const bool listens = is_claimed ? strcmp(channel_of_bus(listener), line->channel) == 0 : listener->channel == NULL;
    if (listens && options->interfaces[bus] == NULL) arche_posix_deliver(binary, bus, &line->frame);
  }
}

/* A reader that has fallen behind is waited for, but only until the run is over. */
static bool write_output(const char *text, size_t length) {
  for (size_t done = 0; done < length;) {
    struct pollfd files[2] = {[1] = {.fd = STDOUT_FILENO, .events = POLLOUT}};
    if (poll(&files[1], 1, 0) <= 0 && !arche_posix_wait(files, 2)) return false;
    const ssize_t written = write(STDOUT_FILENO, &text[done], length - done);
    if (written >= 0) {
      done += (size_t)written;
    } else if (errno != EINTR && errno != EAGAIN) {
      arche_posix_fail("cannot write to standard output", errno);
      return false;
    }
  }
  return true;
}

bool arche_posix_write_line(const arche_bus_t *bus, const arche_frame_t *frame) {
  char text[LINES_LONGEST + 1];
  /* The stamp is taken under the lock, so that the lines are in the order of their stamps. */
  (void)pthread_mutex_lock(&standard_output_mutex);
  const arche_posix_line_t line = {.stamp = arche_posix_stamp(), .channel = channel_of_bus(bus), .frame = *frame};
  const size_t length = arche_posix_format_line(&line, text, sizeof text);
  const bool is_written = length > 0 && write_output(text, length);
  (void)pthread_mutex_unlock(&standard_output_mutex);
  return is_written;
}
