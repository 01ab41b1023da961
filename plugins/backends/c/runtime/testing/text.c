/* Memory, texts and JSON. */
#include "internal.h"

#include <inttypes.h>
#include <stdarg.h>

void arche_give_up(const char *format, ...) {
  va_list values;
  va_start(values, format);
  (void)fputs("arche-tests: ", stderr);
  (void)vfprintf(stderr, format, values);
  (void)fputc('\n', stderr);
  va_end(values);
  exit(2);
}

/* One more is asked for, since no memory at all may be NULL. */
void *arche_resize(void *memory, size_t count, size_t size) {
  void *resized = realloc(memory, count * size + 1);
  if (resized == NULL) arche_give_up("there is no memory left");
  return resized;
}

void *arche_renew(void *memory, size_t count, size_t size) {
  return memset(arche_resize(memory, count, size), 0, count * size);
}

bool arche_is_listed(const size_t *list, size_t index) {
  while (*list != ARCHE_NONE && *list != index) list++;
  return *list == index;
}

void arche_append(arche_text_t *text, const char *format, ...) {
  va_list values;
  va_start(values, format);
  const size_t length = (size_t)vsnprintf(NULL, 0, format, values);
  va_end(values);
  if (text->length + length >= text->room) {
    text->room = 2 * (text->length + length + 1);
    text->letters = arche_resize(text->letters, text->room, 1);
  }
  va_start(values, format);
  (void)vsnprintf(text->letters + text->length, length + 1, format, values);
  va_end(values);
  text->length += length;
}

const char *arche_letters(const arche_text_t *text) { return text->length > 0 ? text->letters : ""; }
void arche_empty(arche_text_t *text) { text->length = 0; }

/* Whether that many digits after the first can stand for the value. Just above a power of two, the nearest ones may not
 * when the next ones up do. */
static bool spell(arche_word_t *word, double value, int digits) {
  (void)snprintf(word->letters, sizeof word->letters, "%.*e", digits, value);
  char *last = strchr(word->letters, 'e') - 1;
  if (strtod(word->letters, NULL) != value && *last != '9') ++*last;
  return strtod(word->letters, NULL) == value;
}

void arche_append_real(arche_text_t *text, double value) {
  arche_word_t word;
  int digits = 0;
  if (!arche_is_finite(value)) {
    arche_append(text, "%s", value > 0 ? "inf" : (value < 0 ? "-inf" : "nan"));
    return;
  }
  while (!spell(&word, value, digits)) digits++;
  const int exponent = (int)strtol(strchr(word.letters, 'e') + 1, NULL, 10);
  if (exponent < -4 || exponent >= 16) {
    arche_append(text, "%s", word.letters);
  } else {
    arche_append(text, "%.*f", digits > exponent ? digits - exponent : 0, value);
  }
}

/* In units of 10^`digits` nanoseconds, with at least `least` digits after the point. */
static arche_word_t decimal(arche_time_t time, int digits, int least, const char *unit) {
  arche_word_t word;
  arche_time_t scale = 1;
  for (int i = 0; i < digits; i++) scale *= 10;
  int end = snprintf(word.letters, sizeof word.letters, "%" PRId64 ".%0*" PRId64, time / scale, digits, time % scale);
  const char *point = strchr(word.letters, '.');
  while (&word.letters[end - 1] > point + least && word.letters[end - 1] == '0') end--;
  if (&word.letters[end - 1] == point) end--;
  (void)snprintf(word.letters + end, sizeof word.letters - (size_t)end, "%s", unit);
  return word;
}

arche_word_t arche_duration(arche_time_t time) {
  if (time >= 1000000000) return decimal(time, 9, 0, "s");
  if (time >= 1000000 || time == 0) return decimal(time, 6, 0, "ms");
  return time >= 1000 ? decimal(time, 3, 0, "us") : decimal(time, 0, 0, "ns");
}

arche_word_t arche_seconds(arche_time_t time) { return decimal(time, 9, 3, ""); }

static arche_text_t *json;

void arche_json_to(arche_text_t *text) { json = text; }

/* With a comma before it, unless it is the first of its kind there. */
static arche_text_t *next_value(void) {
  if (json->length > 0 && strchr("{[ \n", json->letters[json->length - 1]) == NULL) arche_append(json, ", ");
  return json;
}

void arche_json_open(char bracket) { arche_append(next_value(), "%c", bracket); }
void arche_json_close(char bracket) { arche_append(json, "%c", bracket); }
void arche_json_bool(bool value) { arche_append(next_value(), "%s", value ? "true" : "false"); }
void arche_json_signed(int64_t value) { arche_append(next_value(), "%" PRId64, value); }
void arche_json_unsigned(uint64_t value) { arche_append(next_value(), "%" PRIu64, value); }

void arche_json_text(const char *text) {
  arche_append(next_value(), "\"");
  while (*text != '\0') {
    int plain = 0;
    while ((unsigned char)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\') plain++;
    if (plain > 0) {
      arche_append(json, "%.*s", plain, text);
    } else {
      arche_append(json, (unsigned char)*text < ' ' ? "\\u%04x" : "\\%c", *text);
    }
    text += plain > 0 ? plain : 1;
  }
  arche_append(json, "\"");
}

void arche_json_key(const char *key) {
  arche_json_text(key);
  arche_append(json, ": ");
}

void arche_json_member(const char *key, const char *text) {
  arche_json_key(key);
  arche_json_text(text);
}

void arche_json_real(double value) {
  const size_t start = next_value()->length;
  if (!arche_is_finite(value)) {
    arche_append(json, "%s", value > 0 ? "Infinity" : (value < 0 ? "-Infinity" : "NaN"));
    return;
  }
  arche_append_real(json, value);
  if (strpbrk(json->letters + start, ".e") == NULL) arche_append(json, ".0");
}
