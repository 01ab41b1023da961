/* Signals in the bytes of a frame, and the checksums that a model can name. */
#ifndef ARCHE_WIRE_H
#define ARCHE_WIRE_H

#include "arche_runtime.h"

void arche_clear(uint8_t data[], size_t length);

/* `start` is as in a DBC file: the lowest bit of a little-endian signal, and the highest of a big-endian one. */
uint64_t arche_get_little(const uint8_t data[], uint32_t start, uint32_t bits);
uint64_t arche_get_big(const uint8_t data[], uint32_t start, uint32_t bits);
/* These take the lowest bits of `raw`, and leave the frame's other bits alone. */
void arche_put_little(uint8_t data[], uint32_t start, uint32_t bits, uint64_t raw);
void arche_put_big(uint8_t data[], uint32_t start, uint32_t bits, uint64_t raw);

/* The number that `raw` is in two's complement. */
int64_t arche_with_sign(uint64_t raw, uint32_t bits);

/* For a counter that runs through `low..high`. */
static inline uint64_t arche_next_count(uint64_t count, uint64_t low, uint64_t high) {
  return ((count < low) || (count >= high)) ? low : (count + 1u);
}

/* Each gives a checksum's register after one more byte. */
static inline uint32_t arche_xor8(uint32_t sum, uint8_t byte) { return sum ^ (uint32_t)byte; }
static inline uint32_t arche_sum8(uint32_t sum, uint8_t byte) { return (sum + (uint32_t)byte) & 0xFFu; }
uint32_t arche_crc8_j1850(uint32_t sum, uint8_t byte);
uint32_t arche_crc8_autosar(uint32_t sum, uint8_t byte);
uint32_t arche_crc16_ccitt(uint32_t sum, uint8_t byte);
uint32_t arche_crc32(uint32_t sum, uint8_t byte);

#endif
