#include "filters/compare/tsvdiff/comparison.h"

#include "common/base/memory.h"
#include "common/base/report.h"

static const char *const result_names[] = {"base", "new",        "difference", "ratio", "low",
                                           "high", "base_count", "new_count",  "status"};

static const char *const status_names[STATUS_COUNT] = {
	[STATUS_PLAIN] = "",
	[STATUS_NOISE] = "noise",
	[STATUS_UNSURE] = "noise",
	[STATUS_ABOVE] = "above",
	[STATUS_BELOW] = "below",
	[STATUS_WORSE_ABOVE] = "above",
	[STATUS_WORSE_BELOW] = "below",
	[STATUS_ONLY_BASE] = "only-base",
	[STATUS_ONLY_NEW] = "only-new",
	[STATUS_NO_VALUE] = "no-value",
};

struct rank {
	struct number size; /* -1 where there is no change to measure */
	size_t key;
};

struct result {
	struct number base, new, difference, ratio;
	struct interval interval;
	enum status status;
};

static int largest_first(const void *left, const void *right)
{
	const struct rank *a = left, *b = right;
	int order = number_compare(b->size, a->size);

	return order ? order : (a->key > b->key) - (a->key < b->key);
}

static bool has_mean(const struct side *side)
{
	return side->count > 0 && number_present(sum_total(&side->sum));
}

static struct rank *rank_keys(const struct pair *pairs, size_t count)
{
	struct rank *ranks = allocate(count, sizeof *ranks);

	for (size_t i = 0; i < count; i++) {
		ranks[i] = (struct rank){number_integer(-1), i};
		if (has_mean(&pairs[i].base) && has_mean(&pairs[i].new)) {
			struct change change = change_between(&pairs[i].base, &pairs[i].new);

			ranks[i].size = change_size(&change);
		}
	}
	qsort(ranks, count, sizeof *ranks, largest_first);
	return ranks;
}

static enum status judge(const struct comparison *comparison, size_t key,
                         const struct change *change, struct interval interval,
                         struct number margin)
{
	const struct pair *pair = &comparison->pairs[key];
	bool is_rise = change->difference.digits > 0;
	const struct limit *limit =
		gate_limit(&comparison->gate, &comparison->set->series[key], is_rise);
	bool is_past = limit && change_exceeds(change, limit, number_integer(0));
	bool may_be_noise = number_present(interval.low) && interval.low.digits <= 0 &&
	                    interval.high.digits >= 0;

	if (change->difference.digits == 0)
		return STATUS_PLAIN;
	if (!is_past)
		return may_be_noise ? STATUS_NOISE : STATUS_PLAIN;
	if (number_present(margin)
	            ? !change_exceeds(change, limit, margin)
	            : may_be_noise && !sides_are_apart(&pair->base, &pair->new, is_rise, limit))
		return STATUS_UNSURE;
	if (limit == &comparison->gate.worse)
		return is_rise ? STATUS_WORSE_ABOVE : STATUS_WORSE_BELOW;
	return is_rise ? STATUS_ABOVE : STATUS_BELOW;
}

static struct result compare(const struct comparison *comparison, size_t key)
{
	const struct pair *pair = &comparison->pairs[key];
	struct number margin =
		comparison->baselines ? comparison->baselines[key].margin : (struct number){0};
	struct result result = {side_mean(&pair->base), side_mean(&pair->new)};

	if (!number_present(result.base)) {
		result.status = number_present(result.new) ? STATUS_ONLY_NEW : STATUS_NO_VALUE;
	} else if (!number_present(result.new)) {
		result.status = STATUS_ONLY_BASE;
	} else {
		struct change change = change_between(&pair->base, &pair->new);

		result.difference = number_divide(change.difference, change.weight);
		result.ratio = number_divide(change.new, change.base);
		if (number_present(margin))
			result.interval =
				(struct interval){number_subtract(result.difference, margin),
			                          number_add(result.difference, margin)};
		else
			result.interval =
				welch_interval(&pair->base, &pair->new, result.difference);
		result.status = judge(comparison, key, &change, result.interval, margin);
	}
	return result;
}

static void write_header(const struct series_set *set, struct ranking *ranking)
{
	struct dictionary names = {0};

	header_add_keys(&names, set);
	for (size_t i = 0; i < COUNT_OF(result_names); i++)
		if (!dictionary_add_new(&names, text_of(result_names[i])))
			die("the key '%s' has the name of a result; copy it to another with "
			    "tsvcalc",
			    result_names[i]);
	if (set->is_converted)
		header_add(&names, text_of("unit"));
	ranking_begin(ranking, &names);
	dictionary_free(&names);
}

static void add_result(const struct comparison *comparison, size_t key, const struct result *result,
                       struct buffer *row)
{
	const struct pair *pair = &comparison->pairs[key];

	buffer_set(row, dictionary_key(&comparison->set->keys, key));
	row_number(row, result->base);
	row_number(row, result->new);
	row_number(row, result->difference);
	row_number(row, result->ratio);
	row_number(row, result->interval.low);
	row_number(row, result->interval.high);
	row_unsigned(row, comparison->baselines ? comparison->baselines[key].nights
	                                        : side_runs(&pair->base));
	row_unsigned(row, side_runs(&pair->new));
	row_string(row, status_names[result->status]);
	if (comparison->set->is_converted)
		row_cell(row, unit_name(comparison->set->series[key].mix.unit));
	row_end(row);
}

void comparison_write(struct comparison *comparison, struct ranking *ranking)
{
	const struct series_set *set = comparison->set;
	struct rank *ranks = rank_keys(comparison->pairs, set->keys.count);
	struct buffer row = {0};

	write_header(set, ranking);
	for (size_t i = 0; i < set->keys.count; i++) {
		size_t key = ranks[i].key;

		if (!is_compared(set, key))
			continue;
		struct result result = compare(comparison, key);
		add_result(comparison, key, &result, &row);
		ranking_add(ranking, buffer_text(&row));
		tally_add(&comparison->tallies[result.status], key);
		comparison->has_lone_run |=
			number_present(result.difference) && !number_present(result.interval.low);
		comparison->rounded |=
			result.base.rounded || result.new.rounded || result.difference.rounded;
	}
	buffer_free(&row);
	free(ranks);
}
