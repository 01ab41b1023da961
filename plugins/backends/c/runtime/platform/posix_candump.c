/* The text of a frame, as `candump -L` writes it: `(1631416514.717133) can0 123#AABB`. */
#include "posix.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CANDUMP_ERROR_FLAG 0x20000000u
#define CANDUMP_BLANKS " \t\r"

static const char candump_digits[] = "0123456789ABCDEF";

static size_t count_hex_digits(const char *text) { return strspn(text, "0123456789ABCDEFabcdef"); }

static unsigned value_of_hex_digit(char digit) {
  return (unsigned)(isdigit((unsigned char)digit) ? digit - '0' : toupper((unsigned char)digit) - 'A' + 10);
}

static bool parse_stamp(const char *word, arche_time_t *stamp) {
  const char *rest = word[0] == '(' ? arche_posix_read_time(&word[1], ARCHE_POSIX_SECOND, stamp) : NULL;
  return rest != NULL && strcmp(rest, ")") == 0;
}

/* A classic frame of 8 bytes may have had a length code of 9 to 15, which follows as `_C`. */
static bool is_length_code(const char *text) {
  return text[0] == '_' && count_hex_digits(&text[1]) == 1 && text[2] == '\0' && value_of_hex_digit(text[1]) > 8;
}

static bool is_remote_request(const char *text) {
  if (text[0] != 'R' && text[0] != 'r') return false;
  if (text[1] == '\0') return true;
  return text[1] >= '0' && text[1] <= '8' && (text[2] == '\0' || (text[1] == '8' && is_length_code(&text[2])));
}

static const char *parse_bytes(const char *text, arche_frame_t *frame) {
  for (; count_hex_digits(text) >= 2; text += text[2] == '.' ? 3 : 2) {
    if (frame->length == (frame->fd ? 64 : 8)) return "a frame has at most 8 bytes, or 64 after `##0`";
    frame->data[frame->length++] = (uint8_t)(value_of_hex_digit(text[0]) * 16 + value_of_hex_digit(text[1]));
  }
  if (*text == '\0' || (!frame->fd && frame->length == 8 && is_length_code(text))) return NULL;
  return "each byte has two hex digits";
}

static const char *parse_frame(const char *word, arche_posix_line_t *line) {
  arche_frame_t *frame = &line->frame;
  const size_t digits = count_hex_digits(word);
  if (word[digits] != '#') return "a frame looks like `123#AABB`";
  if (digits != 3 && digits != 8) return "an id has 3 hex digits, or 8 if it is extended";
  frame->extended = digits == 8;
  frame->id = (uint32_t)strtoul(word, NULL, 16);
  if (frame->id >= (frame->extended ? 2 * CANDUMP_ERROR_FLAG : 0x800u)) return "the id is too large";
  const char *data = &word[digits + 1];
  if (is_remote_request(data)) return NULL;
  frame->fd = data[0] == '#';
  if (frame->fd && count_hex_digits(&data[1]) == 0) return "a digit of CAN FD flags follows `##`";
  line->has_data = frame->id < CANDUMP_ERROR_FLAG;
  return parse_bytes(frame->fd ? &data[2] : data, frame);
}

const char *arche_posix_parse_line(char *text, arche_posix_line_t *line) {
  char *rest = NULL;
  const char *stamp = strtok_r(text, CANDUMP_BLANKS, &rest);
  const char *channel = strtok_r(NULL, CANDUMP_BLANKS, &rest);
  const char *frame = strtok_r(NULL, CANDUMP_BLANKS, &rest);
  const char *after = strtok_r(NULL, CANDUMP_BLANKS, &rest);
  if (after != NULL && (strcmp(after, "R") == 0 || strcmp(after, "T") == 0)) {
    after = strtok_r(NULL, CANDUMP_BLANKS, &rest);
  }
  *line = (arche_posix_line_t){.channel = channel};
  if (frame == NULL || after != NULL) return "a line looks like `(0.050000) can0 123#AABB`";
  if (!parse_stamp(stamp, &line->stamp)) return "a stamp is in seconds, as in `(0.050000)`";
  return parse_frame(frame, line);
}

size_t arche_posix_format_line(const arche_posix_line_t *line, char *text, size_t size) {
  const arche_frame_t *frame = &line->frame;
  char data[2 * sizeof frame->data + 1] = "";
  for (size_t i = 0; i < frame->length; i++) {
    data[2 * i] = candump_digits[frame->data[i] / 16];
    data[2 * i + 1] = candump_digits[frame->data[i] % 16];
  }
  const int length = snprintf(text, size, "(%" PRId64 ".%06" PRId64 ") %s %0*" PRIX32 "%s%s\n",
                              line->stamp / ARCHE_POSIX_SECOND, line->stamp % ARCHE_POSIX_SECOND / 1000, line->channel,
                              frame->extended ? 8 : 3, frame->id, frame->fd ? "##0" : "#", data);
  return length > 0 && (size_t)length < size ? (size_t)length : 0;
}
