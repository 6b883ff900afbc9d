/*
 * Numbers as text, in no locale. Each function needs FORMAT_SIZE bytes of room at `out`, writes no
 * NUL, and returns the end. Only format_fixed() leaves trailing zeros after the point.
 */
#ifndef COMMON_NUMBER_FORMAT_H
#define COMMON_NUMBER_FORMAT_H

#include "common/number/number.h"

enum { FORMAT_SIZE = 128 };

char *format_unsigned(char *out, uint64_t value);
char *format_integer(char *out, int64_t value);

/* Nothing if missing. An exponent is used only from 1e+38 up and below 1e-38. */
char *format_finite(char *out, int128 digits, int exponent);
char *format_special(char *out, enum number_kind kind, int sign);
static inline char *format_number(char *out, struct number number)
{
	return number.kind == NUMBER_FINITE ? format_finite(out, number.digits, number.exponent)
	                                    : format_special(out, number.kind, number_sign(number));
}

/*
 * With exactly `places` digits after the point, from 0 to NUMBER_DIGITS; halves go away from zero,
 * and zero has no sign. From 1e+38 up it is format_number().
 */
char *format_fixed(char *out, struct number number, int places);

/* The fewest digits that read back the same. An exponent is used from 1e+16 and below 0.0001. */
char *format_double(char *out, double value);

#endif
