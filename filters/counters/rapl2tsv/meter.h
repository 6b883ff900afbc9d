/* A counter of energy, and what two readings of it say about the time between them. */
#ifndef RAPL2TSV_METER_H
#define RAPL2TSV_METER_H

#include "common/base/text.h"

enum { NOWHERE = -1 };

struct place {
	int socket, die; /* each may be NOWHERE */
};

struct reading {
	int error; /* an errno, or 0 */
	uint64_t microjoules;
	uint64_t epoch; /* changes when the counter starts again */
};

struct meter {
	char metric[48];
	struct place place;
	uint64_t range; /* the microjoules at which it wraps; 0 if it does not say */

	/* The count is in the file FOLDER/NAME, or comes from a perf event that they describe. */
	char *folder, name[48];
	const char *epoch_name; /* a file in `folder`, or NULL */
	bool is_event;
	int event;    /* its descriptor, or minus the errno of opening it */
	double scale; /* microjoules for each count */

	struct reading last;
	unsigned warned; /* a bit for each verdict */
};

struct meters {
	struct meter *items;
	size_t count, capacity;
};

/*
 * Adds a meter that counts microjoules in FOLDER/NAME, for the caller to adjust. NULL if that
 * metric is known at that place: this is then a second route to one meter.
 */
struct meter *meters_add(struct meters *meters, const char *metric, struct place place,
                         const char *folder, const char *name);

/*
 * Leaves meters that may be added: the packages, DRAM and GPU cards. Where no package is read,
 * the node's meter or else the platform's stands for all that it holds.
 */
void meters_drop_overlaps(struct meters *meters);

/* Removes all but the first `count`. */
void meters_truncate(struct meters *meters, size_t count);
void meters_free(struct meters *meters);

struct reading meter_read(const struct meter *meter);

enum verdict {
	VERDICT_SOUND,
	VERDICT_IMPLAUSIBLE, /* a wrap that implies more than METER_MOST_WATTS */
	/* From here on the energy is unknown. */
	VERDICT_UNREAD,
	VERDICT_RESTARTED,
	VERDICT_DROPPED,
	VERDICT_PAST_RANGE, /* it dropped from above the range at which it should wrap */
	VERDICT_TOO_LONG,
};

enum { METER_MOST_WATTS = 1000 };

struct interval {
	enum verdict verdict;
	uint64_t microjoules;
};

struct interval meter_interval(uint64_t range, struct reading before, struct reading after,
                               uint64_t nanoseconds);

#endif
