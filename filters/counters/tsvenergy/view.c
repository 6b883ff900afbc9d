#include "filters/counters/tsvenergy/view.h"

#include <math.h>

#include "common/base/memory.h"

/* Inclusive totals by scope: a scope is a path, and "main / solve" is counted in main already. */
struct profile {
	struct dictionary scopes;
	struct number *joules;
	size_t capacity;
};

static const struct number missing = {.kind = NUMBER_MISSING};

static void note_value(struct view *view, struct number value)
{
	view->has_value |= number_present(value);
	view->has_unknown |= !number_present(value);
}

static void push(struct view *view, struct sample sample)
{
	if (view->count == view->capacity) {
		/* Not grow(), which clears: pages that are never touched cost nothing. */
		view->capacity = 2 * view->capacity + 2;
		view->samples = reallocate(view->samples, view->capacity, sizeof *view->samples);
	}
	view->unordered |= view->count > 0 && sample.time < view->samples[view->count - 1].time;
	view->samples[view->count++] = sample;
}

static void add_up(struct view *view, struct number value)
{
	note_value(view, value);
	if (number_present(value))
		sum_add(&view->timed_sum, &value);
	else
		view->failures += view->is_power;
}

void view_add_sample(struct view *view, int64_t time, struct number value)
{
	push(view, (struct sample){time, number_to_double(value)});
	add_up(view, value);
}

void view_add_mark(struct view *view, struct mark mark)
{
	size_t capacity = view->capacity;

	view_add_sample(view, mark.time, mark.value);
	if (view->capacity > capacity)
		view->marks = reallocate(view->marks, view->capacity, sizeof *view->marks);
	view->marks[view->count - 1] = mark;
}

void view_add_interval(struct view *view, struct interval interval)
{
	if (view->count == 0) {
		view->start = interval.start;
	} else if (interval.start > view->samples[view->count - 1].time) {
		view->idle += interval.start - view->samples[view->count - 1].time;
		push(view, (struct sample){interval.start, 0});
	}
	push(view, (struct sample){interval.end, interval.peak_joules});
	add_up(view, interval.joules);
}

bool view_add_total(struct view *view, struct text scope, struct number joules)
{
	if (!view->profile)
		view->profile = allocate(1, sizeof *view->profile);
	struct profile *profile = view->profile;
	size_t count = profile->scopes.count, number = dictionary_add(&profile->scopes, scope);

	if (number < count && scope.size == 0 && !view->is_traced)
		return false;
	profile->joules =
		grow(profile->joules, &profile->capacity, number + 1, sizeof *profile->joules);
	/* A timeline profile lists a scope once for each time that it was entered. */
	profile->joules[number] =
		number < count ? number_add(profile->joules[number], joules) : joules;
	note_value(view, joules);
	return true;
}

static bool is_nested(const struct dictionary *scopes, struct text scope)
{
	for (size_t size = 0; size < scope.size; size++)
		if ((size == 0 || text_starts(text_after(scope, size), " / ")) &&
		    dictionary_find(scopes, (struct text){scope.data, size}) != DICTIONARY_ABSENT)
			return true;
	return false;
}

static struct number add_outermost(const struct profile *profile)
{
	struct number total = number_integer(0);

	for (size_t i = 0; i < profile->scopes.count; i++)
		if (!is_nested(&profile->scopes, dictionary_key(&profile->scopes, i)))
			total = number_add(total, profile->joules[i]);
	return total;
}

/* By trapezoids. */
static struct number integrate(const struct view *view)
{
	struct sum joules = {0};

	for (size_t i = 1; i < view->count; i++) {
		const struct sample *a = &view->samples[i - 1], *b = &view->samples[i];
		struct number half_step = number_finite((int128)(b->time - a->time) * 5, -10);

		sum_add_product(&joules, number_from_double(a->value), half_step);
		sum_add_product(&joules, number_from_double(b->value), half_step);
	}
	struct number total = sum_total(&joules);
	sum_free(&joules);
	return view->count > 1 ? total : missing;
}

static int compare_times(const void *a, const void *b)
{
	int64_t first = ((const struct sample *)a)->time, second = ((const struct sample *)b)->time;

	return (first > second) - (first < second);
}

static int compare_marks(const void *a, const void *b)
{
	int64_t first = ((const struct mark *)a)->time, second = ((const struct mark *)b)->time;

	return (first > second) - (first < second);
}

static bool put_in_order(struct view *view)
{
	qsort(view->samples, view->count, sizeof *view->samples, compare_times);
	if (view->marks)
		qsort(view->marks, view->count, sizeof *view->marks, compare_marks);
	for (size_t i = 1; i < view->count; i++)
		if (view->samples[i].time == view->samples[i - 1].time)
			return false;
	return true;
}

/* Where few of a gauge's readings failed, their neighbours stand in for them. */
static void bridge_failures(struct view *view)
{
	enum { SAMPLES_PER_FAILURE = 4 };
	size_t kept = 0;

	if (view->failures == 0 || view->failures * SAMPLES_PER_FAILURE > view->count)
		return;
	for (size_t i = 0; i < view->count; i++) {
		if (view->marks)
			view->marks[kept] = view->marks[i];
		view->samples[kept] = view->samples[i];
		if (!isnan(view->samples[i].value))
			kept++;
	}
	view->count = kept;
	view->has_unknown = false;
}

bool view_finish(struct view *view)
{
	if (view->unordered && !put_in_order(view))
		return false;
	bridge_failures(view);
	/* Among intervals, a reading with no time may be one more of them, or their total. */
	view->has_unknown |= view->count > 0 && view->profile;
	if (view->count == 0)
		view->joules =
			view->profile && !view->is_power ? add_outermost(view->profile) : missing;
	else if (view->has_unknown)
		view->joules = missing;
	else
		view->joules = view->is_power ? integrate(view) : sum_total(&view->timed_sum);
	return true;
}

int64_t view_cover(const struct view *view)
{
	if (view->count == 0)
		return 0;
	bool from_first_sample = view->is_traced || view->is_power;
	return view->samples[view->count - 1].time -
	       (from_first_sample ? view->samples[0].time : view->start) - view->idle;
}

struct number view_seconds(const struct view *view)
{
	int128 halves = (int128)view_cover(view) * 2; /* of a nanosecond */

	if (halves <= 0)
		return missing;
	if (view->is_traced && !view->is_power) {
		/* N stamps have only N - 1 gaps: each end gets half of the gap next to it. */
		const struct sample *first = view->samples, *last = &view->samples[view->count - 1];

		halves += (int128)(first[1].time - first->time) + (last->time - last[-1].time);
	}
	return number_finite(halves * 5, -10);
}

void view_free(struct view *view)
{
	if (view->profile) {
		dictionary_free(&view->profile->scopes);
		free(view->profile->joules);
	}
	free(view->profile);
	free(view->samples);
	free(view->marks);
	free(view->place);
	sum_free(&view->timed_sum);
}
