#include "filters/counters/tsvenergy/ledger.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/names.h"
#include "filters/counters/tsvenergy/reading.h"

#define LABEL_ADVICE \
	"if these are separate runs, tell them apart by a label, a column before metric"

/* What a metric's name stands for. */
struct meaning {
	enum { OTHER, ENERGY, ELAPSED, DURATION, RUNTIME } kind;
	struct energy_event event;
};

static struct text cell(const struct ledger *ledger, size_t column)
{
	return columns_cell(&ledger->table, column);
}

static size_t number_key(struct ledger *ledger, struct dictionary *keys, struct column_list list)
{
	table_join_keys(&ledger->table, list.items, list.count, &ledger->key);
	return dictionary_add_next(keys, buffer_text(&ledger->key));
}

static struct meaning learn_metric(struct ledger *ledger, struct text name)
{
	struct meaning meaning = {OTHER};
	struct text unit = cell(ledger, ledger->columns.unit);
	bool is_likwid = columns_are_likwid(&ledger->columns);
	bool known = (is_likwid ? likwid_find_energy : energy_event_find)(name, &meaning.event);

	if (known && meaning.event.domain != ENERGY_UNNAMED)
		meaning.kind = ENERGY;
	else if (reading_is_joules(unit) || (reading_is_watts(unit) && !is_likwid))
		input_warn(&ledger->table.input,
		           "left out %s: its name does not say what it meters", quote(name).string);
	else if (text_is(name, "elapsed"))
		meaning.kind = ELAPSED;
	else if (text_find(name, "duration_time"))
		meaning.kind = DURATION;
	else if (is_likwid && likwid_is_runtime(name))
		meaning.kind = RUNTIME;
	return meaning;
}

static size_t find_metric(struct ledger *ledger)
{
	struct text name = cell(ledger, ledger->columns.metric);
	size_t count = ledger->metrics.count, metric = dictionary_add_next(&ledger->metrics, name);

	if (metric == count) {
		ledger->meanings = grow(ledger->meanings, &ledger->meaning_capacity, count + 1,
		                        sizeof *ledger->meanings);
		ledger->meanings[metric] = learn_metric(ledger, name);
	}
	return metric;
}

static size_t find_run(struct ledger *ledger)
{
	size_t count = ledger->run_keys.count;
	size_t run = number_key(ledger, &ledger->run_keys, ledger->columns.run_key);

	if (run < count)
		return run;
	size_t labels = number_key(ledger, &ledger->labels, ledger->columns.labels);
	ledger->steps = grow(ledger->steps, &ledger->step_capacity, labels + 1, sizeof(size_t));
	ledger->runs = grow(ledger->runs, &ledger->run_capacity, run + 1, sizeof *ledger->runs);
	size_t region = dictionary_add(&ledger->regions, cell(ledger, ledger->columns.region));
	ledger->runs[run] = (struct run){labels, region, ledger->steps[labels]++};
	if (ledger->lists_every_run)
		number_key(ledger, &ledger->groups, ledger->columns.group_key);
	return run;
}

static void take_wall_time(struct ledger *ledger, bool is_footer)
{
	size_t number = find_run(ledger);
	struct run *run = &ledger->runs[number];
	struct number seconds = table_number(&ledger->table, ledger->columns.value);

	if (!is_footer)
		seconds = number_multiply(seconds, number_finite(1, -9));
	/* Some versions of perf give duration_time as 0, at all places or at all but one. */
	if (seconds.kind != NUMBER_FINITE || number_sign(seconds) <= 0 ||
	    cell(ledger, ledger->columns.time).size > 0 || run->has_footer)
		return;
	run->seconds = seconds;
	run->has_footer = is_footer;
}

static char *place_of_meter(struct ledger *ledger, const struct energy_event *event,
                            struct text place)
{
	struct text digits = place;
	uint64_t cpu;
	size_t socket;

	if (event->domain == ENERGY_PSYS || event->domain == ENERGY_NODE)
		return text_copy(text_of("")); /* a node has one, whichever socket read it */
	if (event->site == SITE_DEVICE)
		return string_format("GPU%llu", (unsigned long long)event->site_number);
	if (place.size == 0 && event->site == SITE_SOCKET)
		return string_format("S%llu", (unsigned long long)event->site_number);

	struct text metric = cell(ledger, ledger->columns.metric);
	bool is_one_core = text_find(metric, "energy-core/") ||
	                   text_is(metric, "RAPL_CORE_ENERGY") || text_is(metric, "Energy Core");
	if (ledger->sockets.count == 0 || is_one_core || !text_take(&digits, "CPU") ||
	    !text_to_unsigned(digits, &cpu))
		return text_copy(place);
	if (!sockets_find(&ledger->sockets, cpu, &socket))
		table_die(&ledger->table, "%s is on no socket of --sockets", quote(place).string);
	return string_format("S%zu", socket);
}

/* likwid-mpirun's place names the node too. */
static void locate_view(struct ledger *ledger, struct view *view, const struct energy_event *event)
{
	struct text place = cell(ledger, ledger->columns.place);
	struct text node = cell(ledger, ledger->columns.node);

	if (columns_are_likwid(&ledger->columns)) {
		view->thread = likwid_thread(&ledger->likwid, view->run, place);
		if (likwid_split_place(&place, &node)) {
			buffer_set(&ledger->key, text_of("CPU"));
			buffer_add(&ledger->key, place);
			place = buffer_text(&ledger->key);
		}
	}
	view->node = dictionary_add(&ledger->nodes, node);
	view->place = place_of_meter(ledger, event, place);
}

static struct view *find_view(struct ledger *ledger, size_t metric)
{
	const struct columns *columns = &ledger->columns;
	const struct energy_event *event = &ledger->meanings[metric].event;
	size_t count = ledger->view_keys.count;
	size_t view = number_key(ledger, &ledger->view_keys, columns->view_key);

	if (view < count)
		return &ledger->views[view];
	size_t run = find_run(ledger);
	ledger->views = grow(ledger->views, &ledger->view_capacity, view + 1, sizeof(struct view));
	ledger->views[view] = (struct view){
		.group = number_key(ledger, &ledger->groups, columns->group_key),
		.step = ledger->runs[run].step,
		.run = run,
		.process = dictionary_add(&ledger->processes, cell(ledger, columns->pid)),
		.metric = metric,
		.domain = event->domain,
		.is_power = event->is_power,
		.is_traced = columns->pid != TABLE_ABSENT || columns->thread != TABLE_ABSENT,
		.from_perf = cell(ledger, columns->running).size > 0 ||
	                     cell(ledger, columns->time).size == 0};
	locate_view(ledger, &ledger->views[view], event);
	return &ledger->views[view];
}

static void warn_of_repeat(struct ledger *ledger)
{
	if (!ledger->warned_of_repeats)
		input_warn(&ledger->table.input,
		           "%s is given again, and counted once; " LABEL_ADVICE,
		           quote(cell(ledger, ledger->columns.metric)).string);
	ledger->warned_of_repeats = true;
}

static bool is_in_window(const struct ledger *ledger, struct number seconds)
{
	for (size_t i = 0; i < ledger->window_count; i++)
		if (!condition_holds_for_number(&ledger->window[i], seconds))
			return false;
	return true;
}

static void take_sample(struct ledger *ledger, struct view *view, struct reading reading)
{
	int64_t previous = view->count > 0 ? view->samples[view->count - 1].time : -1;

	if (view->is_traced || reading.time > previous)
		view_add_sample(view, reading.time, reading.value);
	else if (reading.time == previous)
		warn_of_repeat(ledger);
	else
		table_die(&ledger->table, "the time of %s goes back to %s; " LABEL_ADVICE,
		          quote(cell(ledger, ledger->columns.metric)).string,
		          quote(cell(ledger, ledger->columns.time)).string);
}

static void take_energy(struct ledger *ledger, size_t metric)
{
	struct view *view = find_view(ledger, metric);
	struct reading reading = reading_of_row(&ledger->table, &ledger->columns, view->is_power);

	if (!is_in_window(ledger, reading.seconds)) {
		if (view->count == 0)
			view->start = reading.time;
	} else if (number_present(reading.seconds)) {
		take_sample(ledger, view, reading);
	} else if (!view_add_total(view, cell(ledger, ledger->columns.scope), reading.value)) {
		warn_of_repeat(ledger);
	}
}

static void take_runtime(struct ledger *ledger)
{
	struct number time = ledger->columns.time == TABLE_ABSENT
	                             ? (struct number){0}
	                             : table_number(&ledger->table, ledger->columns.time);
	size_t thread = likwid_thread(&ledger->likwid, find_run(ledger),
	                              cell(ledger, ledger->columns.place));

	if (is_in_window(ledger, time))
		likwid_note_runtime(&ledger->likwid, thread,
		                    table_number(&ledger->table, ledger->columns.value),
		                    number_present(time));
}

/* False for a row of likwid's STAT tables, which repeat the threads. */
static bool admit_likwid_row(struct ledger *ledger)
{
	if (cell(ledger, ledger->columns.time).size > 0)
		likwid_note_turn(&ledger->likwid, cell(ledger, ledger->columns.group));
	return !text_is(cell(ledger, ledger->columns.kind), "summary");
}

static void finish_views(struct ledger *ledger)
{
	bool any = false;

	for (size_t i = 0; i < ledger->view_keys.count; i++) {
		struct view *view = &ledger->views[i];

		any |= view->has_value || view->has_unknown;
		if (!view_finish(view))
			die("%s has the same times twice in one thread; " LABEL_ADVICE,
			    quote(dictionary_key(&ledger->metrics, view->metric)).string);
	}
	if (!any)
		die("%s: no energy events, such as power/energy-pkg/ or RAPL_ENERGY_PKG, %s%s",
		    ledger->table.input.name,
		    ledger->metrics.count > 0 ? "in the rows chosen; the metrics are: "
		                              : "and no rows",
		    names_list(&ledger->metrics).string);
}

void ledger_read(struct ledger *ledger)
{
	while (table_next(&ledger->table)) {
		if (columns_are_likwid(&ledger->columns) && !admit_likwid_row(ledger))
			continue;
		size_t metric = find_metric(ledger);
		const struct meaning *meaning = &ledger->meanings[metric];

		if (meaning->kind == ENERGY)
			take_energy(ledger, metric);
		else if (meaning->kind == OTHER)
			find_run(ledger);
		else if (meaning->kind == RUNTIME)
			take_runtime(ledger);
		else if (ledger->window_count == 0)
			take_wall_time(ledger, meaning->kind == ELAPSED);
	}
	finish_views(ledger);
}

struct number ledger_seconds(const struct ledger *ledger, const struct view *view)
{
	if (view->count > 0 && !ledger->likwid.groups_take_turns)
		return view_seconds(view);
	return columns_are_likwid(&ledger->columns) ? ledger->likwid.seconds[view->thread]
	                                            : ledger->runs[view->run].seconds;
}

void ledger_free(struct ledger *ledger)
{
	struct dictionary *const dictionaries[] = {
		&ledger->groups,    &ledger->run_keys, &ledger->labels,  &ledger->nodes,
		&ledger->processes, &ledger->regions,  &ledger->metrics, &ledger->view_keys};

	for (size_t i = 0; i < ledger->view_keys.count; i++)
		view_free(&ledger->views[i]);
	for (size_t i = 0; i < COUNT_OF(dictionaries); i++)
		dictionary_free(dictionaries[i]);
	free(ledger->runs);
	free(ledger->views);
	free(ledger->steps);
	free(ledger->meanings);
	likwid_free(&ledger->likwid);
	buffer_free(&ledger->key);
}
