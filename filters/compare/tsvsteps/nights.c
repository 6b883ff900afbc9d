#include "filters/compare/tsvsteps/nights.h"

#include <float.h>
#include <math.h>

#include "common/base/memory.h"
#include "filters/compare/tsvsteps/robust.h"

struct entry {
	uint64_t key; /* the rank, then the place in the input */
	struct sample sample;
};

static const uint32_t *rank_text(struct nights *nights, const struct axis *axis,
                                 const struct series *series)
{
	if (!nights->ranks)
		nights->ranks = allocate(axis->cells.count, sizeof *nights->ranks);
	for (size_t i = series->count; i-- > 0;)
		nights->ranks[series->samples[i].x] = (uint32_t)i;
	return nights->ranks;
}

static int by_key(const void *left, const void *right)
{
	const struct entry *a = left, *b = right;

	return (a->key > b->key) - (a->key < b->key);
}

static void sort(struct sample *samples, size_t count, const uint32_t *ranks)
{
	size_t sorted = 1;

	while (sorted < count && ranks[samples[sorted - 1].x] <= ranks[samples[sorted].x])
		sorted++;
	if (sorted >= count)
		return;
	struct entry *entries = allocate(count, sizeof *entries);
	for (size_t i = 0; i < count; i++)
		entries[i] = (struct entry){(uint64_t)ranks[samples[i].x] << 32 | i, samples[i]};
	qsort(entries, count, sizeof *entries, by_key);
	for (size_t i = 0; i < count; i++)
		samples[i] = entries[i].sample;
	free(entries);
}

static void make_room(struct nights *nights, size_t count)
{
	if (count <= nights->capacity)
		return;
	nights->capacity = count;
	nights->values = reallocate(nights->values, count, sizeof *nights->values);
	nights->starts = reallocate(nights->starts, count, sizeof *nights->starts);
	nights->repeats = reallocate(nights->repeats, count, sizeof *nights->repeats);
	nights->scatters = reallocate(nights->scatters, count, sizeof *nights->scatters);
}

/* Of the first `count` repeats. */
static void add_night(struct nights *nights, size_t start, size_t count)
{
	double *repeats = nights->repeats, median = repeats[0], scatter = 0;

	if (count > 1) {
		median = robust_median(repeats, count);
		for (size_t i = 0; i < count; i++)
			repeats[i] = fabs(repeats[i] / 2 - median / 2); /* halves cannot overflow */
		scatter = 2 * robust_median(repeats, count);
	}
	nights->starts[nights->count] = start;
	nights->scatters[nights->count] = fmin(scatter, DBL_MAX);
	nights->values[nights->count++] = median;
}

void nights_gather(struct nights *nights, const struct axis *axis, struct series *series)
{
	const uint32_t *ranks = axis->ranks ? axis->ranks : rank_text(nights, axis, series);
	const struct sample *samples = series->samples;

	sort(series->samples, series->count, ranks);
	make_room(nights, series->count + 1);
	nights->count = 0;
	for (size_t i = 0; i < series->count;) {
		size_t start = i, repeats = 0;

		if (isnan(samples[i].value)) {
			i++;
			continue;
		}
		for (; i < series->count && ranks[samples[i].x] == ranks[samples[start].x]; i++)
			if (!isnan(samples[i].value))
				nights->repeats[repeats++] = samples[i].value;
		add_night(nights, start, repeats);
	}
	nights->starts[nights->count] = series->count;
	nights->scatter = nights->count > 0 && nights->count < series->count
	                          ? robust_median(nights->scatters, nights->count)
	                          : 0;
}

void nights_free(struct nights *nights)
{
	free(nights->values);
	free(nights->starts);
	free(nights->ranks);
	free(nights->repeats);
	free(nights->scatters);
}
