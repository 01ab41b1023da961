#include "arche_wire.h"

void arche_clear(uint8_t data[], size_t length) {
  for (size_t i = 0u; i < length; i++) {
    data[i] = 0u;
  }
}

/* The bits of a signal that lie in one byte. */
typedef struct {
  uint32_t byte;
  uint32_t shift;
  uint32_t bits;
  uint32_t mask; /* Of that many lowest bits. */
} arche_slice_t;

/* The slice above the signal's lowest `done` bits. */
static arche_slice_t arche_slice(uint32_t start, uint32_t bits, bool is_big, uint32_t done) {
  /* A big-endian signal runs from its highest bit down each byte, and on into the top of the next. */
  const uint32_t at = is_big ? ((((start ^ 7u) + bits) - (done + 1u)) ^ 7u) : (start + done);
  const uint32_t room = 8u - (at % 8u);
  const uint32_t one = 1u;
  arche_slice_t slice;
  slice.byte = at / 8u;
  slice.shift = at % 8u;
  slice.bits = bits - done;
  if (slice.bits > room) {
    slice.bits = room;
  }
  slice.mask = (one << slice.bits) - 1u;
  return slice;
}

static uint64_t arche_get(const uint8_t data[], uint32_t start, uint32_t bits, bool is_big) {
  uint64_t raw = 0u;
  uint32_t done = 0u;
  while (done < bits) {
    const arche_slice_t slice = arche_slice(start, bits, is_big, done);
    const uint32_t piece = ((uint32_t)data[slice.byte] >> slice.shift) & slice.mask;
    raw |= (uint64_t)piece << done;
    done += slice.bits;
  }
  return raw;
}

static void arche_put(uint8_t data[], uint32_t start, uint32_t bits, bool is_big, uint64_t raw) {
  uint32_t done = 0u;
  while (done < bits) {
    const arche_slice_t slice = arche_slice(start, bits, is_big, done);
    const uint32_t piece = (uint32_t)(raw >> done) & slice.mask;
    const uint32_t others = (uint32_t)data[slice.byte] & ~(slice.mask << slice.shift);
    data[slice.byte] = (uint8_t)(others | (piece << slice.shift));
    done += slice.bits;
  }
}

uint64_t arche_get_little(const uint8_t data[], uint32_t start, uint32_t bits) {
  return arche_get(data, start, bits, false);
}

uint64_t arche_get_big(const uint8_t data[], uint32_t start, uint32_t bits) {
  return arche_get(data, start, bits, true);
}

void arche_put_little(uint8_t data[], uint32_t start, uint32_t bits, uint64_t raw) {
  arche_put(data, start, bits, false, raw);
}

void arche_put_big(uint8_t data[], uint32_t start, uint32_t bits, uint64_t raw) {
  arche_put(data, start, bits, true, raw);
}

int64_t arche_with_sign(uint64_t raw, uint32_t bits) {
  const uint64_t one = 1u;
  const uint32_t highest = bits - 1u;
  const uint64_t sign = one << highest;
  const bool is_negative = (raw & sign) != 0u;
  const uint64_t mask = sign - 1u;
  const uint64_t size = is_negative ? (~raw & mask) : (raw & mask);
  return is_negative ? (-1 - (int64_t)size) : (int64_t)size;
}

/* For one that takes each byte's highest bit first. `top` is the register's highest bit. */
static uint32_t arche_crc(uint32_t sum, uint32_t polynomial, uint32_t top) {
  uint32_t crc = sum;
  for (uint32_t i = 0u; i < 8u; i++) {
    crc = ((crc & top) != 0u) ? (((crc ^ top) << 1u) ^ polynomial) : (crc << 1u);
  }
  return crc;
}

uint32_t arche_crc8_j1850(uint32_t sum, uint8_t byte) { return arche_crc(sum ^ (uint32_t)byte, 0x1Du, 0x80u); }

uint32_t arche_crc8_autosar(uint32_t sum, uint8_t byte) { return arche_crc(sum ^ (uint32_t)byte, 0x2Fu, 0x80u); }

uint32_t arche_crc16_ccitt(uint32_t sum, uint8_t byte) {
  return arche_crc(sum ^ ((uint32_t)byte << 8u), 0x1021u, 0x8000u);
}

uint32_t arche_crc32(uint32_t sum, uint8_t byte) {
  uint32_t crc = sum ^ (uint32_t)byte;
  for (uint32_t i = 0u; i < 8u; i++) {
    crc = ((crc & 1u) != 0u) ? ((crc >> 1u) ^ 0xEDB88320u) : (crc >> 1u);
  }
  return crc;
}
