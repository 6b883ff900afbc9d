#include "filters/reshape/tsvagg/results.h"

#include <sys/param.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/base/threads.h"
#include "filters/reshape/tsvagg/sort_units.h"

static void add_name(struct dictionary *names, struct text name)
{
	if (!dictionary_add_new(names, name))
		die_usage("two columns would be called %s; name a result with NAME=FUNC",
		          quote(name).string);
}

struct dictionary results_names(const struct query *query)
{
	struct dictionary names = {0};
	struct buffer name = {0};

	for (size_t i = 0; i < query->key_count; i++)
		add_name(&names, buffer_text(&query->fields[i].title));
	for (size_t i = 0; i < query->aggregate_count && !query->pivots; i++) {
		name.size = 0;
		query_name_result(query, i, &name);
		add_name(&names, buffer_text(&name));
	}
	buffer_free(&name);
	return names;
}

bool results_sorts_metrics(const struct results *results)
{
	const struct query *query = results->tally->query;
	const struct row_order *order = &results->ranking->order;
	struct dictionary names = results_names(query);
	bool sorts = false;

	for (size_t i = 0; i < order->count && results->plan.rows_name_metric && !sorts; i++) {
		size_t column = names_find(&names, order->keys[i].name);

		if (column == results->plan.metric_key)
			break;
		sorts = column == DICTIONARY_ABSENT
		                ? query->pivots
		                : column >= query->key_count &&
		                          query->aggregates[column - query->key_count]
		                                          .function->unit != UNIT_OF_NONE;
	}
	dictionary_free(&names);
	return sorts;
}

static struct answer answer_of(const struct results *results, size_t group)
{
	const struct query *query = results->tally->query;
	const struct groups *groups = &results->tally->groups;
	struct answer answer = {query, NULL, tally_state(results->tally, group)};

	if (!results->has_units)
		return answer;
	answer.plan = &results->plan;
	if (results->plan.metric_key != NO_METRIC)
		answer.where.metric = groups_key_number(groups, group, results->plan.metric_key);
	if (query->pivots)
		answer.where.pivot = groups_key_number(groups, group, query->key_count);
	return answer;
}

void results_refuse_other(const struct unit *a, const struct unit *b)
{
	die("--other cannot join %s and %s, which are units of different kinds; keep one of them "
	    "with -w",
	    quote(unit_name(a)).string, quote(unit_name(b)).string);
}

void results_survey(struct results *results)
{
	results->has_units = query_has_units(results->tally->query);
	if (results_sorts_metrics(results))
		results->plan.metric_key = NO_METRIC;
	for (size_t group = 0; results->has_units && group < results->tally->groups.count;
	     group++) {
		struct answer answer = answer_of(results, group);

		if (answer_survey(&answer, &results->plan))
			continue;
		if (results->has_other)
			results_refuse_other(results->plan.unlike[0], results->plan.unlike[1]);
		die("%s", results->plan.clash);
	}
}

struct answer results_answer(const struct results *results, size_t group)
{
	struct answer answer = answer_of(results, group);

	if (answer.plan)
		answer_settle(&answer);
	return answer;
}

static struct text unit_of_field(const struct results *results, const struct answer *answer,
                                 size_t group, size_t field)
{
	size_t key = answer->query->fields[field].unit_key;

	if (key != NO_KEY)
		return groups_key(&results->tally->groups, group, key);
	return unit_name(answer->plan ? answer_unit(answer, field) : NULL);
}

void results_write_unit(const struct results *results, const struct answer *answer, size_t group,
                        size_t aggregate, struct buffer *row)
{
	const struct aggregate *result = &answer->query->aggregates[aggregate];
	const struct measure *measure = &answer->query->measures[result->measure];

	sort_units_write(result->function, unit_of_field(results, answer, group, measure->field),
	                 unit_of_field(results, answer, group, measure->other_field), row);
}

/* The fields whose units end each row. */
struct unit_columns {
	size_t *fields, count;
};

/* Whether a result is in the field's unit, and none is that unit under its column's own name. */
static bool needs_unit_column(const struct query *query, const struct dictionary *names,
                              size_t field)
{
	size_t named = dictionary_find(names, buffer_text(&query->fields[field].unit_title));
	bool is_needed = false;

	if (named != DICTIONARY_ABSENT && named >= query->key_count &&
	    (named >= query->key_count + query->aggregate_count ||
	     aggregate_picks_unit(query, named - query->key_count)))
		return false;
	for (size_t i = 0; i < query->aggregate_count; i++)
		is_needed |= aggregate_has_unit_of(query, i, field);
	return is_needed;
}

static struct unit_columns write_header(const struct results *results)
{
	const struct query *query = results->tally->query;
	struct dictionary names = results_names(query);
	struct unit_columns units = {allocate(query->field_count, sizeof *units.fields)};

	for (size_t i = query->first_value; i < query->field_count; i++)
		if (unit_plan_is_mixed(&results->plan, i) && needs_unit_column(query, &names, i)) {
			add_name(&names, buffer_text(&query->fields[i].unit_title));
			units.fields[units.count++] = i;
		}
	ranking_begin(results->ranking, &names);
	for (size_t i = 0; units.count > 0 && i < results->ranking->order.count; i++)
		results->ranking->order.keys[i].unit_column =
			DICTIONARY_ABSENT; /* they have one scale now */
	if (sort_units_are_needed(&results->plan, results->ranking, results->has_units))
		sort_units_begin(query, results->ranking, query->aggregate_count);
	dictionary_free(&names);
	return units;
}

/* Some groups' rows, which one thread makes. */
struct chunk {
	_Alignas(128) const struct results *results;
	struct unit_columns units;
	size_t from, to;
	struct buffer rows;
	unsigned trouble;
	pthread_t thread;
	bool started;
};

static void *make_rows(void *argument)
{
	struct chunk *chunk = argument;
	const struct results *results = chunk->results;

	chunk->rows.size = 0;
	for (size_t group = chunk->from; group < chunk->to; group++) {
		struct answer answer = results_answer(results, group);

		groups_write_keys(&results->tally->groups, group, &chunk->rows);
		answer_write_all(&answer, &chunk->rows);
		for (size_t i = 0; i < chunk->units.count; i++)
			row_cell(&chunk->rows,
			         unit_name(answer_unit(&answer, chunk->units.fields[i])));
		for (size_t i = 0; i < results->ranking->hidden; i++)
			results_write_unit(results, &answer, group, i, &chunk->rows);
		row_end(&chunk->rows);
		chunk->trouble |= answer.trouble;
		if (answer.query->has_quantiles &&
		    !results->is_trial) /* the next group's values can then take their place */
			state_clear(answer.query, answer.state);
	}
	return NULL;
}

static unsigned write_rows(const struct results *results, struct unit_columns units)
{
	enum { MOST_THREADS = 8, LEAST_CHUNK = 256, LARGEST_CHUNK = 16384 };
	struct chunk chunks[MOST_THREADS] = {0};
	const size_t count = results->tally->groups.count;
	const size_t threads = MIN(threads_allowed(), MOST_THREADS);
	const size_t size = MIN(count / threads + LEAST_CHUNK, LARGEST_CHUNK);
	unsigned trouble = 0;

	for (size_t next = 0; next < count;) {
		size_t used = 0;

		for (; used < threads && next < count; used++) {
			struct chunk *chunk = &chunks[used];

			chunk->results = results;
			chunk->units = units;
			chunk->from = next;
			chunk->to = next = MIN(next + size, count);
			chunk->started = used > 0 && thread_start(&chunk->thread, make_rows, chunk);
		}
		for (struct chunk *chunk = chunks; chunk < chunks + used; chunk++) {
			if (chunk->started)
				pthread_join(chunk->thread, NULL);
			else
				make_rows(chunk);
			ranking_add(results->ranking, buffer_text(&chunk->rows));
			trouble |= chunk->trouble;
		}
	}
	for (size_t i = 0; i < threads; i++)
		buffer_free(&chunks[i].rows);
	return trouble;
}

void results_write(struct results *results)
{
	struct tally *tally = results->tally;

	if (tally->groups.width == 0) /* the one group is there even with no rows */
		tally_state(tally, groups_find(&tally->groups));
	results_survey(results);
	struct unit_columns units = write_header(results);
	unsigned trouble = write_rows(results, units);

	answer_warn(results->is_trial ? 0 : trouble);
	free(units.fields);
}
