#include "filters/logpyle/roster.h"

#include <inttypes.h>

#include "common/base/memory.h"
#include "common/base/report.h"

enum { MOST_LISTED = 60 }; /* bytes of missing ranks in a warning */

static size_t find_run(const struct roster *roster, const struct log_run *run)
{
	size_t id = dictionary_find(&roster->ids, buffer_text(&run->unique_id.text));

	return id == DICTIONARY_ABSENT ? id : roster->run_of_id[id];
}

static size_t add_run(struct roster *roster, const struct log_run *run, const char *input)
{
	if (run->unique_id.text.size > 0) {
		size_t id = dictionary_add(&roster->ids, buffer_text(&run->unique_id.text));

		roster->run_of_id = grow(roster->run_of_id, &roster->id_capacity, id + 1,
		                         sizeof *roster->run_of_id);
		roster->run_of_id[id] = roster->count;
	}
	roster->runs =
		grow(roster->runs, &roster->capacity, roster->count + 1, sizeof *roster->runs);
	roster->runs[roster->count].first_input = input;
	return roster->count++;
}

bool roster_recognize(const struct roster *roster, struct log *log)
{
	for (size_t i = 0; i < log->run_count; i++) {
		size_t index = find_run(roster, &log->runs[i]);

		if (index == DICTIONARY_ABSENT)
			return false;
		log->runs[i].number = index + 1;
	}
	return true;
}

static bool check_ranks(const struct roster *roster, const struct log_run *run, struct input *input)
{
	size_t index = find_run(roster, run);

	for (size_t i = 0; index != DICTIONARY_ABSENT && i < run->ranks.count; i++) {
		const struct roster_run *known = &roster->runs[index];
		size_t position = dictionary_find(&known->ranks, dictionary_key(&run->ranks, i));

		if (position != DICTIONARY_ABSENT)
			return input_fail(input,
			                  "rank %" PRId64
			                  " of run %zu is given twice; it is also in %s",
			                  log_rank(run, i), index + 1, known->inputs[position]);
	}
	return true;
}

static void enter_ranks(struct roster_run *known, const struct log_run *run, const char *input)
{
	if (known->rank_count < run->rank_count)
		known->rank_count = run->rank_count;
	for (size_t i = 0; i < run->ranks.count; i++) {
		size_t position = dictionary_add(&known->ranks, dictionary_key(&run->ranks, i));

		known->inputs =
			grow(known->inputs, &known->capacity, position + 1, sizeof *known->inputs);
		known->inputs[position] = input;
	}
}

bool roster_admit(struct roster *roster, struct log *log)
{
	for (size_t i = 0; i < log->run_count; i++)
		if (!check_ranks(roster, &log->runs[i], log->database.input))
			return false;
	const char *input = text_copy(text_of(log->database.input->name));
	strings_add(&roster->names, input);
	for (size_t i = 0; i < log->run_count; i++) {
		size_t index = find_run(roster, &log->runs[i]);

		if (index == DICTIONARY_ABSENT)
			index = add_run(roster, &log->runs[i], input);
		log->runs[i].number = index + 1;
		enter_ranks(&roster->runs[index], &log->runs[i], input);
	}
	return true;
}

static int compare_ranks(const void *a, const void *b)
{
	const int64_t *first = a, *second = b;

	return (*first > *second) - (*first < *second);
}

static void list_range(struct buffer *list, int64_t first, int64_t last)
{
	if (first > last || text_ends(buffer_text(list), "..."))
		return;
	buffer_add_string(list, list->size > 0 ? ", " : "");
	if (list->size > MOST_LISTED)
		buffer_add_string(list, "...");
	else if (first == last)
		buffer_printf(list, "%" PRId64, first);
	else
		buffer_printf(list, "%" PRId64 "-%" PRId64, first, last);
}

/* It walks the ranks that are here, since rank_count is the log's to say. */
static void warn_of_missing(const struct roster_run *run, size_t number)
{
	int64_t *ranks = allocate(run->ranks.count + 1, sizeof *ranks), next = 0;
	struct buffer missing = {0};
	size_t present = 0;

	for (size_t i = 0; i < run->ranks.count; i++)
		memcpy(&ranks[i], dictionary_key(&run->ranks, i).data, sizeof *ranks);
	qsort(ranks, run->ranks.count, sizeof *ranks, compare_ranks);
	for (; present < run->ranks.count && ranks[present] < run->rank_count; present++) {
		list_range(&missing, next, ranks[present] - 1);
		next = ranks[present] + 1;
	}
	list_range(&missing, next, run->rank_count - 1);
	if (missing.size > 0)
		warn("%s: run %zu has %zu of its %" PRId64 " ranks; missing: %s", run->first_input,
		     number, present, run->rank_count, buffer_string(&missing));
	buffer_free(&missing);
	free(ranks);
}

void roster_warn(const struct roster *roster)
{
	for (size_t i = 0; i < roster->count; i++)
		warn_of_missing(&roster->runs[i], i + 1);
}

void roster_free(struct roster *roster)
{
	for (size_t i = 0; i < roster->count; i++) {
		dictionary_free(&roster->runs[i].ranks);
		free(roster->runs[i].inputs);
	}
	for (size_t i = 0; i < roster->names.count; i++)
		free((void *)roster->names.items[i]);
	free(roster->names.items);
	free(roster->runs);
	free(roster->run_of_id);
	dictionary_free(&roster->ids);
	*roster = (struct roster){0};
}
