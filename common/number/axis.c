#include "common/number/axis.h"

#include "common/base/memory.h"
#include "common/number/axis_reading.h"
#include "common/number/sort_key.h"

struct reading reading_start(size_t count, enum axis_scale scale)
{
	return (struct reading){.ends = allocate(count + 1, sizeof(size_t)),
	                        .values = allocate(count, sizeof(struct number)),
	                        .scale = scale};
}

void reading_free(struct reading *reading)
{
	buffer_free(&reading->keys);
	free(reading->ends);
	free(reading->values);
	free(reading->sorted);
	free(reading->ranks);
	*reading = (struct reading){0};
}

void reading_end_key(struct reading *reading, bool has_key)
{
	if (!has_key)
		sort_key_add_last(&reading->keys);
	reading->ends[++reading->count] = reading->keys.size;
}

int reading_compare(const struct reading *reading, uint32_t a, uint32_t b)
{
	const char *keys = reading->keys.data;

	return text_compare(text_between(keys + reading->ends[a], keys + reading->ends[a + 1]),
	                    text_between(keys + reading->ends[b], keys + reading->ends[b + 1]));
}

static int by_key(const void *left, const void *right, void *reading)
{
	uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
	int order = reading_compare(reading, a, b);

	return order ? order : (a > b) - (a < b);
}

void reading_rank(struct reading *reading)
{
	uint32_t *sorted = reading->sorted = allocate(reading->count, sizeof *sorted);

	reading->ranks = allocate(reading->count, sizeof *reading->ranks);
	for (uint32_t i = 0; i < reading->count; i++)
		sorted[i] = i;
	uint32_t ordered = 1;
	while (ordered < reading->count && reading_compare(reading, ordered - 1, ordered) <= 0)
		ordered++;
	if (ordered < reading->count)
		qsort_r(sorted, reading->count, sizeof *sorted, by_key, reading);
	for (size_t i = 1; i < reading->count; i++)
		reading->ranks[sorted[i]] =
			reading->ranks[sorted[i - 1]] +
			(reading_compare(reading, sorted[i - 1], sorted[i]) != 0);
}

void reading_adopt(struct axis *axis, struct reading *reading)
{
	axis->ranks = reading->ranks;
	axis->sorted = reading->sorted;
	axis->rank_count = reading->count ? axis->ranks[axis->sorted[reading->count - 1]] + 1 : 0;
	axis->missing_count = reading->missing_count;
	axis->scale = reading->scale;
	axis->values = reading->values;
	axis->unit = reading->unit;
	reading->ranks = reading->sorted = NULL;
	reading->values = NULL;
	reading_free(reading);
}

static struct reading read_in_order(const struct dictionary *cells, struct order *order)
{
	struct reading reading = reading_start(cells->count, AXIS_OF_NAMES);
	unsigned kinds = 0;

	order->is_stale = false;
	for (size_t i = 0; i < cells->count; i++) {
		struct order_value value = order_read(order, dictionary_key(cells, i));

		kinds |= value.kind == VALUE_IS_MISSING ? 0 : 1U << value.kind;
		reading.values[i] = value.number;
		reading.missing_count += value.kind == VALUE_IS_MISSING;
		reading_end_key(&reading,
		                order_add_key(order, dictionary_key(cells, i), &reading.keys));
	}
	if (order->is_stale) {
		reading_free(&reading);
		return read_in_order(cells, order);
	}
	if (kinds == 1U << VALUE_IS_DATE && !order_has_doubtful_dates(order))
		reading.scale = AXIS_OF_DATES;
	else if ((kinds & ~(1U << VALUE_IS_NUMBER)) == 0)
		reading.scale = AXIS_OF_NUMBERS;
	reading.unit = reading.scale == AXIS_OF_NUMBERS && order->unit ? order->unit->base : NULL;
	reading_rank(&reading);
	return reading;
}

/* 20260301 is in its right place as a number, but an axis should show it as a day. */
static void find_packed_days(struct axis *axis)
{
	struct number *days = allocate(axis->cells.count, sizeof *days);
	bool all = axis->cells.count > axis->missing_count;

	for (size_t i = 0; i < axis->cells.count && all; i++)
		all = !number_present(axis->values[i]) ||
		      date_read(dictionary_key(&axis->cells, i), DATE_PLAIN, &days[i]);
	free(all ? axis->values : days);
	axis->values = all ? days : axis->values;
	axis->scale = all ? AXIS_OF_DATES : axis->scale;
}

bool axis_order(struct axis *axis, struct text column)
{
	struct reading reading = read_in_order(&axis->cells, &axis->order);
	const char *fault = order_fault(&axis->order, column);

	reading_adopt(axis, &reading);
	if (axis->order.rule == ORDER_JUDGED && axis->scale == AXIS_OF_NUMBERS)
		find_packed_days(axis);
	axis->fault = fault ? text_copy(text_of(fault)) : NULL;
	return !fault;
}

uint32_t *axis_sort_keys(const struct dictionary *keys)
{
	struct order order = {0};
	struct reading reading = read_in_order(keys, &order);
	uint32_t *sorted = reading.sorted;

	reading.sorted = NULL;
	reading_free(&reading);
	order_free(&order);
	return sorted;
}

void axis_free(struct axis *axis)
{
	dictionary_free(&axis->cells);
	order_free(&axis->order);
	free(axis->ranks);
	free(axis->sorted);
	free(axis->values);
	free(axis->fault);
	*axis = (struct axis){0};
}
