#include "filters/counters/tsvenergy/figures.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/counters/tsvenergy/meters.h"
#include "filters/counters/tsvenergy/peak.h"

static const struct number missing = {.kind = NUMBER_MISSING};

static struct number larger(struct number a, struct number b)
{
	if (!number_present(a) || !number_present(b))
		return missing;
	return number_compare(a, b) >= 0 ? a : b;
}

static struct number add_joules(struct views meters)
{
	struct number total = meters.count > 0 ? number_integer(0) : missing;

	for (size_t i = 0; i < meters.count; i++)
		total = number_add(total, meters.items[i]->joules);
	return total;
}

/* Meters of one step run side by side. */
static struct number longest_time(const struct ledger *ledger, struct views meters)
{
	struct number longest = number_integer(0);

	for (size_t i = 0; i < meters.count; i++) {
		const struct view *view = meters.items[i];

		longest = larger(longest, ledger_seconds(ledger, view));
	}
	return longest;
}

static struct figures figure_step(const struct ledger *ledger, struct views meters)
{
	struct views in[ENERGY_DOMAINS] = {0};
	struct figures figures = {0};

	for (struct views rest = meters; rest.count > 0;) {
		struct views domain = views_take_domain(&rest);

		in[domain.items[0]->domain] = domain;
	}
	figures.of[PACKAGE] = add_joules(in[ENERGY_PACKAGE]);
	figures.of[DRAM] = add_joules(in[ENERGY_DRAM]);
	figures.of[CORES] = add_joules(in[ENERGY_CORES]);
	figures.of[GPU] = add_joules(in[ENERGY_BUILTIN_GPU]);
	figures.of[PSYS] = add_joules(in[ENERGY_PSYS]);
	figures.of[NODE] = add_joules(in[ENERGY_NODE]);

	if (in[ENERGY_PACKAGE].count > 0) {
		meters.count =
			in[ENERGY_PACKAGE].count + in[ENERGY_DRAM].count; /* they sort first */
		figures.of[ENERGY] = add_joules(meters);
	}
	figures.of[SECONDS] = longest_time(ledger, meters);
	if (number_present(figures.of[ENERGY]) && !ledger->likwid.groups_take_turns)
		figures.of[PEAK] = peak_watts(meters.items, meters.count);
	return figures;
}

/* Steps follow one another. */
static struct figures figure_steps(const struct ledger *ledger, struct views meters)
{
	struct figures total = figure_step(ledger, views_take_step(&meters));

	while (meters.count > 0) {
		struct figures step = figure_step(ledger, views_take_step(&meters));

		for (int i = SECONDS; i <= NODE; i++)
			total.of[i] = number_add(total.of[i], step.of[i]);
		total.of[PEAK] = larger(total.of[PEAK], step.of[PEAK]);
	}
	total.of[MEAN] = number_divide(total.of[ENERGY], total.of[SECONDS]);
	total.of[PEAK] = larger(total.of[PEAK], total.of[MEAN]); /* whatever the windows missed */
	total.of[HOURS] = number_divide(total.of[ENERGY], number_integer(3600));
	return total;
}

/* GPU cards may have a log of their own, whose runs are not those of the other meters. */
static struct figures figure_group(const struct ledger *ledger, struct views meters)
{
	struct views host = {allocate(meters.count, sizeof(struct view *)), 0};
	struct views cards = {allocate(meters.count, sizeof(struct view *)), 0};

	for (size_t i = 0; i < meters.count; i++) {
		struct views *side = meters.items[i]->domain == ENERGY_GPU ? &cards : &host;

		side->items[side->count++] = meters.items[i];
	}
	struct figures figures = figure_steps(ledger, host.count > 0 ? host : cards);
	if (cards.count > 0)
		figures.of[GPU] = add_joules(cards);
	figures.is_of_cards = host.count == 0;
	if (figures.is_of_cards)
		figures.of[MEAN] = number_divide(figures.of[GPU], figures.of[SECONDS]);
	free(host.items);
	free(cards.items);
	return figures;
}

static void warn_of_failures(const struct ledger *ledger, struct views meters)
{
	const struct view *first = NULL;
	size_t failures = 0;

	for (size_t i = 0; i < meters.count; i++)
		if (meters.items[i]->failures > 0 && !meters.items[i]->has_unknown) {
			first = first ? first : meters.items[i];
			failures += meters.items[i]->failures;
		}
	if (first)
		warn("%s lacks %zu reading%s, first at %s; the samples around such a gap stand in",
		     quote(dictionary_key(&ledger->metrics, first->metric)).string, failures,
		     failures == 1 ? "" : "s", quote(text_of(first->place)).string);
}

static void warn_of_unknowns(const struct ledger *ledger, struct views meters)
{
	const struct view *first = NULL;
	size_t count = 0;

	for (size_t i = 0; i < meters.count; i++)
		if (!number_present(meters.items[i]->joules) && count++ == 0)
			first = meters.items[i];
	if (!first)
		return;
	char *others = string_format(" (and %zu more)", count - 1);
	warn("%s%s%s%s has %s, so the totals that hold it are empty",
	     quote(dictionary_key(&ledger->metrics, first->metric)).string,
	     first->place[0] ? " at " : "", first->place, count > 1 ? others : "",
	     first->has_unknown ? "an unknown interval" : "too few samples");
	free(others);
}

/*
 * A condition or a group such as `time` may part the rows of one meter. Each row's interval depends
 * on its neighbours, so the meters are picked whole first, and only then cut into slices.
 */
struct slices {
	struct view *items; /* each has the intervals of one view that fall to one group */
	size_t count, capacity;
};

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
		size_t number = first + dictionary_add_next(&groups, TEXT_OF_OBJECT(group));
		if (number == slices->count) {
			slices->items = grow(slices->items, &slices->capacity, ++slices->count,
			                     sizeof *slices->items);
			slices->items[number] = start_slice(view, group);
		}
		view_add_interval(&slices->items[number], interval);
	}
	dictionary_free(&groups);
}

/* Replaces each of `views` that has marks by its slices, and keeps them in order. */
static void slices_cut(struct slices *slices, struct views *views)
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

static void slices_free(struct slices *slices)
{
	for (size_t i = 0; i < slices->count; i++)
		view_free(&slices->items[i]);
	free(slices->items);
}

struct figures *figures_find(const struct ledger *ledger)
{
	struct figures *figures = allocate(ledger->groups.count, sizeof *figures);
	struct views picked = meters_pick(ledger);
	struct slices slices = {0};

	warn_of_failures(ledger, picked);
	slices_cut(&slices, &picked);
	warn_of_unknowns(ledger, picked);

	struct views rest = picked;
	for (size_t group = 0; group < ledger->groups.count; group++)
		if (rest.count > 0 && rest.items[0]->group == group)
			figures[group] = figure_group(ledger, views_take_group(&rest));
		else if (ledger->lists_every_run)
			figures[group].of[SECONDS] = ledger->runs[group].seconds;
		else
			figures[group].is_void = ledger->parts_series;
	slices_free(&slices);
	free(picked.items);
	return figures;
}
