/* One table, or one line of a timeline: a value of each series at each place. */
#ifndef LIKWID2TSV_SHEET_H
#define LIKWID2TSV_SHEET_H

#include "common/base/dictionary.h"

enum kind { KIND_INFO, KIND_EVENT, KIND_METRIC, KIND_SUMMARY };

struct series {
	struct text name, unit;
};

/* A view of what a grid or a timeline holds. */
struct sheet {
	enum kind kind;
	struct text time;                /* empty but in a timeline */
	const struct dictionary *places; /* as cells of a table */
	const struct series *series;
	const struct text *values; /* padded; the first series at all places, then the next */
	size_t place_count, series_count;
};

/* The names of a sheet's series, made distinct. A zeroed list is empty and ready. */
struct series_list {
	struct series *items;
	size_t count, capacity;
	struct dictionary names, units;
};

/*
 * Replaces the list. A title is as in "Clock [MHz]", and `counters` may be NULL. Series that would
 * have one name get their counter, as in CAS_COUNT_RD:MBOX0C0, or else keep their unit, or else
 * are numbered.
 */
void series_name(struct series_list *list, const struct text *titles, const struct text *counters,
                 size_t count);
void series_free(struct series_list *list);

/* Trims and checks padded `*value`, and empties it if it is - or nan. False if it is no number. */
bool value_clean(struct text *value);

#endif
