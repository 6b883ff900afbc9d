/*
 * Each row is measured by its offset from the median of its night. The offsets of true repeats come
 * and go. Those of a series that was taken for a repeat stay on one side: on nearly all of the
 * latest nights, or on every night since some change.
 */
#include "filters/compare/repeats.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/quantile.h"

enum { NIGHTS = 30, SURE_NIGHTS = 6, LEAST_NIGHTS = 3 };
static const double least_chance = 1e-5;

struct offset {
	const struct sample *sample;
	uint32_t cell, age, place; /* the age is in nights; the place is within its night */
	double share;              /* of the two values' mean size */
};

struct study {
	struct offset *offsets, *merged;
	double *scratch;
	size_t count, nights, capacity;
};

static void add_night(struct study *study, const struct sample *first, const struct sample *end)
{
	size_t count = 0;

	for (const struct sample *it = first; it < end; it++)
		if (isfinite(it->value))
			study->scratch[count++] = it->value / 2;
	if (count < 2)
		return;
	double median = quantile_median_double(study->scratch, count);
	for (const struct sample *it = first; it < end; it++) {
		double half = it->value / 2, size = fabs(half) / 2 + fabs(median) / 2;

		if (isfinite(half))
			study->offsets[study->count++] = (struct offset){
				it, 0, (uint32_t)study->nights, (uint32_t)(it - first),
				size > 0 ? (half - median) / size : 0};
	}
	study->nights++;
}

static void gather(struct study *study, const struct history *history,
                   const struct samples *samples)
{
	const struct sample *starts[NIGHTS + 1] = {samples->items + samples->count};
	size_t nights = 0;

	for (const struct sample *it = starts[0]; it > samples->items && nights < NIGHTS;) {
		uint32_t rank = history_rank(history, --it);

		while (it > samples->items && history_rank(history, it - 1) == rank)
			it--;
		starts[++nights] = it;
	}
	size_t rows = (size_t)(starts[0] - starts[nights]);
	if (rows >= study->capacity) {
		study->capacity = ++rows;
		study->offsets = reallocate(study->offsets, rows, sizeof *study->offsets);
		study->merged = reallocate(study->merged, rows, sizeof *study->merged);
		study->scratch = reallocate(study->scratch, rows, sizeof *study->scratch);
	}
	study->count = study->nights = 0;
	for (size_t i = 0; i < nights; i++)
		add_night(study, starts[i + 1], starts[i]);
}

static int by_cell_and_age(const void *left, const void *right)
{
	const struct offset *a = left, *b = right;

	if (a->cell != b->cell)
		return a->cell < b->cell ? -1 : 1;
	return (a->age > b->age) - (a->age < b->age);
}

/* Leaves one offset in `merged` for each cell and night, and returns their count. */
static size_t merge(struct study *study)
{
	const struct offset *end = study->offsets + study->count;
	size_t count = 0;

	qsort(study->offsets, study->count, sizeof *study->offsets, by_cell_and_age);
	for (const struct offset *first = study->offsets, *it = first; first < end; first = it) {
		for (; it < end && by_cell_and_age(first, it) == 0; it++)
			study->scratch[it - first] = it->share;
		study->merged[count] = *first;
		study->merged[count++].share =
			quantile_median_double(study->scratch, (size_t)(it - first));
	}
	return count;
}

/*
 * An offset counts if it is several times what one cell's moves from night to night, and not tiny.
 */
static double least_offset(struct study *study, size_t count)
{
	size_t moves = 0;

	for (size_t i = 1; i < count; i++)
		if (study->merged[i].cell == study->merged[i - 1].cell)
			study->scratch[moves++] =
				fabs(study->merged[i].share - study->merged[i - 1].share);
	if (moves == 0)
		return HUGE_VAL;
	double move = quantile_at_rank_double(study->scratch, moves, (2 * moves - 1) / 3);
	return study->nights >= SURE_NIGHTS ? fmax(2.5 * move, 0.04) : fmax(10 * move, 0.2);
}

static bool has_outsider(const struct study *study, size_t count, double limit)
{
	const struct offset *end = study->merged + count;
	size_t all = 0;

	for (size_t i = 0; i < count; i++)
		all += study->merged[i].share / limit > 1;
	for (const struct offset *first = study->merged, *it = first; first < end; first = it) {
		size_t own = 0, latest = 0;

		for (; it < end && it->cell == first->cell; it++) {
			own += it->share / limit > 1;
			latest += it->share / limit > 1 && it->age == latest;
		}
		double chance = (double)(all - latest + 1) / (double)(count - latest + 2);
		if (5 * own >= 4 * study->nights ||
		    (latest >= LEAST_NIGHTS && pow(chance, (double)latest) < least_chance))
			return true;
	}
	return false;
}

/* By a label, or with NULL by the order of each night's rows. */
static bool falls_into_series(struct study *study, const struct history *history,
                              const struct label *label)
{
	for (struct offset *it = study->offsets; it < study->offsets + study->count; it++)
		it->cell = label ? history_label(history, label, it->sample) : it->place;
	size_t count = merge(study);
	double limit = least_offset(study, count);

	/* A cell that is the same all night long parts nothing. */
	return count > study->nights &&
	       (has_outsider(study, count, limit) || has_outsider(study, count, -limit));
}

/* A first run may well be slower than the rest. */
static bool names_repeats(struct text name)
{
	return text_equal_folded(name, text_of("rep")) || text_starts(name, "repeat") ||
	       text_starts(name, "repetition") || text_is(name, "trial") ||
	       text_is(name, "iteration");
}

/* The first label before `end` that parts the series, or else `end`. */
static const struct label *find_label(struct study *study, const struct history *history,
                                      size_t series, const struct label *end)
{
	struct text own =
		dictionary_key(&history->set.column_names, history->set.series[series].column);
	const struct label *it = history->labels;

	for (; it < end; it++) {
		struct text name = dictionary_key(&history->names, it->column);

		if (it->cells.count > 1 && !names_repeats(name) && !text_equal(name, own) &&
		    !text_ends(name, "unit") && falls_into_series(study, history, it))
			break;
	}
	return it;
}

void repeats_check(const struct history *history)
{
	const struct label *end = history->labels + history->label_count, *first = end;
	struct study study = {0};
	size_t doubted = SIZE_MAX;
	bool may_doubt = history->x != NULL;

	for (const struct label *it = history->labels; it < end; it++)
		may_doubt &= !names_repeats(dictionary_key(&history->names, it->column));
	/*
	 * A forgotten key of numbers and the values part each other, but keys stand further left.
	 */
	for (size_t i = 0; i < history->set.keys.count; i++) {
		gather(&study, history, &history->samples[i]);
		if (study.nights < 2 || !series_is_measured(&history->set, i))
			continue;
		const struct label *label = find_label(&study, history, i, first);
		if (label < first ||
		    (may_doubt && doubted == SIZE_MAX && falls_into_series(&study, history, NULL)))
			doubted = i;
		first = label;
	}
	if (first < end)
		die("each night's rows of %s fall into series by column %s; add it to %s, or "
		    "reduce them with tsvagg",
		    quote(series_name(&history->set, doubted)).string,
		    quote(dictionary_key(&history->names, first->column)).string,
		    history->set.key_option);
	if (doubted != SIZE_MAX)
		warn("each night's rows of %s differ too much to be repeats; add to %s what tells "
		     "them apart",
		     quote(series_name(&history->set, doubted)).string, history->set.key_option);
	free(study.offsets);
	free(study.merged);
	free(study.scratch);
}
