/* What `print` in a model calls. */
#ifndef ARCHE_PRINT_H
#define ARCHE_PRINT_H

#include "arche_runtime.h"

/* ---- You supply these two, or take them from a platform port. Each is given a piece of a line; a line's last piece
 * is "\n". They may do nothing. ---- */

void arche_on_print(const char *text);
void arche_on_print_real(double value);

/* ---- The rest is for generated code. ---- */

void arche_print_unsigned(uint64_t value);
void arche_print_signed(int64_t value);
/* In the largest unit of which it has a whole one: "1.5ms". */
void arche_print_duration(arche_time_t duration);

#endif
