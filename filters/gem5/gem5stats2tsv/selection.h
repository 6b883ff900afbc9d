/*
 * Which stats of the catalog the options keep, and what becomes of each. Each thread has its own.
 */
#ifndef GEM5STATS2TSV_SELECTION_H
#define GEM5STATS2TSV_SELECTION_H

#include "common/extract/extract.h"
#include "filters/gem5/gem5stats2tsv/catalog.h"
#include "filters/gem5/gem5stats2tsv/note.h"
#include "filters/gem5/gem5stats2tsv/picker.h"

enum global { GLOBAL_NONE, GLOBAL_FINAL_TICK, GLOBAL_SIM_TICKS };

struct stat_use {
	size_t cells;        /* where in the selection's `cells` those of its row start */
	uint32_t head, tail; /* the sizes of those before and after the value; 0 until made */
	uint32_t pick;       /* with --stat: its number in the picker */

	/* For the current input. */
	uint32_t round;
	uint32_t name; /* after selection_list_names() */
	uint8_t global, units;
	bool is_matched, is_kept, is_whole, is_tried;
};

/* A name that the input has, and that is kept. */
struct kept_name {
	uint32_t stat; /* the first of that name */
	bool is_whole;
	enum { OMISSION_UNKNOWN, OMISSION_IS_ZERO, OMISSION_IS_NO_VALUE } omission;
	uint64_t printed_in; /* for the caller: the last dump that had it */
};

/* Set the first three fields and zero the rest. */
struct selection {
	struct splitter *splitter; /* NULL without --split */
	struct picker *picker;     /* NULL without --stat */
	bool describes;

	struct catalog catalog;
	struct stat_use *uses; /* for each stat of the catalog */
	struct buffer cells;

	/* For the current input. */
	enum units units;
	uint32_t *kept; /* in the order in which they came */
	struct kept_name *names;
	size_t kept_count, name_count;
	struct dictionary distributions;

	size_t use_capacity, kept_capacity, name_capacity;
};

/*
 * Call before each input, and wherever else the stats so far are done with. It may forget them, so
 * that memory does not follow the input.
 */
void selection_restart(struct selection *selection);
bool selection_is_large(const struct selection *selection);

/* Decides on a stat that the input has not had before. */
void selection_meet(struct selection *selection, struct extraction *job, uint32_t number);

static inline struct stat_use *selection_use(struct selection *selection, struct extraction *job,
                                             uint32_t stat)
{
	if (stat >= selection->use_capacity ||
	    selection->uses[stat].round != selection->catalog.round)
		selection_meet(selection, job, stat);
	return &selection->uses[stat];
}

/* Sets `names`, once the input has ended. */
void selection_list_names(struct selection *selection);

/* Whether a dump that lacks the name has a 0 there. */
bool selection_omits_zero(struct selection *selection, struct kept_name *name);

/* Adds all the input's names that -m accepts, for a message. */
void selection_list_matches(const struct selection *selection, struct dictionary *names);

void selection_free(struct selection *selection);

#endif
