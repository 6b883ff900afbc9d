#include "filters/reshape/tsvagg/results.h"

#include "common/base/report.h"
#include "common/base/threads.h"

static void add_name(struct dictionary *names, struct text name)
{
	if (!dictionary_add_new(names, name))
		die_usage("two columns would be called %s; name a result with NAME=FUNC",
		          quote(name).string);
}

static struct dictionary key_names(const struct query *query)
{
	struct dictionary names = {0};

	for (size_t i = 0; i < query->key_count; i++)
		add_name(&names, buffer_text(&query->fields[i].title));
	return names;
}

void results_begin(const struct query *query, struct ranking *ranking)
{
	struct dictionary names = key_names(query);
	struct buffer name = {0};

	for (size_t i = 0; i < query->aggregate_count; i++) {
		name.size = 0;
		query_name_result(query, i, &name);
		add_name(&names, buffer_text(&name));
	}
	ranking_begin(ranking, &names);
	buffer_free(&name);
	dictionary_free(&names);
}

static void write_function(const struct function *function, struct view *view, struct buffer *row)
{
	if (function->cell) {
		row_cell(row, function->cell(view));
		return;
	}
	struct number result = function->number(view);
	if (result.rounded)
		view->trouble |= TROUBLE_ROUNDED;
	row_number(row, result);
}

static unsigned write_result(const struct query *query, size_t index, char *state,
                             struct buffer *row)
{
	const struct aggregate *aggregate = &query->aggregates[index];
	struct view view = {&query->measures[aggregate->measure], state, &aggregate->share};

	if (!view.measure->slice.given || measure_close_slice(view.measure, state))
		write_function(aggregate->function, &view, row);
	else
		row_empty(row);
	return view.trouble;
}

__attribute__((flatten)) unsigned results_of_state(const struct query *query, char *state,
                                                   struct buffer *row)
{
	unsigned trouble = 0;

	for (size_t i = 0; i < query->aggregate_count; i++)
		trouble |= write_result(query, i, state, row);
	return trouble;
}

void results_warn(unsigned trouble)
{
	if (trouble & TROUBLE_ROUNDED)
		warn("some numbers pass 38 digits or an exponent of 999; they are rounded, as in "
		     "floating point");
	if (trouble & TROUBLE_NEGATIVE)
		warn("geomean and hmean are left empty for groups with a negative value");
}

/* Some groups' rows, which one thread makes. */
struct chunk {
	_Alignas(128) struct tally *tally;
	size_t from, to;
	struct buffer rows;
	unsigned trouble;
	pthread_t thread;
	bool started;
};

static void *make_rows(void *argument)
{
	struct chunk *chunk = argument;
	const struct query *query = chunk->tally->query;

	chunk->rows.size = 0;
	for (size_t group = chunk->from; group < chunk->to; group++) {
		char *state = tally_state(chunk->tally, group);

		groups_write_keys(&chunk->tally->groups, group, &chunk->rows);
		chunk->trouble |= results_of_state(query, state, &chunk->rows);
		row_end(&chunk->rows);
		if (query->has_quantiles) /* the next group's values can then take their place */
			state_clear(query, state);
	}
	return NULL;
}

void results_write(struct tally *tally, struct ranking *ranking)
{
	enum { MOST_THREADS = 8, LEAST_CHUNK = 256, LARGEST_CHUNK = 16384 };
	struct chunk chunks[MOST_THREADS] = {0};
	unsigned trouble = 0;

	if (tally->groups.width == 0) /* the one group is there even with no rows */
		tally_state(tally, groups_find(&tally->groups));
	size_t count = tally->groups.count;
	size_t threads = threads_allowed() < MOST_THREADS ? threads_allowed() : MOST_THREADS;
	size_t size = count / threads + LEAST_CHUNK < LARGEST_CHUNK ? count / threads + LEAST_CHUNK
	                                                            : LARGEST_CHUNK;

	for (size_t next = 0; next < count;) {
		size_t used = 0;

		for (; used < threads && next < count; used++) {
			struct chunk *chunk = &chunks[used];

			chunk->tally = tally;
			chunk->from = next;
			chunk->to = next = next + size < count ? next + size : count;
			chunk->started = used > 0 && thread_start(&chunk->thread, make_rows, chunk);
		}
		for (struct chunk *chunk = chunks; chunk < chunks + used; chunk++) {
			if (chunk->started)
				pthread_join(chunk->thread, NULL);
			else
				make_rows(chunk);
			ranking_add(ranking, buffer_text(&chunk->rows));
			trouble |= chunk->trouble;
		}
	}
	for (size_t i = 0; i < threads; i++)
		buffer_free(&chunks[i].rows);
	results_warn(trouble);
}

/* Lays the groups, whose last key is the pivot column, out as cells. */
static void spread_results(struct tally *tally, struct groups *rows, struct pivot *pivot)
{
	const struct query *query = tally->query;
	struct dictionary *values = &tally->groups.columns[query->key_count];
	struct buffer name = {0};
	unsigned trouble = 0;

	for (size_t i = 0; i < values->count * query->aggregate_count; i++) {
		buffer_set(&name, dictionary_key(values, i / query->aggregate_count));
		if (query->aggregate_count > 1) {
			buffer_add_byte(&name, '_');
			query_name_result(query, i % query->aggregate_count, &name);
		}
		if (!dictionary_add_new(&pivot->columns, buffer_text(&name)))
			die("the pivot would make two columns called %s",
			    quote(buffer_text(&name)).string);
	}
	for (size_t group = 0; group < tally->groups.count; group++) {
		size_t row = groups_import(rows, &tally->groups, group);
		size_t value = dictionary_add_next(
			values, groups_key(&tally->groups, group, query->key_count));

		for (size_t i = 0; i < query->aggregate_count; i++)
			trouble |= write_result(
				query, i, tally_state(tally, group),
				pivot_place(pivot, row, value * query->aggregate_count + i));
		state_clear(query, tally_state(tally, group));
	}
	buffer_free(&name);
	results_warn(trouble);
}

static void check_cells(const struct query *query, const struct groups *rows, struct pivot *pivot)
{
	struct buffer cell = {0};
	size_t row, column;

	if (pivot_link(pivot, rows->count, &row, &column))
		return;
	for (size_t i = 0; i <= query->key_count; i++) {
		struct text key = i < query->key_count ? groups_key(rows, row, i)
		                                       : dictionary_key(&pivot->columns, column);

		buffer_printf(&cell, "%s%s=%s", i > 0 ? ", " : "", query->fields[i].name,
		              quote(key).string);
	}
	die("two values for the cell %s; add to -g what tells them apart, or join them with -a",
	    buffer_string(&cell));
}

static void begin_pivot(const struct query *query, const struct pivot *pivot,
                        struct ranking *ranking)
{
	const char *column = query->fields[query->key_count].name;
	struct dictionary names = key_names(query);

	for (size_t i = 0; i < pivot->columns.count; i++) {
		struct text name = dictionary_key(&pivot->columns, i);

		if (name.size == 0)
			die("an empty %s cannot name a column; leave those rows out with "
			    "-w '{%s}!='",
			    column, column);
		if (!dictionary_add_new(&names, name))
			die("the pivot would make two columns called %s", quote(name).string);
	}
	ranking_begin(ranking, &names);
	dictionary_free(&names);
}

static void write_cells(const struct query *query, const struct groups *rows, struct pivot *pivot,
                        const char *fill, struct ranking *ranking)
{
	struct buffer filler = {0}, line = {0};

	check_cells(query, rows, pivot);
	begin_pivot(query, pivot, ranking);
	cell_escape(&filler, text_of(fill));
	for (size_t row = 0; row < rows->count; row++) {
		line.size = 0;
		groups_write_keys(rows, row, &line);
		pivot_write(pivot, row, buffer_text(&filler), &line);
		row_end(&line);
		ranking_add(ranking, buffer_text(&line));
	}
	buffer_free(&filler);
	buffer_free(&line);
}

void results_write_pivot(struct tally *tally, const char *fill, struct ranking *ranking)
{
	struct groups rows;

	if (query_takes_cells(tally->query)) {
		write_cells(tally->query, &tally->groups, &tally->pivot, fill, ranking);
		return;
	}
	groups_init(&rows, tally->query->key_count);
	spread_results(tally, &rows, &tally->pivot);
	write_cells(tally->query, &rows, &tally->pivot, fill, ranking);
	groups_free(&rows);
}
