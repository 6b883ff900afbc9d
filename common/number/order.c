#include "common/number/order.h"

#include <ctype.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/parse.h"
#include "common/number/size_duration.h"
#include "common/number/sort_key.h"

/* Each holds for a column until one of its cells refutes it. */
enum assumption {
	/* The bits 1 << DATE_DAY_FIRST and so on say that its dates may have that layout. */
	ANY_LAYOUT = (1 << DATE_LAYOUTS) - 2,
	NOT_NAMES = 1 << 4,        /* 2d is a quantity and 2048-04 a date, unless beside 1a */
	NOT_VERSIONS = 1 << 5,     /* 1.10 is a number, unless beside 1.9.2 */
	DECIMAL_NAMES = 1 << 6,    /* py3.10 holds a decimal, unless beside py3.9 or py3.9.2 */
	NOT_MINUTES = 1 << 7,      /* 5m is five million, unless beside 90s */
	NOT_PACKED_DAYS = 1 << 8,  /* 15032026 is a number, unless beside 01042026 */
	ONLY_PACKED_DAYS = 1 << 9, /* and then a date, unless beside another number */
};

static bool assume(struct order *order, unsigned assumption)
{
	if (order->refuted & assumption)
		return false;
	order->assumed |= assumption;
	return true;
}

static void refute(struct order *order, unsigned assumptions)
{
	order->is_stale |= (order->assumed & assumptions) != 0;
	order->assumed &= ~assumptions;
	order->refuted |= assumptions;
}

bool order_take_suffix(struct order *order, struct text *name)
{
	static const char *const suffixes[] = {
		[ORDER_NUMBER] = ":number", [ORDER_SIZE] = ":size", [ORDER_VERSION] = ":version",
		[ORDER_DATE] = ":date",     [ORDER_TEXT] = ":text", [ORDER_GIVEN] = ":given"};
	const char *date = text_find(*name, ":date=");

	if (date) {
		order->date_format = text_between(date + strlen(":date="), text_end(*name));
		name->size -= order->date_format.size + 1;
	}
	for (enum order_rule rule = ORDER_NUMBER; rule <= ORDER_GIVEN; rule++)
		if (text_ends(*name, suffixes[rule])) {
			order->rule = rule;
			name->size -= strlen(suffixes[rule]);
			return true;
		}
	return false;
}

static bool starts_like_number(struct text cell)
{
	size_t at = 0;

	while (at < cell.size && at < 2 &&
	       (cell.data[at] == '+' || cell.data[at] == '-' || cell.data[at] == '.'))
		at++;
	return at < cell.size && is_digit(cell.data[at]);
}

/*
 * It spares most names the call, as inf, nan and NA are the only words that parse_number() takes.
 */
static bool read_number(struct text cell, struct number *number)
{
	static const bool starts[256] = {['+'] = true, ['-'] = true, ['.'] = true, ['i'] = true,
	                                 ['I'] = true, ['n'] = true, ['N'] = true};

	return (cell.size == 0 || is_digit(cell.data[0]) || starts[(uint8_t)cell.data[0]]) &&
	       (parse_plain(cell, number) || parse_number(cell, '.', number));
}

/* Such as 03/04/2026. Of the layouts that fit every date so far, the first is taken. */
static bool read_doubtful_date(struct order *order, struct text cell, struct number *seconds)
{
	struct number readings[DATE_LAYOUTS];
	unsigned fitting = 0;

	for (enum date_layout layout = DATE_DAY_FIRST; layout < DATE_LAYOUTS; layout++)
		fitting |= (unsigned)date_read(cell, layout, &readings[layout]) << layout;
	fitting &= ~order->refuted;
	if (!fitting)
		return false;
	refute(order, ANY_LAYOUT & ~fitting);
	if (fitting & (fitting - 1))
		dictionary_add(&order->doubtful_dates, cell);
	*seconds = readings[__builtin_ctz(fitting)];
	return assume(order, fitting & -fitting);
}

static bool read_date(struct order *order, struct text cell, struct number *seconds)
{
	/* Unless dates were asked for, 10.11.12 and 08-04-02 are names. */
	bool may_be_doubtful = order->rule == ORDER_DATE || cell.size != strlen("10.11.12") ||
	                       text_find_byte(cell, '/');

	return date_read(cell, DATE_PLAIN, seconds) || (may_be_doubtful && is_digit(cell.data[0]) &&
	                                                read_doubtful_date(order, cell, seconds));
}

static bool read_packed_day(struct order *order, struct text cell, struct number *seconds)
{
	bool is_day = cell.size == strlen("01042026") && !(order->refuted & ONLY_PACKED_DAYS) &&
	              !date_read(cell, DATE_PLAIN, seconds) &&
	              read_doubtful_date(order, cell, seconds);

	if (!is_day)
		refute(order, ONLY_PACKED_DAYS);
	else if (cell.data[0] == '0')
		refute(order, NOT_PACKED_DAYS);
	return is_day && !assume(order, NOT_PACKED_DAYS) && assume(order, ONLY_PACKED_DAYS);
}

static bool read_with_unit(struct order *order, struct text cell, struct order_value *value)
{
	size_t size = 1;

	while (size < cell.size && (is_digit(cell.data[size]) || cell.data[size] == '.'))
		size++;
	/* 1.5e-3s, but not 1EB */
	if (size + 1 < cell.size && tolower((unsigned char)cell.data[size]) == 'e' &&
	    starts_like_number(text_after(cell, size + 1)))
		for (size += 2; size < cell.size && is_digit(cell.data[size]);)
			size++;
	struct text name = text_trim(text_after(cell, size));
	if (!parse_number((struct text){cell.data, size}, '.', &value->number) ||
	    (dictionary_find(&order->units.names, name) == DICTIONARY_ABSENT &&
	     !unit_is_known(name)))
		return false;
	value->unit = unit_look_up(&order->units, name);
	value->number = unit_to_base(value->number, value->unit);
	return true;
}

/* 1.5s, 256kB, 9%, 4K, 1m30s or 1-02:03:04. */
static bool read_quantity(struct order *order, struct text cell, struct order_value *value)
{
	const char last = text_end(cell)[-1];

	if (!read_with_unit(order, cell, value)) {
		if (size_parse(cell, 1000, &value->number) && !strchr("epEP", last) &&
		    (last != 'm' || assume(order, NOT_MINUTES)))
			return true;
		if ((is_digit(last) && !text_find_byte(cell, ':')) ||
		    !duration_parse(cell, &value->number))
			return false;
		value->unit = unit_look_up(&order->units, text_of("s"));
	}
	if (text_is(value->unit->base->name, "s"))
		refute(order, NOT_MINUTES);
	order->unit = order->unit ? order->unit : value->unit;
	return unit_fits(order->unit, value->unit);
}

static void note_misfit(struct order *order, struct text cell)
{
	if (!order->misfit)
		order->misfit = text_copy(cell);
}

/* Text that starts like a number tells what the cells beside it are. */
static void learn_from_text(struct order *order, struct text cell)
{
	struct text rest = cell;
	struct number number;
	int parts = 0;

	while (text_digits(&rest).size > 0 && ++parts < 3 && text_take(&rest, "."))
		continue;
	refute(order, NOT_NAMES | (parts == 3 ? NOT_VERSIONS | DECIMAL_NAMES : 0));
	if (!order->has_text && (parse_number(cell, ',', &number) || parse_is_out_of_range(cell)))
		note_misfit(order, cell);
	else
		order->has_text = true;
}

static struct order_value judge(struct order *order, struct text cell)
{
	struct order_value value = {VALUE_IS_NUMBER};
	struct number seconds;

	if (read_number(cell, &value.number)) {
		if (!number_present(value.number))
			return (struct order_value){VALUE_IS_MISSING};
		if (read_packed_day(order, cell, &seconds))
			return (struct order_value){VALUE_IS_DATE, seconds};
		return assume(order, NOT_VERSIONS) ? value : (struct order_value){VALUE_IS_TEXT};
	}
	if (!(order->refuted & NOT_NAMES)) {
		if (read_date(order, cell, &seconds) && assume(order, NOT_NAMES))
			return (struct order_value){VALUE_IS_DATE, seconds};
		if (starts_like_number(cell) && read_quantity(order, cell, &value) &&
		    assume(order, NOT_NAMES))
			return value;
	}
	if (starts_like_number(cell))
		learn_from_text(order, cell);
	return (struct order_value){VALUE_IS_TEXT};
}

static bool read_by_rule(struct order *order, struct text cell, struct order_value *value)
{
	value->kind = order->rule == ORDER_DATE ? VALUE_IS_DATE : VALUE_IS_NUMBER;
	if (order->rule == ORDER_NUMBER)
		return parse_cell(cell, '.', &value->number);
	if (order->rule == ORDER_SIZE)
		return size_parse(cell, 1024, &value->number);
	if (order->date_format.size == 0)
		return read_date(order, cell, &value->number);
	if (!order->format)
		order->format = text_copy(order->date_format);
	return date_read_as(cell, order->format, &value->number);
}

struct order_value order_read(struct order *order, struct text cell)
{
	struct order_value value = {VALUE_IS_MISSING};

	cell = text_trim(cell);
	if (order->rule == ORDER_JUDGED)
		return judge(order, cell);
	if (read_number(cell, &value.number) && !number_present(value.number))
		return value;
	if (order->rule == ORDER_NUMBER || order->rule == ORDER_SIZE || order->rule == ORDER_DATE) {
		if (read_by_rule(order, cell, &value))
			return value;
		note_misfit(order, cell);
	}
	return (struct order_value){VALUE_IS_TEXT};
}

static void add_judged_name(struct order *order, struct text cell, struct buffer *key)
{
	const unsigned ragged = DOTTED_ONE_DIGIT | DOTTED_ZERO_LAST;
	enum dotted dotted = sort_key_add_name(
		key, cell, order->refuted & DECIMAL_NAMES ? VERSIONS_FIRST : VERSIONS_PLAIN);

	if (dotted != DOTTED_NONE && dotted != DOTTED_VERSION)
		assume(order, DECIMAL_NAMES);
	order->dotted |= dotted;
	if (dotted == DOTTED_VERSION || (order->dotted & ragged) == ragged)
		refute(order, DECIMAL_NAMES);
}

bool order_add_key(struct order *order, struct text cell, struct buffer *key)
{
	struct order_value value = order_read(order, cell);

	if (value.kind == VALUE_IS_MISSING)
		return false;
	if (value.kind != VALUE_IS_TEXT)
		sort_key_add_number(key, value.number);
	else if (order->rule == ORDER_GIVEN)
		sort_key_add_number(key,
		                    number_integer(dictionary_add(&order->given, text_trim(cell))));
	else if (order->rule == ORDER_TEXT)
		sort_key_add_bytes(key, text_trim(cell));
	else if (order->rule == ORDER_VERSION)
		sort_key_add_name(key, text_trim(cell), VERSIONS_ALL);
	else
		add_judged_name(order, text_trim(cell), key);
	return true;
}

/* A date in two layouts. */
struct two_ways {
	struct number first, second;
	size_t cell;
};

/* One of two dates that the layouts put in different orders, or DICTIONARY_ABSENT. */
static size_t find_disputed(const struct dictionary *dates, enum date_layout first,
                            enum date_layout second)
{
	struct two_ways *all = allocate(dates->count, sizeof *all);
	size_t disputed = DICTIONARY_ABSENT;

	for (size_t i = 0; i < dates->count; i++) {
		all[i].cell = i;
		date_read(dictionary_key(dates, i), first, &all[i].first);
		date_read(dictionary_key(dates, i), second, &all[i].second);
	}
	qsort(all, dates->count, sizeof *all, number_order);
	for (size_t i = 1; i < dates->count; i++)
		if (number_compare(all[i - 1].second, all[i].second) > 0)
			disputed = all[i].cell;
	free(all);
	return disputed;
}

bool order_has_doubtful_dates(const struct order *order)
{
	unsigned left = ANY_LAYOUT & ~order->refuted;

	return order->doubtful_dates.count > 0 && left & (left - 1) &&
	       (order->rule == ORDER_DATE || order->assumed & (NOT_NAMES | ONLY_PACKED_DAYS));
}

static char *describe_dispute(const struct order *order, struct text column)
{
	unsigned left = ANY_LAYOUT & ~order->refuted;

	if (!order_has_doubtful_dates(order))
		return NULL;
	for (unsigned others = left & (left - 1); others; others &= others - 1) {
		size_t cell =
			find_disputed(&order->doubtful_dates, (enum date_layout)__builtin_ctz(left),
		                      (enum date_layout)__builtin_ctz(others));

		if (cell != DICTIONARY_ABSENT)
			return string_format(
				"the order of column %s depends on whether %s has the day or the "
				"month first; add a suffix such as :date=%%d/%%m/%%Y or "
				":date=%%m/%%d/%%Y to its name",
				quote(column).string,
				quote(dictionary_key(&order->doubtful_dates, cell)).string);
	}
	return NULL;
}

static const char *describe_misfit(const struct order *order)
{
	if (order->rule == ORDER_SIZE)
		return "is not a size";
	if (order->rule == ORDER_DATE)
		return order->format ? "does not fit the format of :date="
		                     : "is not a date in a known spelling; give its format, such "
		                       "as :date=%s for Unix times";
	if (text_find_byte(text_of(order->misfit), ','))
		return "may be a number; give --decimal-comma if it is, or else add :version or "
		       ":text to the column's name";
	return parse_fault(text_of(order->misfit));
}

const char *order_fault(struct order *order, struct text column)
{
	free(order->fault);
	if (order->misfit && !order->has_text)
		return order->fault = string_format("%s in column %s %s",
		                                    quote(text_of(order->misfit)).string,
		                                    quote(column).string, describe_misfit(order));
	return order->fault = describe_dispute(order, column);
}

void order_free(struct order *order)
{
	unit_cache_free(&order->units);
	dictionary_free(&order->given);
	dictionary_free(&order->doubtful_dates);
	free(order->format);
	free(order->misfit);
	free(order->fault);
	*order = (struct order){order->rule, order->date_format};
}

int order_compare_names(struct text a, struct text b)
{
	struct buffer padded = {0}, keys[2] = {{0}};

	for (size_t i = 0; i < 2; i++) {
		buffer_set(&padded, i == 0 ? a : b);
		sort_key_add_name(&keys[i], buffer_text(&padded), VERSIONS_PLAIN);
	}
	int order = text_compare(buffer_text(&keys[0]), buffer_text(&keys[1]));
	buffer_free(&padded);
	buffer_free(&keys[0]);
	buffer_free(&keys[1]);
	return order;
}
