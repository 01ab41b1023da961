#include "arche_print.h"

/* Prints `value / 10^decimals`, with no zeros at the end of its fraction. */
static void arche_print_decimal(uint64_t value, size_t decimals) {
  static const char digits[] = "0123456789";
  char text[24];
  size_t first = sizeof(text) - 1u;
  uint64_t rest = value;
  size_t places = decimals;
  text[first] = '\0';
  while ((places > 0u) && ((rest % 10u) == 0u)) {
    rest /= 10u;
    places--;
  }
  for (size_t place = 0u; (place <= places) || (rest > 0u); place++) {
    if ((place == places) && (places > 0u)) {
      first--;
      text[first] = '.';
    }
    first--;
    text[first] = digits[rest % 10u];
    rest /= 10u;
  }
  arche_on_print(&text[first]);
}

/* Gives what is left to print. */
static uint64_t arche_print_sign(int64_t value) {
  uint64_t size = (uint64_t)value;
  if (value < 0) {
    arche_on_print("-");
    size = 0u - size;
  }
  return size;
}

void arche_print_unsigned(uint64_t value) { arche_print_decimal(value, 0u); }

void arche_print_signed(int64_t value) { arche_print_decimal(arche_print_sign(value), 0u); }

void arche_print_duration(arche_time_t duration) {
  const uint64_t size = arche_print_sign(duration);
  if (size >= 1000000000u) {
    arche_print_decimal(size, 9u);
    arche_on_print("s");
  } else if ((size >= 1000000u) || (size == 0u)) {
    arche_print_decimal(size, 6u);
    arche_on_print("ms");
  } else if (size >= 1000u) {
    arche_print_decimal(size, 3u);
    arche_on_print("us");
  } else {
    arche_print_decimal(size, 0u);
    arche_on_print("ns");
  }
}
