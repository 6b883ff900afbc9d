#include "filters/counters/tsvenergy/meters.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/counters/cover.h"

/* How far two views must agree to belong together. */
enum level { GROUP = 1, STEP, DOMAIN, NODE };

struct picking {
	const struct ledger *ledger;
	struct views picked;
	bool assumed_one_node, assumed_ranks, assumed_sockets, added_regions;
	bool warned_of_absence[ENERGY_DOMAINS];
};

static int compare_to_level(const struct view *a, const struct view *b, enum level level)
{
	const size_t left[] = {a->group, a->step, a->domain, a->node};
	const size_t right[] = {b->group, b->step, b->domain, b->node};

	for (size_t i = 0; i < level; i++)
		if (left[i] != right[i])
			return left[i] < right[i] ? -1 : 1;
	return 0;
}

static bool has_failed(const struct view *view)
{
	return view->is_power && view->has_unknown;
}

static int compare_covers(const struct view *a, const struct view *b)
{
	if (has_failed(a) != has_failed(b))
		return has_failed(b) - has_failed(a);
	if (a->preference != b->preference)
		return b->preference - a->preference;
	return cover_compare((struct cover){view_cover(a), a->joules},
	                     (struct cover){view_cover(b), b->joules});
}

/* A place comes just before those inside it, and a meter's best view before its others. */
static int compare_views(const void *left, const void *right)
{
	const struct view *a = *(const struct view *const *)left;
	const struct view *b = *(const struct view *const *)right;
	int order = compare_to_level(a, b, NODE);

	order = order ? order : strcmp(a->place, b->place);
	order = order ? order : compare_covers(b, a);
	return order ? order : (a > b) - (a < b);
}

void views_sort(struct views views)
{
	qsort(views.items, views.count, sizeof(struct view *), compare_views);
}

static struct views take(struct views *rest, enum level level)
{
	struct views taken = {rest->items, 0};

	while (taken.count < rest->count &&
	       compare_to_level(rest->items[0], rest->items[taken.count], level) == 0)
		taken.count++;
	*rest = (struct views){rest->items + taken.count, rest->count - taken.count};
	return taken;
}

struct views views_take_group(struct views *rest)
{
	return take(rest, GROUP);
}

struct views views_take_step(struct views *rest)
{
	return take(rest, STEP);
}

struct views views_take_domain(struct views *rest)
{
	return take(rest, DOMAIN);
}

/* The empty place is the whole node, and S0 holds S0-D1. */
static bool holds(const char *outer, const char *inner)
{
	size_t size = strlen(outer);

	return size == 0 ||
	       (strncmp(outer, inner, size) == 0 && (inner[size] == '\0' || inner[size] == '-'));
}

/*
 * Split by core or by cache, perf has a socket's energy on one of them and nothing on the rest.
 * likwid has it on one hardware thread, and 0 on the rest.
 */
static bool is_bystander(const struct view *view)
{
	if (view->is_likwid)
		return number_present(view->joules) && number_sign(view->joules) == 0;
	return !view->has_value && (strstr(view->place, "-C") || strstr(view->place, "-L"));
}

/* One call of likwid reads each socket once, but the calls of several ranks do not. */
static bool may_share_socket(const struct view *a, const struct view *b)
{
	return b->domain == ENERGY_PACKAGE && text_starts(text_of(b->place), "CPU") &&
	       !(b->is_likwid && a->run == b->run);
}

static void pick_on_node(struct picking *picking, struct views views)
{
	const struct view *last = NULL;

	for (size_t i = 0; i < views.count; i++) {
		const struct view *view = views.items[i];

		if (is_bystander(view) || (last && holds(last->place, view->place)))
			continue;
		if (last && last->place[0] != view->place[0])
			die("the places %s and %s may be one meter; " SOCKETS_ADVICE,
			    quote(text_of(last->place)).string, quote(text_of(view->place)).string);
		picking->assumed_sockets |= last && may_share_socket(last, view);
		picking->picked.items[picking->picked.count++] = last = view;
	}
}

static void note_assumptions(struct picking *picking, struct views views)
{
	const struct ledger *ledger = picking->ledger;
	const struct view *first = views.items[0];
	bool is_named = dictionary_key(&ledger->nodes, first->node).size > 0;

	for (size_t i = 1; i < views.count; i++) {
		const struct view *view = views.items[i];
		bool other_labels =
			ledger->runs[view->run].labels != ledger->runs[first->run].labels;

		picking->assumed_one_node |=
			!is_named && (other_labels || view->process != first->process);
		picking->assumed_ranks |= other_labels && !view->is_traced && !ledger->has_ranks;
	}
}

/* perf lists an event that the machine lacks, as <not supported>. */
static bool has_no_meter(struct views views)
{
	for (size_t i = 0; i < views.count; i++)
		if (views.items[i]->has_value || !views.items[i]->from_perf)
			return false;
	return true;
}

static void pick_in_domain(struct picking *picking, struct views views)
{
	const struct view *first = views.items[0];

	if (has_no_meter(views)) {
		if (!picking->warned_of_absence[first->domain])
			warn("%s has no value at all, so it is taken to have no meter",
			     quote(dictionary_key(&picking->ledger->metrics, first->metric))
			             .string);
		picking->warned_of_absence[first->domain] = true;
		return;
	}
	while (views.count > 0) {
		struct views node = take(&views, NODE);

		note_assumptions(picking, node);
		pick_on_node(picking, node);
	}
}

static void note_regions(struct picking *picking)
{
	const struct run *runs = picking->ledger->runs;

	for (size_t i = 1; i < picking->picked.count; i++) {
		const struct view *a = picking->picked.items[i - 1], *b = picking->picked.items[i];

		picking->added_regions |=
			a->group == b->group && runs[a->run].region != runs[b->run].region;
	}
}

static void warn_of_assumptions(const struct picking *picking)
{
	if (picking->assumed_one_node)
		warn("energy from several pids or inputs with no label 'node': one node was "
		     "assumed, and each meter counted once; label the inputs with -l node=NAME "
		     "or --path-labels");
	if (picking->assumed_ranks)
		warn("runs with different labels were taken for ranks that share their meters; if "
		     "they ran one after another, keep them apart with --by");
	if (picking->assumed_sockets)
		warn("each CPU's package energy was taken for a socket of its "
		     "own; " SOCKETS_ADVICE);
	if (picking->added_regions)
		warn("marker regions were added up, which is too much if one lies inside another; "
		     "keep them apart with --by region");
}

struct views meters_pick(const struct ledger *ledger)
{
	size_t count = ledger->view_keys.count;
	struct views all = {allocate(count, sizeof(struct view *)), 0};
	struct picking picking = {ledger, {allocate(count, sizeof(struct view *)), 0}};

	for (size_t i = 0; i < count; i++)
		if (ledger->views[i].has_value || ledger->views[i].has_unknown)
			all.items[all.count++] = &ledger->views[i];
	views_sort(all);
	for (struct views rest = all; rest.count > 0;)
		pick_in_domain(&picking, views_take_domain(&rest));
	note_regions(&picking);
	warn_of_assumptions(&picking);
	free(all.items);
	return picking.picked;
}
