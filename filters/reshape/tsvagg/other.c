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
			          "rows of "
			          "their groups alternated",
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

/* It is `other`, in as many brackets as tell it from every group that is kept. */
static char *choose_name(const struct dictionary *kept, size_t key_count)
{
	char *name = text_copy(text_of("other"));
	struct buffer keys = {0};

	for (;; keys.size = 0) {
		for (size_t i = 0; i < key_count; i++)
			row_string(&keys, name);
		if (dictionary_find(kept, buffer_text(&keys)) == DICTIONARY_ABSENT)
			break;
		char *longer = string_format("(%s)", name);
		free(name);
		name = longer;
	}
	buffer_free(&keys);
	return name;
}

/* With no `name`, the group keeps its keys. */
static void move_group(struct tally *to, struct tally *from, size_t group, const char *name)
{
	for (size_t i = 0; i < from->groups.width; i++)
		groups_set_key(&to->groups, i,
		               name && i < from->query->key_count
		                       ? text_of(name)
		                       : groups_key(&from->groups, group, i));
	state_merge(from->query, tally_state(to, groups_find(&to->groups)),
	            tally_state(from, group));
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

void other_gather(struct results *results, void (*write)(struct results *results))
{
	struct tally *tally = results->tally, gathered;
	const struct query *query = tally->query;
	struct dictionary kept = try_ranking(results, write);
	struct lists lists = list_groups(tally, &kept);
	char *name = choose_name(&kept, query->key_count);

	tally_init(&gathered, query);
	if (query->pivots) /* so that its columns keep their order */
		free(dictionary_add_all(&gathered.groups.columns[query->key_count],
		                        &tally->groups.columns[query->key_count]));
	for (size_t row = 0; row <= kept.count; row++)
		for (size_t at = lists.firsts[row]; at != 0; at = lists.nexts[at - 1])
			move_group(&gathered, tally, at - 1, row == kept.count ? name : NULL);
	tally_free(tally);
	*tally = gathered;
	unit_plan_start_again(&results->plan);

	dictionary_free(&kept);
	free(lists.firsts);
	free(lists.nexts);
	free(name);
}
