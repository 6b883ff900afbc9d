/*
 * One GPU's stamps. They are local time with no zone, so they jump by an hour when the clocks
 * change, and dmon's may have no date.
 */
#ifndef NVSMI2TSV_CLOCK_H
#define NVSMI2TSV_CLOCK_H

#include "common/number/number.h"

/* A zeroed one has had no stamp. */
struct clock {
	struct number time; /* the latest stamp, with `offset` added */
	int64_t offset;     /* seconds, which undo the jumps so far */
	double gap, usual_gap;
	uint64_t samples;
};

enum step {
	STEP_USUAL,
	STEP_CLOCK_CHANGE, /* which is undone */
	STEP_LONG,         /* far longer than usual */
	STEP_BACK,
};

enum step clock_advance(struct clock *clock, struct number stamp);

enum stamp_form { STAMP_NUMBER, STAMP_TIME_OF_DAY, STAMP_DATE_AND_TIME };

enum stamp_form clock_form_of(struct text time);

/* A date and a time, a time of day, or a number of `unit` or seconds. `date` may be empty. */
bool clock_read_stamp(struct text date, struct text time, const char *unit, struct number *stamp);

#endif
