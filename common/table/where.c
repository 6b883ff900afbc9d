#include "common/table/where.h"

#include <pthread.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/names.h"
#include "common/table/table.h"
#include "common/table/unit_column.h"

enum { LESS = 1, SAME = 2, MORE = 4, OTHER = LESS | MORE };

/* A longer sign comes before its own start. */
static const struct comparison {
	const char *sign;
	enum { OF_TEXT, OF_PATTERN, OF_ORDER } kind;
	unsigned accepted;
} comparisons[] = {
	{"!=", OF_TEXT, OTHER},        {"=", OF_TEXT, SAME},          {"!~", OF_PATTERN, OTHER},
	{"~", OF_PATTERN, SAME},       {"<=", OF_ORDER, LESS | SAME}, {"<", OF_ORDER, LESS},
	{">=", OF_ORDER, MORE | SAME}, {">", OF_ORDER, MORE},
};

static const struct comparison *take_comparison(struct text *rest)
{
	for (size_t i = 0; i < COUNT_OF(comparisons); i++)
		if (text_take(rest, comparisons[i].sign))
			return &comparisons[i];
	return NULL;
}

/* Only a name before < or > may have a suffix. The = of :date= is then no comparison. */
static struct text take_name(struct text *rest, struct order *order)
{
	struct text whole = *rest, name = name_take(rest, "=!~<>");
	size_t before_sign = strcspn(whole.data, "<>");

	if (text_ends(name, ":date") && text_starts(*rest, "=") && before_sign < whole.size) {
		*rest = text_after(whole, before_sign);
		name = text_trim(text_between(name.data, rest->data));
	}
	if (text_starts(*rest, "<") || text_starts(*rest, ">"))
		order_take_suffix(order, &name);
	return name;
}

static bool read_bound(struct condition *condition)
{
	struct order *order = &condition->order;
	struct order_value *value = &condition->value;

	buffer_set(&condition->bound, condition->text);
	if (order->rule == ORDER_JUDGED && parse_number(condition->text, '.', &value->number))
		value->kind = number_present(value->number) ? VALUE_IS_NUMBER : VALUE_IS_MISSING;
	else
		*value = order_read(order, buffer_text(&condition->bound));
	if (value->kind == VALUE_IS_DATE)
		order->rule = ORDER_DATE;
	condition->numeric = value->kind == VALUE_IS_NUMBER;
	if (value->kind == VALUE_IS_TEXT)
		return order->rule == ORDER_VERSION || order->rule == ORDER_TEXT;
	return value->kind != VALUE_IS_MISSING && !order_has_doubtful_dates(order);
}

struct condition condition_of_option(const char *option, const char *argument)
{
	struct condition condition = {0};
	struct text rest = text_of(argument), name = take_name(&rest, &condition.order);
	struct quoted quoted = quote(text_of(argument));

	if (text_starts(rest, "=="))
		die_usage("%s %s: write = for equality, or ~^= for text that starts with =", option,
		          quoted.string);
	const struct comparison *comparison = take_comparison(&rest);
	if (!comparison || (name.size == 0 && !text_starts(text_trim(text_of(argument)), "{")))
		die_usage("%s %s: expected COL, one of = != ~ !~ < <= > >=, and a value", option,
		          quoted.string);
	condition.accepted = comparison->accepted;
	condition.text = text_trim(rest);
	condition.orders = comparison->kind == OF_ORDER;
	if (comparison->kind == OF_PATTERN)
		condition.pattern = pattern_compile(option, rest.data);
	if (condition.orders && !read_bound(&condition))
		die_usage("%s %s: %s %s; < and > take a number, a quantity such as 1.5s, or a date "
		          "such as 2026-03-31; for others, add :version, :text or :date=FORMAT to "
		          "the name",
		          option, quoted.string, quote(rest).string, parse_fault(rest));
	condition.name = text_copy(name);
	return condition;
}

struct condition condition_parse(const char *argument)
{
	return condition_of_option("--where", argument);
}

void condition_free(struct condition *condition)
{
	free(condition->name);
	pattern_free(condition->pattern);
	order_free(&condition->order);
	buffer_free(&condition->bound);
	buffer_free(&condition->scratch);
	unit_cache_free(&condition->units);
}

static bool holds_for_text(struct condition *condition, struct text cell)
{
	struct text text = cell_unescape(text_trim(cell), &condition->scratch);
	bool same = condition->pattern ? pattern_matches(condition->pattern, text)
	                               : text_equal(text, condition->text);

	return condition->accepted & (same ? SAME : OTHER);
}

static bool accepts(const struct condition *condition, int order)
{
	return condition->accepted & (order < 0 ? LESS : order > 0 ? MORE : SAME);
}

static bool holds_for_number(const struct condition *condition, struct number number)
{
	return number_present(number) &&
	       accepts(condition, number_compare(number, condition->value.number));
}

/* Orders the cell against the bound. False if they are unlike. */
static bool compare_cell(struct condition *condition, struct text cell, struct order_value value,
                         int *order)
{
	struct buffer *keys = &condition->scratch;

	if (value.kind != condition->value.kind || order_has_doubtful_dates(&condition->order))
		return false;
	if (value.kind != VALUE_IS_TEXT) {
		if (condition->order.is_stale) /* 5m has turned out to be minutes */
			condition->value =
				order_read(&condition->order, buffer_text(&condition->bound));
		condition->order.is_stale = false;
		*order = number_compare(value.number, condition->value.number);
		return true;
	}
	keys->size = 0;
	order_add_key(&condition->order, cell, keys);
	size_t size = keys->size;
	order_add_key(&condition->order, buffer_text(&condition->bound), keys);
	*order = text_compare((struct text){keys->data, size}, text_after(buffer_text(keys), size));
	return true;
}

bool condition_holds(struct condition *condition, struct text cell)
{
	int order;

	if (!condition->orders)
		return holds_for_text(condition, cell);
	return compare_cell(condition, cell, order_read(&condition->order, cell), &order) &&
	       accepts(condition, order);
}

/* The first unit of that kind to which any thread has applied this bound. */
static const struct unit *first_unit_met(const struct condition *condition, const struct unit *unit)
{
	static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
	static struct unit_cache firsts;
	const void *key[] = {condition->text.data, unit->base};

	pthread_mutex_lock(&lock);
	const struct unit **first =
		unit_slot(&firsts, (struct text){(const char *)key, sizeof key});
	unit = *first ? *first : (*first = unit);
	pthread_mutex_unlock(&lock);
	return unit;
}

/* A bound with no unit is in that of the values, so they must have one; but 0 is 0 in any. */
static bool apply_unit(struct condition *condition, struct table *table, struct number *number)
{
	size_t known = condition->units.names.count;
	const struct unit *unit =
		unit_look_up(&condition->units, table->cells[condition->unit_column]);
	const struct unit *bound = condition->value.unit;

	if (!unit_fits(unit, bound))
		return input_fail(
			&table->input,
			"cannot compare a value in %s with %s; keep such rows away with a "
			"condition on metric or unit",
			quote(unit_name(unit)).string, quote(condition->text).string);
	if (bound)
		*number = unit_to_base(*number, unit);
	if (bound || !unit || condition->units.names.count == known ||
	    condition->value.number.digits == 0)
		return true;
	const struct unit *first = first_unit_met(condition, unit);
	return unit_agrees(first, unit) ||
	       input_fail(&table->input,
	                  "column %s has values in %s and in %s; give the bound %s a unit",
	                  quote(text_of(condition->name)).string, quote(unit_name(first)).string,
	                  quote(unit_name(unit)).string, quote(condition->text).string);
}

static bool holds_for_value(struct condition *condition, struct table *table, struct number number)
{
	if (!condition->is_bound)
		condition->unit_column = unit_column_of(&table->names, condition->column);
	condition->is_bound = true;
	return number_present(number) &&
	       (condition->unit_column == TABLE_ABSENT || apply_unit(condition, table, &number)) &&
	       holds_for_number(condition, number);
}

static const char *describe_misfit(const struct condition *condition)
{
	if (order_has_doubtful_dates(&condition->order))
		return "may have the day or the month first; add :date=FORMAT to the column's name";
	if (condition->order.rule == ORDER_DATE)
		return condition->order.date_format.size > 0
		               ? "does not fit the format of :date="
		               : "is not a date such as 2026-03-31 or 2026-03-31T14:05:00";
	return "is not a quantity of the same kind as the bound";
}

static bool holds_for_order(struct condition *condition, struct table *table)
{
	struct text cell = table_key(table, condition->column);
	bool takes_numbers = condition->numeric && condition->order.rule == ORDER_JUDGED;
	struct number number;
	int order;

	if (takes_numbers && (parse_plain(cell, &number) || parse_number(cell, '.', &number))) {
		table->nan_count += number.kind == NUMBER_NAN;
		return holds_for_value(condition, table, number);
	}
	struct order_value value = order_read(&condition->order, cell);
	if (value.kind == VALUE_IS_MISSING)
		return false;
	if (compare_cell(condition, cell, value, &order))
		return accepts(condition, order);
	bool wants_number = !condition->value.unit || parse_number(cell, ',', &number);
	if (condition->numeric && wants_number && condition->order.rule != ORDER_SIZE &&
	    !table_read_number(table, condition->column, &number))
		return false;
	return input_fail(&table->input, "%s in column %s %s", quote(cell).string,
	                  quote(table_name(table, condition->column)).string,
	                  describe_misfit(condition));
}

/* Text comes first, so that it can keep rows that hold no number away from a numeric test. */
bool conditions_hold(struct condition *conditions, size_t count, struct table *table)
{
	for (struct condition *test = conditions; test < conditions + count; test++)
		if (!test->orders && !holds_for_text(test, table->cells[test->column]))
			return false;
	for (struct condition *test = conditions; test < conditions + count; test++)
		if (test->orders && !holds_for_order(test, table))
			return false;
	return true;
}
