/* The fewest decimal digits that read back as a given double. */
#ifndef COMMON_NUMBER_SHORTEST_H
#define COMMON_NUMBER_SHORTEST_H

#include <stdint.h>

/* digits * 10^exponent; the digits may end in zeros. */
struct shortest {
	uint64_t digits;
	int exponent;
};

/* `value` must be finite and not negative. Of several shortest forms, this is the nearest. */
struct shortest shortest_decimal(double value);

#endif
