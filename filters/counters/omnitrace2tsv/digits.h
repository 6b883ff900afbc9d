/*
 * A trace's times and energy counts as the text that format_number() would give for them, with less
 * work. `out` needs the same room.
 */
#ifndef OMNITRACE2TSV_DIGITS_H
#define OMNITRACE2TSV_DIGITS_H

#include "common/number/format.h"

/* The kernel counts in 2^-32 J. Below 2^50 of those, the joules have at most NUMBER_DIGITS. */
enum { TICK_BITS = 32, TICKS_MOST_BITS = 50 };

static inline char *put_pair(char *out, uint64_t below_100)
{
	static const char pairs[] = "00010203040506070809101112131415161718192021222324"
				    "25262728293031323334353637383940414243444546474849"
				    "50515253545556575859606162636465666768697071727374"
				    "75767778798081828384858687888990919293949596979899";

	memcpy(out, pairs + 2 * below_100, 2);
	return out + 2;
}

static inline char *put_small(char *out, uint64_t below_100)
{
	return put_pair(out, below_100 < 10 ? 10 * below_100 : below_100) - (below_100 < 10);
}

/* Each multiplication lifts two decimals above the binary point, until no fraction is left. */
static inline char *put_ticks(char *out, uint64_t ticks)
{
	uint64_t whole = ticks >> TICK_BITS;

	out = whole < 100 ? put_small(out, whole) : format_unsigned(out, whole);
	if ((uint32_t)ticks == 0)
		return out;
	*out++ = '.';
	do {
		ticks = (uint32_t)ticks * UINT64_C(100);
		out = put_pair(out, ticks >> TICK_BITS);
	} while ((uint32_t)ticks != 0);
	return out - (out[-1] == '0');
}

/* The counters of one sample share their time, so its text is kept. A zeroed stamp is ready. */
struct stamp {
	uint64_t nanoseconds;
	size_t size;
	char text[FORMAT_SIZE];
};

static inline void stamp_set(struct stamp *stamp, uint64_t nanoseconds)
{
	enum { SECOND = 1000000000 };
	char *point = format_unsigned(stamp->text, nanoseconds / SECOND), *end = point;

	if (nanoseconds % SECOND > 0) {
		/* A leading 1 keeps the zeros after it, and gives its place to the point. */
		end = format_unsigned(point, SECOND + nanoseconds % SECOND);
		*point = '.';
		while (end[-1] == '0')
			end--;
	}
	stamp->nanoseconds = nanoseconds;
	stamp->size = (size_t)(end - stamp->text);
}

static inline char *put_time(char *out, struct stamp *stamp, uint64_t nanoseconds)
{
	if (stamp->size == 0 || stamp->nanoseconds != nanoseconds)
		stamp_set(stamp, nanoseconds);
	memcpy(out, stamp->text, 32); /* no time has more than 21 bytes */
	return out + stamp->size;
}

#endif
