/* A number for each rank or record id that is asked for, 0 at first. A zeroed tally is empty. */
#ifndef DARSHAN2TSV_TALLY_H
#define DARSHAN2TSV_TALLY_H

#include "common/base/dictionary.h"

struct tally {
	struct dictionary keys;
	double *values;
	size_t capacity;
};

/* Valid until the next call. */
double *tally_at(struct tally *tally, uint64_t key);

/* The same number, without making room for it. */
double tally_find(const struct tally *tally, uint64_t key);

/* The key of `values[number]`. */
uint64_t tally_key(const struct tally *tally, size_t number);

/* 0 if none is greater. */
double tally_greatest(const struct tally *tally);

void tally_free(struct tally *tally);

#endif
