#include "filters/tsvdiff/comparison.h"

#include "common/base/memory.h"
#include "common/base/report.h"

static const char *const result_names[] = {"base", "new",        "difference", "ratio", "low",
                                           "high", "base_count", "new_count",  "status"};

static const char *const status_names[STATUS_COUNT] = {
	[STATUS_PLAIN] = "",
	[STATUS_NOISE] = "noise",
	[STATUS_ABOVE] = "above",
	[STATUS_BELOW] = "below",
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

static enum status judge(const struct comparison *comparison, const struct change *change,
                         struct interval interval)
{
	bool rose = change->difference.digits > 0;
	struct number limit = rose ? comparison->above : comparison->below;

	if (change->difference.digits == 0)
		return STATUS_PLAIN;
	if (number_present(interval.low) && interval.low.digits <= 0 && interval.high.digits >= 0)
		return STATUS_NOISE;
	if (number_present(limit) && change_exceeds(change, limit))
		return rose ? STATUS_ABOVE : STATUS_BELOW;
	return STATUS_PLAIN;
}

static struct result compare(const struct comparison *comparison, const struct pair *pair)
{
	struct result result = {side_mean(&pair->base), side_mean(&pair->new)};

	if (!number_present(result.base)) {
		result.status = number_present(result.new) ? STATUS_ONLY_NEW : STATUS_NO_VALUE;
	} else if (!number_present(result.new)) {
		result.status = STATUS_ONLY_BASE;
	} else {
		struct change change = change_between(&pair->base, &pair->new);

		result.difference = number_divide(change.difference, change.weight);
		result.ratio = number_divide(change.new, change.base);
		result.interval = welch_interval(&pair->base, &pair->new, result.difference);
		result.status = judge(comparison, &change, result.interval);
	}
	return result;
}

static void write_header(const struct dictionary *key_names, struct buffer *row)
{
	for (size_t i = 0; i < key_names->count; i++)
		row_cell(row, dictionary_key(key_names, i));
	for (size_t i = 0; i < COUNT_OF(result_names); i++) {
		if (dictionary_find(key_names, text_of(result_names[i])) != DICTIONARY_ABSENT)
			die("the key '%s' has the name of a result; copy it to another with "
			    "tsvcalc",
			    result_names[i]);
		row_string(row, result_names[i]);
	}
	row_end(row);
}

static void write_result(const struct result *result, const struct pair *pair, struct buffer *row)
{
	row_number(row, result->base);
	row_number(row, result->new);
	row_number(row, result->difference);
	row_number(row, result->ratio);
	row_number(row, result->interval.low);
	row_number(row, result->interval.high);
	row_unsigned(row, pair->median_of > 0 ? pair->median_of : pair->base.count);
	row_unsigned(row, pair->new.count);
	row_string(row, status_names[result->status]);
}

void comparison_write(struct comparison *comparison, const struct repeats *repeats,
                      struct output *output)
{
	struct rank *ranks = rank_keys(comparison->pairs, repeats->keys.count);

	write_header(&repeats->header, &output->buffer);
	for (size_t i = 0; i < repeats->keys.count; i++) {
		size_t key = ranks[i].key;
		struct result result = compare(comparison, &comparison->pairs[key]);

		buffer_add(&output->buffer, dictionary_key(&repeats->keys, key));
		write_result(&result, &comparison->pairs[key], &output->buffer);
		output_end_row(output);
		if (comparison->counts[result.status]++ == 0)
			comparison->first_keys[result.status] = key;
		comparison->rounded |=
			result.base.rounded || result.new.rounded || result.difference.rounded;
	}
	free(ranks);
}
