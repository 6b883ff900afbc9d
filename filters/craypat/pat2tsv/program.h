/* The whole program's counters and time, for --hwpc. */
#ifndef PAT2TSV_PROGRAM_H
#define PAT2TSV_PROGRAM_H

#include "common/base/dictionary.h"
#include "filters/craypat/pat2tsv/transcript.h"

/* A zeroed one is ready, and can serve one report after another. */
struct program {
	const struct entry **entries; /* the time, if any, then each counter once */
	size_t count, capacity;
	struct dictionary names; /* of every counter so far */
	size_t *last_seen;       /* for each name, in which call */
	size_t names_capacity, calls;
};

/* Fills `entries` from a transcript that has `program_only` set. False if it has no counters. */
bool program_choose(struct program *program, const struct transcript *transcript);

void program_free(struct program *program);

#endif
