/* What each group's rows are compared with: the numbers of its baseline, or their totals. */
#ifndef TSVNORM_BASELINES_H
#define TSVNORM_BASELINES_H

#include "common/number/sum.h"
#include "common/table/table.h"
#include "filters/compare/tsvnorm/figures.h"

struct quantity {
	struct number number;
	const struct unit *unit;
};

/* For --share. Once scales are mixed, it is in their base. */
struct total {
	struct sum with_unit, without;
	struct unit_mix mix;
};

/* Set the first paragraph, and zero the rest. */
struct baselines {
	size_t width; /* of a row's numbers: its values, and then any count of nodes */
	bool has_totals, has_units;

	size_t capacity; /* in groups */
	bool *has_base;

	/* Each of these has `width` for a group. */
	struct quantity *bases;
	const struct unit **kinds; /* the first unit that was met */
	struct total *totals;
};

/* For a group that is not below the capacity. */
void baselines_make_room(struct baselines *baselines, size_t group);
void baselines_free(struct baselines *baselines);

/* A unit of another kind than the group's ends the program. A missing number loses its unit. */
void baselines_check_kinds(struct baselines *baselines, size_t group, struct quantity *numbers,
                           struct table *table);

/* Adds a row's first `count` numbers to the group's totals. */
void baselines_add(struct baselines *baselines, size_t group, const struct quantity *numbers,
                   size_t count);

static inline void baselines_set(struct baselines *baselines, size_t group,
                                 const struct quantity *numbers)
{
	memcpy(baselines->bases + group * baselines->width, numbers,
	       baselines->width * sizeof *numbers);
	baselines->has_base[group] = true;
}

/* What a figure compares a row's value number `index` with. */
static inline struct point baselines_reference(const struct baselines *baselines, size_t group,
                                               size_t index, enum figure figure)
{
	size_t first = group * baselines->width;
	const struct quantity *bases = &baselines->bases[first];

	if (figure != FIGURE_SHARE)
		return (struct point){bases[index].number, bases[baselines->width - 1].number,
		                      bases[index].unit};
	const struct total *total = &baselines->totals[first + index];
	return (struct point){number_add(sum_total(&total->with_unit), sum_total(&total->without)),
	                      .unit = total->mix.unit};
}

#endif
