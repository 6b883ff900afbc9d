/*
 * --geomean: for each combination of some columns, a row that averages its figures over the
 * benchmarks. A benchmark is a combination of the group's other columns. Means over different
 * benchmarks cannot be compared, so a gap or a repeat ends the program.
 */
#ifndef TSVNORM_GEOMEANS_H
#define TSVNORM_GEOMEANS_H

#include "filters/compare/tsvnorm/keys.h"

struct membership {
	uint32_t combination, benchmark;
};

struct geomeans {
	struct table *table;
	const struct dictionary *header; /* of the output: the table's columns, then the figures */
	struct keys combinations, benchmarks;
	struct dictionary memberships; /* their bytes */
	struct product *products;      /* for each combination, one for each figure */
	size_t capacity;
	struct dictionary left_out; /* the bytes of some benchmarks' numbers */
};

void geomeans_init(struct geomeans *geomeans, struct table *table, const struct dictionary *header,
                   const struct strings *group_names, const struct strings *names);
void geomeans_free(struct geomeans *geomeans);

/* Takes note of the table's current row. */
struct membership geomeans_enter(struct geomeans *geomeans);

/* Keeps a benchmark out of every mean. */
void geomeans_leave_out(struct geomeans *geomeans, uint32_t benchmark);

/* After the last row: each combination must have each benchmark. */
void geomeans_check(struct geomeans *geomeans);

/* Takes a row's figure, for a column of the output. A column that gets none stays empty. */
void geomeans_add(struct geomeans *geomeans, struct membership membership, size_t column,
                  struct number figure);

void geomeans_write(struct geomeans *geomeans, struct output *output);

#endif
