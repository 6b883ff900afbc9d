#include "filters/counters/tsvenergy/slices.h"

#include "common/base/memory.h"
#include "filters/counters/tsvenergy/peak.h"

/* A gauge's first sample only starts an interval, and a lone stamp tells no time. */
static bool find_interval(const struct view *view, size_t at, struct interval *interval)
{
	const struct mark *mark = &view->marks[at];

	*interval = (struct interval){mark->start, mark->time, mark->value};
	if (view->is_power && at == 0)
		return false;
	if (view->is_power) {
		interval->start = mark[-1].time;
		interval->joules =
			view->has_unknown
				? (struct number){0}
				: number_multiply(
					  number_add(mark[-1].value, mark->value),
					  number_finite((int128)(mark->time - mark[-1].time) * 5,
		                                        -10));
	} else if (view->is_traced) {
		const struct mark *before = at > 0 ? &mark[-1] : mark;
		const struct mark *after = at + 1 < view->count ? &mark[1] : mark;
		int64_t left = mark->time - before->time, right = after->time - mark->time;

		interval->start = mark->time - (at > 0 ? left - left / 2 : right / 2);
		interval->end = mark->time + (after > mark ? right : left) / 2;
	}
	interval->peak_joules = number_to_double(interval->joules);
	if (view->is_traced && !view->is_power && view->count > 1)
		interval->peak_joules = peak_stamped_watts(view, at) *
		                        (double)(interval->end - interval->start) / 1e9;
	return true;
}

static struct view start_slice(const struct view *view, size_t group)
{
	return (struct view){.group = group,
	                     .step = view->step,
	                     .run = view->run,
	                     .node = view->node,
	                     .metric = view->metric,
	                     .domain = view->domain,
	                     .place = text_copy(text_of(view->place)),
	                     .is_slice = true,
	                     .has_unknown = view->profile != NULL};
}

static void cut_view(struct slices *slices, const struct view *view)
{
	struct dictionary groups = {0};
	size_t first = slices->count;

	for (size_t i = 0; i < view->count; i++) {
		size_t group = view->marks[i].group;
		struct interval interval;

		if (group == NO_GROUP || !find_interval(view, i, &interval))
			continue;
		size_t number =
			first + dictionary_add_next(
					&groups, (struct text){(const char *)&group, sizeof group});
		if (number == slices->count) {
			slices->items = grow(slices->items, &slices->capacity, ++slices->count,
			                     sizeof *slices->items);
			slices->items[number] = start_slice(view, group);
		}
		view_add_interval(&slices->items[number], interval);
	}
	dictionary_free(&groups);
}

void slices_cut(struct slices *slices, struct views *views)
{
	size_t kept = 0;

	for (size_t i = 0; i < views->count; i++)
		if (views->items[i]->marks)
			cut_view(slices, views->items[i]);
		else
			views->items[kept++] = views->items[i];
	views->count = kept + slices->count;
	views->items = reallocate(views->items, views->count + 1, sizeof(struct view *));
	for (size_t i = 0; i < slices->count; i++) {
		view_finish(&slices->items[i]);
		views->items[kept + i] = &slices->items[i];
	}
	views_sort(*views);
}

void slices_free(struct slices *slices)
{
	for (size_t i = 0; i < slices->count; i++)
		view_free(&slices->items[i]);
	free(slices->items);
}
