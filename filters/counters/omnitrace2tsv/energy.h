/* The energy events of one input: their sockets, and their counts as joules. */
#ifndef OMNITRACE2TSV_ENERGY_H
#define OMNITRACE2TSV_ENERGY_H

#include "filters/counters/event.h"
#include "filters/counters/omnitrace2tsv/settings.h"

/* Set the first two fields and zero the rest. */
struct energy {
	struct extraction *job;
	struct settings *settings;

	bool has_cpu; /* with no --sockets */
	uint64_t cpu;
	struct dictionary metered; /* the sockets that have a package event */
	bool warned_of_negative;
	struct period period; /* of a trace's energy rows, where each meter is given once */
};

/*
 * If PAPI counts energy under `name`, appends the event's place as a cell and returns the joules in
 * one count. Otherwise the result is missing. A place that cannot be told fails the input.
 */
struct number energy_place(struct energy *energy, struct text name, struct buffer *row);

/* Missing, with a warning, for a count that no meter can give. */
struct number energy_joules(struct energy *energy, struct number count, struct number tick);

/* Whether what was read of the input may be written. */
static inline bool energy_is_usable(const struct energy *energy)
{
	const struct input *input = &energy->job->input;

	return !input->failure || (input->cut && energy->settings->extract.allow_truncated);
}

/* Call before the last rows are committed, since it too may fail the input. Frees `energy`. */
void energy_finish(struct energy *energy);

#endif
