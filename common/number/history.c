/* The order of a history's nights; axis.h has the contract. */
#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/axis_reading.h"
#include "common/number/parse.h"
#include "common/number/sort_key.h"

/* The readings that a history may have: a date in each layout, and then these. */
enum { AS_NUMBERS = DATE_LAYOUTS, AS_VERSIONS, READINGS };

static bool is_missing(struct text cell)
{
	struct number number;

	return parse_number(cell, '.', &number) && !number_present(number);
}

/* The size of a word that starts every night and is followed by a digit, as in run-7 and v1.2. */
static size_t find_prefix(const struct dictionary *cells)
{
	struct text prefix = text_of("");
	size_t count = 0;

	for (size_t i = 0; i < cells->count; i++) {
		struct text cell = dictionary_key(cells, i), word = {cell.data, 0};
		struct number number;

		if (is_missing(cell))
			continue;
		while (word.size < cell.size && !is_digit(cell.data[word.size]))
			word.size++;
		if (word.size == cell.size || (count++ > 0 && !text_equal(word, prefix)) ||
		    parse_number(cell, '.', &number) || date_read(cell, DATE_PLAIN, &number))
			return 0;
		prefix = word;
	}
	return prefix.size;
}

/* Jan 02 or 01/02 lies within half a year of the night before it, so New Year needs no year. */
static bool add_day_of_year(struct reading *reading, struct text night, enum date_layout layout)
{
	const int64_t year = INT64_C(366) * 24 * 60 * 60;
	char *dated = string_format("%.*s/2000", (int)night.size, night.data);
	struct number *seconds = &reading->values[reading->count];
	bool is_day = date_read(text_of(dated), layout, seconds);

	free(dated);
	if (!is_day)
		return false;
	if (reading->count > 0 && number_present(seconds[-1])) {
		int64_t gap = (int64_t)(seconds[-1].digits - seconds->digits);

		seconds->digits += (gap + (gap < 0 ? -year : year) / 2) / year * year;
	}
	reading->scale = AXIS_OF_NAMES;
	sort_key_add_number(&reading->keys, *seconds);
	return true;
}

/* A label may follow, as in 2026-03-01_4f2a9c1. Those of one day stay as they came. */
static bool add_date(struct reading *reading, struct text night, enum date_layout layout)
{
	struct number *seconds = &reading->values[reading->count];
	struct text whole = night;

	if (!date_take(&night, layout, seconds))
		return whole.size <= strlen("September 30") &&
		       add_day_of_year(reading, whole, layout);
	if (night.size > 0 && !strchr(" _-+.", *night.data))
		return false;
	sort_key_add_number(&reading->keys, *seconds);
	if (night.size > 0)
		sort_key_add_number(&reading->keys, number_integer(reading->count));
	return true;
}

static bool add_number(struct reading *reading, struct text night, struct order *order)
{
	struct number *number = &reading->values[reading->count];

	if (!parse_number(night, '.', number) && !parse_number(night, ',', number)) {
		struct order_value value = order_read(order, night);

		if (value.kind != VALUE_IS_NUMBER || order->is_stale)
			return false;
		*number = value.number;
		reading->unit = value.unit ? value.unit->base : reading->unit;
	}
	sort_key_add_number(&reading->keys, *number);
	return true;
}

static bool add_version(struct reading *reading, struct text night)
{
	struct text rest = night;

	if (text_digits(&rest).size == 0 || (rest.size > 0 && !text_starts(rest, ".")))
		return false;
	sort_key_add_name(&reading->keys, night, VERSIONS_ALL);
	return true;
}

static struct reading read_nights(const struct dictionary *cells, size_t prefix, int way)
{
	enum axis_scale scale = way < AS_NUMBERS ? AXIS_OF_DATES : AXIS_OF_NUMBERS;
	struct reading reading =
		reading_start(cells->count, way == AS_VERSIONS ? AXIS_OF_NAMES : scale);
	struct order order = {0};

	for (size_t i = 0; i < cells->count; i++) {
		struct text night = dictionary_key(cells, i);
		bool is_absent = is_missing(night), is_read = false;

		if (!is_absent) {
			night = text_after(night, prefix);
			is_read = way < AS_NUMBERS
			                  ? add_date(&reading, night, (enum date_layout)way)
			          : way == AS_NUMBERS ? add_number(&reading, night, &order)
			                              : add_version(&reading, night);
		}
		reading.missing_count += is_absent;
		if (!is_absent && !is_read && reading.unread_count++ == 0)
			reading.unread_cell = i;
		reading.values[i] = is_read ? reading.values[i] : (struct number){0};
		reading_end_key(&reading, is_read);
	}
	order_free(&order);
	return reading;
}

enum { RISES = 1, FALLS = 2 };

/* Which ways the cells that it has read go, as they came. */
static unsigned find_slopes(const struct reading *reading)
{
	struct buffer last = {0};
	unsigned slopes = 0;

	sort_key_add_last(&last);
	for (uint32_t i = 0, before = UINT32_MAX; i < reading->count; i++) {
		if (reading->keys.data[reading->ends[i]] == *last.data)
			continue;
		int order = before == UINT32_MAX ? 0 : reading_compare(reading, before, i);
		slopes |= order < 0 ? RISES : order > 0 ? FALLS : 0;
		before = i;
	}
	buffer_free(&last);
	return slopes;
}

static bool has_padded_night(const struct dictionary *cells, size_t prefix)
{
	for (size_t i = 0; i < cells->count; i++)
		if (dictionary_key(cells, i).size > prefix &&
		    dictionary_key(cells, i).data[prefix] == '0')
			return true;
	return false;
}

/* A bit for each reading that fits all the nights, and that the rows do not speak against. */
static unsigned find_winners(const struct reading *readings, bool is_padded)
{
	const unsigned dates = (1U << AS_NUMBERS) - 1;
	unsigned fitting = 0, agreeing = 0;

	for (int way = 0; way < READINGS; way++) {
		fitting |= (unsigned)(readings[way].unread_count == 0) << way;
		agreeing |= (unsigned)(find_slopes(&readings[way]) != (RISES | FALLS)) << way;
	}
	/* Dates are not also versions, and no count is written 01032026. */
	if (fitting & dates)
		fitting &= dates | (is_padded ? 0 : 1U << AS_NUMBERS);
	return fitting & agreeing ? fitting & agreeing : fitting;
}

static bool have_equal_values(const struct reading *a, const struct reading *b)
{
	for (size_t i = 0; i < a->count; i++)
		if (number_present(a->values[i]) && number_compare(a->values[i], b->values[i]) != 0)
			return false;
	return true;
}

static void choose_reading(struct axis *axis, struct text column, struct reading *readings,
                           unsigned winners)
{
	struct reading *first = &readings[__builtin_ctz(winners)];

	reading_rank(first);
	for (unsigned others = winners & (winners - 1); others && !axis->fault;
	     others &= others - 1) {
		struct reading *other = &readings[__builtin_ctz(others)];

		reading_rank(other);
		for (size_t i = 0; i < first->count && !axis->fault; i++)
			if (first->ranks[i] != other->ranks[i])
				axis->fault = string_format(
					"the nights of column %s, such as %s, can be put in more "
					"than one order; add " ORDER_SUFFIXES " to its name",
					quote(column).string,
					quote(dictionary_key(&axis->cells, i)).string);
		if (other->scale == first->scale && !have_equal_values(first, other))
			first->scale = AXIS_OF_NAMES;
	}
	axis->reading = __builtin_ctz(winners);
	reading_adopt(axis, first);
}

/* A few odd cells leave the nights as they came, unless the rest show that to be wrong. */
static void keep_as_given(struct axis *axis, struct text column, const struct reading *readings)
{
	const struct reading *doubted = NULL;
	bool is_confirmed = false;

	for (const struct reading *it = readings; it < readings + READINGS; it++)
		if (2 * it->unread_count < it->count - it->missing_count) {
			is_confirmed |= !(find_slopes(it) & FALLS);
			doubted = it;
		}
	axis->order.rule = ORDER_GIVEN;
	axis_order(axis, column);
	axis->is_given = true;
	if (doubted && !is_confirmed)
		axis->fault = string_format(
			"the nights of column %s are not oldest first, and %s has no place among "
			"the others; leave it out, or add :given to the column's name",
			quote(column).string,
			quote(dictionary_key(&axis->cells, doubted->unread_cell)).string);
}

/* Counts of which one is too short for a date have just one reading, and a long history is so. */
static bool are_counts(const struct dictionary *cells)
{
	enum { SHORTEST_DATE = 6 };
	bool has_short = false;

	for (size_t i = 0; i < cells->count; i++) {
		struct text rest = dictionary_key(cells, i), digits = text_digits(&rest);

		if (digits.size == 0 || digits.size > NUMBER_DIGITS || rest.size > 0)
			return false;
		has_short |= digits.size < SHORTEST_DATE;
	}
	return has_short;
}

static void order_counts(struct axis *axis)
{
	struct reading reading = reading_start(axis->cells.count, AXIS_OF_NUMBERS);

	for (size_t i = 0; i < axis->cells.count; i++) {
		struct text night = dictionary_key(&axis->cells, i);

		if (!parse_plain(night, &reading.values[i]))
			parse_number(night, '.', &reading.values[i]);
		sort_key_add_number(&reading.keys, reading.values[i]);
		reading_end_key(&reading, true);
	}
	reading_rank(&reading);
	axis->reading = AS_NUMBERS;
	reading_adopt(axis, &reading);
}

bool axis_order_history(struct axis *axis, struct text column)
{
	struct reading readings[READINGS];
	size_t prefix = axis->prefix = find_prefix(&axis->cells);

	axis->is_given = axis->order.rule == ORDER_GIVEN;
	if (axis->order.rule != ORDER_JUDGED || axis->cells.count == 0)
		return axis_order(axis, column);
	if (are_counts(&axis->cells)) {
		order_counts(axis);
		return true;
	}
	for (int way = 0; way < READINGS; way++)
		readings[way] = read_nights(&axis->cells, prefix, way);
	unsigned winners = find_winners(readings, has_padded_night(&axis->cells, prefix));
	if (winners)
		choose_reading(axis, column, readings, winners);
	else
		keep_as_given(axis, column, readings);
	for (int way = 0; way < READINGS; way++)
		reading_free(&readings[way]);
	return !axis->fault;
}

bool axis_compare_night(const struct axis *axis, struct text night, size_t cell, int *order)
{
	struct text known = dictionary_key(&axis->cells, cell);
	struct axis pair = {.order = {axis->order.rule, axis->order.date_format}};
	bool has_place = !axis->is_given && !is_missing(night);

	dictionary_add(&pair.cells, night);
	uint32_t other = (uint32_t)dictionary_add(&pair.cells, known);
	if (has_place && pair.order.rule != ORDER_JUDGED) {
		pair.order.refuted = axis->order.refuted;
		has_place = axis_order(&pair, night);
		*order = (int)pair.ranks[0] - (int)pair.ranks[other];
	} else if (has_place && night.size >= axis->prefix && known.size >= axis->prefix) {
		struct reading reading = read_nights(&pair.cells, axis->prefix, axis->reading);

		has_place = reading.unread_count == 0 &&
		            memcmp(night.data, known.data, axis->prefix) == 0;
		*order = reading_compare(&reading, 0, other);
		reading_free(&reading);
	} else {
		has_place = false;
	}
	axis_free(&pair);
	return has_place;
}
