#include "filters/reshape/tsvagg/other.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/base/threads.h"
#include "filters/reshape/tsvagg/picks.h"

void other_prepare(const struct query *query, bool reads_states)
{
	for (size_t i = 0; i < query->aggregate_count; i++) {
		const struct aggregate *aggregate = &query->aggregates[i];

		if (query->measures[aggregate->measure].slice.given)
			die_usage("--other cannot go with a slice, which counts each group's own "
			          "rows");
		if (!aggregate->function->cell)
			continue;
		if (reads_states)
			die_usage("--other cannot find %s from states, which do not say how the "
			          "rows of their groups alternated",
			          aggregate->label);
		picks_start_timing();
		threads_asked = 1;
	}
}

static struct buffer trial_rows;

static void keep_trial_rows(struct text rows)
{
	buffer_add(&trial_rows, rows);
}

/* The first `count` cells of a row that has more, with their tabs. */
static struct text leading_cells(struct text row, size_t count)
{
	struct text rest = row;

	while (count-- > 0)
		text_cut(&rest, '\t');
	return text_between(row.data, rest.data);
}

/* The keys of the rows that the ranking keeps, in its order. */
static struct dictionary try_ranking(struct results *results,
                                     void (*write)(struct results *results))
{
	struct output *output = results->ranking->output,
		      trial = output_create("/dev/null", "/dev/null");
	struct dictionary kept = {0};
	struct buffer row = {0};

	trial.inspect = keep_trial_rows;
	results->ranking->output = &trial;
	results->is_trial = true;
	write(results);
	results->is_trial = false;
	ranking_end(results->ranking);
	output_close(&trial);
	ranking_init(results->ranking, output, &(struct strings){0}, -1);

	struct text rows = buffer_text(&trial_rows);
	for (text_cut(&rows, '\n'); rows.size > 0; row.size = 0) {
		row_cell(&row, text_cut(&rows, '\n'));
		dictionary_add(&kept,
		               leading_cells(buffer_text(&row), results->tally->query->key_count));
	}
	buffer_free(&trial_rows);
	buffer_free(&row);
	return kept;
}

/* For each row of the result, the last being the rest, a list of its groups: one for each of a
 * pivot's cells. */
struct lists {
	size_t *firsts, *nexts; /* a group plus one, or 0 at the end */
};

static struct lists list_groups(const struct tally *tally, const struct dictionary *kept)
{
	struct lists lists = {allocate(kept->count + 1, sizeof *lists.firsts),
	                      allocate(tally->groups.count, sizeof *lists.nexts)};
	struct buffer keys = {0};

	for (size_t group = tally->groups.count; group-- > 0; keys.size = 0) {
		groups_write_keys(&tally->groups, group, &keys);
		size_t row = dictionary_find(
			kept, leading_cells(buffer_text(&keys), tally->query->key_count));

		row = row == DICTIONARY_ABSENT ? kept->count : row;
		lists.nexts[group] = lists.firsts[row];
		lists.firsts[row] = group + 1;
	}
	buffer_free(&keys);
	return lists;
}

/* The row of the groups that are left out. */
struct rest {
	char *name;
	struct rest_key {
		bool is_unit; /* of values that are computed on; it then names their unit */
		struct unit_mix mix;
	} * keys;
};

static const struct unit *unit_in_key(const struct tally *tally, size_t group, size_t key)
{
	return unit_of(groups_key(&tally->groups, group, key));
}

static size_t unit_key_of(const struct query *query, size_t field)
{
	return query->fields[field].numeric ? query->fields[field].unit_key : NO_KEY;
}

static void meet_units(struct rest *rest, const struct tally *tally, size_t group)
{
	for (size_t i = 0; i < tally->query->key_count; i++)
		if (rest->keys[i].is_unit &&
		    !unit_mix_add(&rest->keys[i].mix, unit_in_key(tally, group, i)))
			results_refuse_other(rest->keys[i].mix.unit, unit_in_key(tally, group, i));
}

/* The unit from which a group's field must go to the base, or NULL. */
static const struct unit *unit_to_leave(const struct rest *rest, const struct tally *tally,
                                        size_t group, size_t field)
{
	size_t key = unit_key_of(tally->query, field);

	return key != NO_KEY && rest->keys[key].mix.is_mixed ? unit_in_key(tally, group, key)
	                                                     : NULL;
}

static void convert_group(const struct rest *rest, struct tally *tally, size_t group)
{
	for (size_t i = 0; i < tally->query->measure_count; i++) {
		const struct measure *measure = &tally->query->measures[i];
		const struct unit *unit = unit_to_leave(rest, tally, group, measure->field);
		const struct unit *other = unit_to_leave(rest, tally, group, measure->other_field);

		if (unit || other)
			measure_convert(measure, tally_state(tally, group), unit, other);
	}
}

static struct text key_of_rest(const struct rest *rest, size_t key)
{
	return rest->keys[key].is_unit ? unit_name(rest->keys[key].mix.unit) : text_of(rest->name);
}

static void find_unit_keys(struct rest *rest, const struct query *query)
{
	size_t named = 0;

	for (size_t i = query->first_value; i < query->field_count; i++)
		if (unit_key_of(query, i) != NO_KEY)
			rest->keys[unit_key_of(query, i)].is_unit = true;
	while (named < query->key_count && rest->keys[named].is_unit)
		named++;
	if (named == query->key_count)
		die_usage("--other needs a column in -g besides the unit, to name its row");
}

/* It is `other`, in as many brackets as tell it from every group that is kept. */
static void choose_name(struct rest *rest, const struct dictionary *kept, size_t key_count)
{
	struct buffer keys = {0};

	for (rest->name = text_copy(text_of("other"));; keys.size = 0) {
		for (size_t i = 0; i < key_count; i++)
			row_cell(&keys, key_of_rest(rest, i));
		if (dictionary_find(kept, buffer_text(&keys)) == DICTIONARY_ABSENT)
			break;
		char *longer = string_format("(%s)", rest->name);
		free(rest->name);
		rest->name = longer;
	}
	buffer_free(&keys);
}

/* With no `rest`, the group keeps its keys. */
static void move_group(struct tally *to, struct tally *from, size_t group, const struct rest *rest)
{
	for (size_t i = 0; i < from->groups.width; i++)
		groups_set_key(&to->groups, i,
		               rest && i < from->query->key_count
		                       ? key_of_rest(rest, i)
		                       : groups_key(&from->groups, group, i));
	if (rest)
		convert_group(rest, from, group);
	state_merge(from->query, tally_state(to, groups_find(&to->groups)),
	            tally_state(from, group));
}

void other_gather(struct results *results, void (*write)(struct results *results))
{
	struct tally *tally = results->tally, gathered;
	const struct query *query = tally->query;
	struct dictionary kept = try_ranking(results, write);
	struct lists lists = list_groups(tally, &kept);
	struct rest rest = {.keys = allocate(query->key_count, sizeof *rest.keys)};

	find_unit_keys(&rest, query);
	for (size_t at = lists.firsts[kept.count]; at != 0; at = lists.nexts[at - 1])
		meet_units(&rest, tally, at - 1);
	choose_name(&rest, &kept, query->key_count);
	tally_init(&gathered, query);
	if (query->pivots) /* so that its columns keep their order */
		free(dictionary_add_all(&gathered.groups.columns[query->key_count],
		                        &tally->groups.columns[query->key_count]));
	for (size_t row = 0; row <= kept.count; row++)
		for (size_t at = lists.firsts[row]; at != 0; at = lists.nexts[at - 1])
			move_group(&gathered, tally, at - 1, row == kept.count ? &rest : NULL);
	tally_free(tally);
	*tally = gathered;
	results->has_other = true;
	unit_plan_start_again(&results->plan);

	dictionary_free(&kept);
	free(lists.firsts);
	free(lists.nexts);
	free(rest.name);
	free(rest.keys);
}
