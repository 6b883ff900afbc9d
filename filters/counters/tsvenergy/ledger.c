#include "filters/counters/tsvenergy/ledger.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/names.h"
#include "filters/counters/tsvenergy/likwid.h"
#include "filters/counters/tsvenergy/reading.h"

#define LABEL_ADVICE \
	"if these are separate runs, tell them apart by a label, a column before metric"

static struct text cell(const struct ledger *ledger, size_t column)
{
	return columns_cell(ledger->table, column);
}

static size_t number_key(struct ledger *ledger, struct dictionary *keys, struct column_list list)
{
	table_join_keys(ledger->table, list.items, list.count, &ledger->key);
	return dictionary_add_next(keys, buffer_text(&ledger->key));
}

/* What a metric's name stands for. */
struct meaning {
	enum { OTHER, METER, ELAPSED, DURATION, RUNTIME } kind;
	struct energy_event event;
	int preference; /* see struct view */
};

/* nvidia-smi's names for the one meter of a card, the best first. */
static const char *const card_names[] = {"power.draw", "pwr", "power.draw.instant",
                                         "power.draw.average"};

static bool find_card(struct text name, struct meaning *meaning)
{
	for (size_t i = 0; i < COUNT_OF(card_names); i++)
		if (text_is(name, card_names[i])) {
			*meaning =
				(struct meaning){METER, {ENERGY_GPU, .is_power = true}, 1 + (int)i};
			return true;
		}
	return false;
}

/* Its other watts are settings, or those of a module, which hold the card's. */
static bool is_beside_card(struct text name)
{
	return text_starts(name, "module.power.") ||
	       (text_find(name, "power.") && text_ends(name, "limit"));
}

/* Of the table's current row. It warns of joules or watts whose meter it does not know. */
static struct meaning meaning_of_row(struct table *table, const struct columns *columns,
                                     const struct units *units)
{
	struct meaning meaning = {OTHER};
	struct text name = table_key(table, columns->metric);
	const struct unit *unit = unit_of(columns_cell(table, columns->unit));
	bool is_likwid = columns_are_likwid(columns);

	if (find_card(name, &meaning) || is_beside_card(name))
		return meaning;
	if ((is_likwid ? likwid_find_energy : energy_event_find)(name, &meaning.event) &&
	    meaning.event.domain != ENERGY_UNNAMED)
		meaning.kind = METER;
	else if (unit &&
	         (unit_fits(unit, units->joule) || (unit_fits(unit, units->watt) && !is_likwid)))
		input_warn(&table->input, "left out %s: its name does not say what it meters",
		           quote(name).string);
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
		ledger->meanings[metric] =
			meaning_of_row(ledger->table, &ledger->columns, &ledger->units);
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
	struct number seconds =
		reading_seconds(ledger->table, &ledger->columns, &ledger->units,
	                        is_footer ? ledger->units.second : ledger->units.nanosecond);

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

	if (energy_is_of_node(event->domain))
		return text_copy(text_of(""));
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
		table_die(ledger->table, "%s is on no socket of --sockets", quote(place).string);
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

/* With `is_marked`, the view is the whole series. Its group is then for picking meters only. */
static struct view *find_view(struct ledger *ledger, size_t metric, bool is_marked)
{
	const struct columns *columns = &ledger->columns;
	const struct energy_event *event = &ledger->meanings[metric].event;
	size_t count = ledger->view_keys.count;
	size_t view = number_key(ledger, &ledger->view_keys,
	                         is_marked ? columns->series_key : columns->view_key);

	if (view < count)
		return &ledger->views[view];
	size_t run = find_run(ledger);
	ledger->views = grow(ledger->views, &ledger->view_capacity, view + 1, sizeof(struct view));
	ledger->views[view] = (struct view){
		.group = is_marked && ledger->parts_series
	                         ? NO_GROUP - number_key(ledger, &ledger->series_groups,
	                                                 columns->series_group_key)
	                         : number_key(ledger, &ledger->groups, columns->group_key),
		.step = ledger->runs[run].step,
		.run = run,
		.process = dictionary_add(&ledger->processes, cell(ledger, columns->pid)),
		.metric = metric,
		.domain = event->domain,
		.is_power = event->is_power,
		.is_likwid = columns_are_likwid(columns),
		.preference = ledger->meanings[metric].preference,
		.is_traced = columns->pid != TABLE_ABSENT || columns->thread != TABLE_ABSENT,
		.from_perf = cell(ledger, columns->running).size > 0 ||
	                     cell(ledger, columns->time).size == 0};
	locate_view(ledger, &ledger->views[view], event);
	return &ledger->views[view];
}

static void warn_of_repeat(struct ledger *ledger)
{
	if (!ledger->warned_of_repeats)
		input_warn(&ledger->table->input,
		           "%s is given again, and counted once; " LABEL_ADVICE,
		           quote(cell(ledger, ledger->columns.metric)).string);
	ledger->warned_of_repeats = true;
}

static bool meets(const struct ledger *ledger, struct conditions conditions)
{
	return conditions.count == 0 ||
	       conditions_hold(conditions.items, conditions.count, ledger->table);
}

static void take_mark(struct ledger *ledger, struct view *view, struct reading reading,
                      bool is_chosen)
{
	struct mark mark = {view->count > 0 ? view->samples[view->count - 1].time : 0, reading.time,
	                    NO_GROUP, reading.value};

	if (view->is_likwid && ledger->likwid.turn_start > mark.start)
		mark.start = ledger->likwid.turn_start;
	if (is_chosen)
		mark.group = number_key(ledger, &ledger->groups, ledger->columns.group_key);
	view_add_mark(view, mark);
}

/* False for a repeat. A trace's samples may come in any order. */
static bool check_order(struct ledger *ledger, const struct view *view, int64_t time)
{
	if (view->is_traced || view->count == 0 || time > view->samples[view->count - 1].time)
		return true;
	if (time < view->samples[view->count - 1].time)
		table_die(ledger->table, "the time of %s goes back to %s; " LABEL_ADVICE,
		          quote(cell(ledger, ledger->columns.metric)).string,
		          quote(cell(ledger, ledger->columns.time)).string);
	warn_of_repeat(ledger);
	return false;
}

static void take_energy(struct ledger *ledger, size_t metric, bool is_chosen)
{
	struct reading reading = reading_of_row(ledger->table, &ledger->columns, &ledger->units,
	                                        ledger->meanings[metric].event.is_power);
	bool is_marked = reading.has_time && (ledger->parts_series || ledger->on_rows.count > 0);

	if (!is_chosen && !is_marked)
		return;
	struct view *view = find_view(ledger, metric, is_marked);
	ledger->has_energy |= is_chosen;
	if (!reading.has_time) {
		if (!view_add_total(view, cell(ledger, ledger->columns.scope), reading.value))
			warn_of_repeat(ledger);
	} else if (check_order(ledger, view, reading.time)) {
		if (is_marked)
			take_mark(ledger, view, reading, is_chosen);
		else
			view_add_sample(view, reading.time, reading.value);
	}
}

static void take_runtime(struct ledger *ledger)
{
	size_t thread = likwid_thread(&ledger->likwid, find_run(ledger),
	                              cell(ledger, ledger->columns.place));

	likwid_note_runtime(&ledger->likwid, thread,
	                    reading_seconds(ledger->table, &ledger->columns, &ledger->units,
	                                    ledger->units.second),
	                    cell(ledger, ledger->columns.time).size > 0);
}

/* False for a row of likwid's STAT tables, which repeat the threads. */
static bool admit_likwid_row(struct ledger *ledger)
{
	int64_t time;

	if (reading_time(ledger->table, &ledger->columns, &ledger->units, &time))
		likwid_note_turn(&ledger->likwid, cell(ledger, ledger->columns.group), time);
	return !text_is(cell(ledger, ledger->columns.kind), "summary");
}

static void take_row(struct ledger *ledger)
{
	if ((columns_are_likwid(&ledger->columns) && !admit_likwid_row(ledger)) ||
	    !meets(ledger, ledger->on_series))
		return;
	size_t metric = find_metric(ledger);
	const struct meaning *meaning = &ledger->meanings[metric];
	bool is_chosen = meets(ledger, ledger->on_rows);

	if (meaning->kind == METER)
		take_energy(ledger, metric, is_chosen);
	else if (is_chosen && meaning->kind == OTHER)
		find_run(ledger);
	else if (is_chosen && meaning->kind == RUNTIME)
		take_runtime(ledger);
	else if (is_chosen)
		take_wall_time(ledger, meaning->kind == ELAPSED);
}

/* The first table names the groups' columns. */
static void find_columns(struct ledger *ledger)
{
	struct columns *columns = &ledger->columns;
	struct table *table = ledger->table;

	columns_find(columns, table, ledger->by);
	if (ledger->table_count++ == 0) {
		for (size_t i = 0; i < columns->group_key.count; i++)
			strings_add(&ledger->group_names,
			            text_copy(table_name(table, columns->group_key.items[i])));
		ledger->lists_every_run = !ledger->by && !columns_are_likwid(columns);
	}
	bool fits = columns->group_key.count == ledger->group_names.count;
	for (size_t i = 0; fits && !ledger->by && i < columns->group_key.count; i++) {
		columns->group_key.items[i] = table_find(table, ledger->group_names.items[i]);
		fits = columns_include(columns->run_key, columns->group_key.items[i]);
	}
	if (!fits)
		table_die(
			table,
			"its runs have other labels than the first table's; give --total or --by");
	ledger->parts_series |= columns_part_series(columns);
	ledger->has_ranks |= table_find(table, "rank") != TABLE_ABSENT;
}

static void bind_conditions(struct ledger *ledger)
{
	ledger->on_series =
		(struct conditions){allocate(ledger->where.count, sizeof(struct condition))};
	ledger->on_rows =
		(struct conditions){allocate(ledger->where.count, sizeof(struct condition))};
	for (size_t i = 0; i < ledger->where.count; i++) {
		struct condition condition = condition_parse(ledger->where.items[i]);

		condition.column = table_column(ledger->table, condition.name);
		struct conditions *list =
			columns_include(ledger->columns.series_key, condition.column)
				? &ledger->on_series
				: &ledger->on_rows;
		list->items[list->count++] = condition;
	}
}

static void free_conditions(struct conditions conditions)
{
	for (size_t i = 0; i < conditions.count; i++)
		condition_free(&conditions.items[i]);
	free(conditions.items);
}

void ledger_read(struct ledger *ledger, struct table *table)
{
	ledger->table = table;
	find_columns(ledger);
	bind_conditions(ledger);
	while (table_next(table))
		take_row(ledger);
	free_conditions(ledger->on_series);
	free_conditions(ledger->on_rows);
	columns_free(&ledger->columns);
}

void ledger_finish(struct ledger *ledger, const char *name)
{
	for (size_t i = 0; i < ledger->view_keys.count; i++)
		if (!view_finish(&ledger->views[i]))
			die("%s has the same times twice in one thread; " LABEL_ADVICE,
			    quote(dictionary_key(&ledger->metrics, ledger->views[i].metric))
			            .string);
	if (!ledger->has_energy)
		die("%s: no energy events, such as power/energy-pkg/ or power.draw, %s%s", name,
		    ledger->metrics.count > 0 ? "in the rows chosen; the metrics are: "
		                              : "and no rows",
		    names_list(&ledger->metrics).string);
}

struct number ledger_seconds(const struct ledger *ledger, const struct view *view)
{
	if (view->count > 0 && !(view->is_likwid && ledger->likwid.groups_take_turns))
		return view_seconds(view);
	return view->is_likwid ? ledger->likwid.seconds[view->thread]
	                       : ledger->runs[view->run].seconds;
}

void ledger_free(struct ledger *ledger)
{
	struct dictionary *const dictionaries[] = {
		&ledger->groups,  &ledger->run_keys,  &ledger->labels,
		&ledger->nodes,   &ledger->processes, &ledger->regions,
		&ledger->metrics, &ledger->view_keys, &ledger->series_groups};

	for (size_t i = 0; i < ledger->view_keys.count; i++)
		view_free(&ledger->views[i]);
	for (size_t i = 0; i < COUNT_OF(dictionaries); i++)
		dictionary_free(dictionaries[i]);
	free(ledger->runs);
	free(ledger->views);
	free(ledger->steps);
	free(ledger->meanings);
	units_free(&ledger->units);
	likwid_free(&ledger->likwid);
	buffer_free(&ledger->key);
}
