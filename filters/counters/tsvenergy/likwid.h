/* What is particular to the rows of likwid2tsv. */
#ifndef TSVENERGY_LIKWID_H
#define TSVENERGY_LIKWID_H

#include "common/base/dictionary.h"
#include "filters/counters/event.h"

/* A zeroed one is ready. */
struct likwid {
	bool groups_take_turns;       /* in a timeline, whose intervals then leave gaps */
	int64_t turn_start, turn_end; /* of the timeline's latest row */

	struct dictionary timeline_groups;
	struct dictionary threads; /* by run and place */
	struct number *seconds;    /* of each thread */
	size_t capacity;
	struct buffer key;
};

/* False if `name` is none of likwid's energy events and metrics. */
bool likwid_find_energy(struct text name, struct energy_event *event);

/* Whether `name` is the time for which a thread was measured. */
bool likwid_is_runtime(struct text name);

/* Takes the host off likwid-mpirun's HOST:RANK:CPU, and leaves the CPU. False for another place. */
bool likwid_split_place(struct text *place, struct text *host);

/* The number of a hardware thread in a run, whose `seconds` start as missing. */
size_t likwid_thread(struct likwid *likwid, size_t run, struct text place);

/* A timeline's runtimes add up. Of a marker region's two, the first counts. */
void likwid_note_runtime(struct likwid *likwid, size_t thread, struct number seconds,
                         bool is_interval);

/* Call for each row of a timeline. */
void likwid_note_turn(struct likwid *likwid, struct text group, int64_t time);

void likwid_free(struct likwid *likwid);

#endif
