#include "common/table/row_order.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/sort_key.h"
#include "common/table/names.h"
#include "common/table/row.h"
#include "common/table/unit_column.h"

static bool take_direction(struct text *text, struct row_key *key)
{
	key->descending = text_take_end(text, ":desc");
	return key->descending || text_take_end(text, ":asc");
}

/* A date's format may hold a comma, before a blank or a %. */
static struct text take_bare(struct text *rest)
{
	struct text key = name_take(rest, ",");

	while (text_find(key, ":date=") && (text_starts(*rest, ", ") || text_starts(*rest, ",%"))) {
		text_take(rest, ",");
		key = text_between(key.data, text_end(name_take(rest, ",")));
	}
	return key;
}

/* A bare name may hold colons of its own, so its endings come off the back. */
static struct row_key take_key(const char *option, const char *list, struct text *rest)
{
	bool is_braced = text_starts(text_trim(*rest), "{");
	struct text name = is_braced ? name_take(rest, ":,") : take_bare(rest);
	struct text suffix = text_starts(*rest, ":") ? take_bare(rest) : text_of("");
	struct text *endings = is_braced ? &suffix : &name;
	struct row_key key = {0};
	bool has_direction = take_direction(endings, &key);
	struct text whole_name = name;
	bool has_rule = order_take_suffix(&key.order, endings),
	     may_be_whole = has_rule && !is_braced;

	if (has_rule && !has_direction && take_direction(endings, &key))
		may_be_whole = false;
	if ((name.size == 0 && !is_braced) || suffix.size > 0)
		die_usage("%s needs COL,..., each perhaps with :desc and with " ORDER_SUFFIXES
		          ", not %s",
		          option, quote(text_of(list)).string);
	key.name = text_copy(name);
	key.whole_name = may_be_whole ? text_copy(whole_name) : NULL;
	return key;
}

static void add_key(struct row_order *order, struct row_key key)
{
	order->keys = grow(order->keys, &order->capacity, order->count + 1, sizeof key);
	order->keys[order->count++] = key;
}

void row_order_add_keys(struct row_order *order, const char *option, const struct strings *lists)
{
	for (size_t i = 0; i < lists->count; i++) {
		struct text rest = text_of(lists->items[i]);

		do
			add_key(order, take_key(option, lists->items[i], &rest));
		while (text_take(&rest, ","));
	}
}

static struct row_key *key_called(struct row_order *order, struct text name)
{
	for (size_t i = 0; i < order->count; i++)
		if (text_equal_folded(text_of(order->keys[i].name), name))
			return &order->keys[i];
	add_key(order, (struct row_key){text_copy(name)});
	return &order->keys[order->count - 1];
}

void row_order_add_list(struct row_order *order, const char *option, const char *argument)
{
	struct text rest = text_of(argument), name = name_take(&rest, "=");
	struct buffer cell = {0};

	if (argument[0] == '=' || !text_take(&rest, "=") || rest.size == 0)
		die_usage("%s needs COL=VALUE,..., not %s", option,
		          quote(text_of(argument)).string);
	struct row_key *key = key_called(order, name);
	do {
		cell.size = 0;
		cell_escape(&cell, name_take(&rest, ","));
		if (!dictionary_add_new(&key->listed, buffer_text(&cell)))
			die_usage("%s has the value %s twice", option,
			          quote(buffer_text(&cell)).string);
	} while (text_take(&rest, ","));
	buffer_free(&cell);
}

void row_order_bind(struct row_order *order, const struct dictionary *names)
{
	struct folded_names folded = {0};

	for (size_t k = 0; k < order->count; k++) {
		struct row_key *key = &order->keys[k];

		key->seen = allocate(key->listed.count, sizeof *key->seen);
		key->column = key->whole_name
		                      ? names_look_up(names, &folded, text_of(key->whole_name))
		                      : DICTIONARY_ABSENT;
		if (key->column != DICTIONARY_ABSENT)
			key->order = (struct order){0};
		else
			key->column = names_look_up(names, &folded, text_of(key->name));
		if (key->column == DICTIONARY_ABSENT)
			die("no column %s to sort by; the table has: %s",
			    quote(text_of(key->name)).string, names_list(names).string);
		key->unit_column = key->order.rule == ORDER_JUDGED
		                           ? unit_column_of(names, key->column)
		                           : DICTIONARY_ABSENT;
		key->checks_kinds = order->drops_rows || k == 0;
	}
	names_free_folded(&folded);
}

/* Rows that agree in `earlier`, their keys so far, are told apart by this value. */
static void check_kind(struct row_key *key, struct text earlier, const struct unit *unit)
{
	const struct unit **met = unit_slot(&key->kinds, earlier);

	if (!unit_fits(*met, unit))
		die("cannot sort by column %s: %s and %s are units of different kinds; sort by "
		    "metric or unit first, or keep one of them with -w",
		    quote(text_of(key->name)).string, quote(unit_name(*met)).string,
		    quote(unit_name(unit)).string);
	*met = *met ? *met : unit;
}

/* The unit of a row's value. Kinds are followed only once there are two, which is seldom. */
static const struct unit *take_unit(struct row_key *key, const struct text *cells)
{
	const struct unit *unit = unit_look_up(&key->units, cells[key->unit_column]);

	key->first_unit = key->first_unit ? key->first_unit : unit;
	if (!key->checks_kinds && !unit_fits(key->first_unit, unit))
		key->checks_kinds = key->order.is_stale = true;
	return unit;
}

/* False for a missing value, which adds nothing. */
static bool add_value(struct row_key *key, const struct text *cells, struct buffer *keys,
                      size_t start)
{
	struct text cell = cells[key->column];

	if (key->unit_column == DICTIONARY_ABSENT)
		return order_add_key(&key->order, cell, keys);
	struct order_value value = order_read(&key->order, cell);
	if (value.kind != VALUE_IS_NUMBER || value.unit)
		return order_add_key(&key->order, cell, keys);
	const struct unit *unit = take_unit(key, cells);
	if (unit && key->checks_kinds)
		check_kind(key, text_after(buffer_text(keys), start), unit);
	sort_key_add_number(keys, unit_to_base(value.number, unit));
	return true;
}

/* False for a value that is not listed, which then comes after those that are. */
static bool add_listed(struct row_key *key, struct text cell, struct buffer *keys)
{
	size_t index = dictionary_find(&key->listed, text_trim(cell));

	if (index == DICTIONARY_ABSENT) {
		sort_key_add_last(keys);
		return false;
	}
	key->seen[index] = true;
	sort_key_add_number(keys, number_integer(key->descending ? -(int128)index : (int128)index));
	return true;
}

void row_order_encode(struct row_order *order, const struct text *cells, struct buffer *keys)
{
	size_t row_start = keys->size;

	for (size_t k = 0; k < order->count; k++) {
		struct row_key *key = &order->keys[k];

		if (key->listed.count > 0 && add_listed(key, cells[key->column], keys))
			continue;
		size_t start = keys->size;
		if (!add_value(key, cells, keys, row_start))
			sort_key_add_last(keys);
		else if (key->descending)
			sort_key_reverse(keys, start);
		order->stale = key->order.is_stale ? key : order->stale;
		key->order.is_stale = false;
	}
}

void row_order_check(struct row_order *order)
{
	for (size_t k = 0; k < order->count; k++) {
		struct row_key *key = &order->keys[k];
		const char *fault = order_fault(&key->order, text_of(key->name));

		/* Under :size, other text has a place: after the sizes. */
		if (fault && key->order.rule == ORDER_SIZE)
			warn("%s, so it sorts as text", fault);
		else if (fault)
			die("%s", fault);
	}
}

void row_order_finish(struct row_order *order)
{
	for (size_t k = 0; k < order->count; k++) {
		struct row_key *key = &order->keys[k];

		for (size_t i = 0; i < key->listed.count; i++)
			if (!key->seen[i])
				warn("no row has %s in column %s",
				     quote(dictionary_key(&key->listed, i)).string,
				     quote(text_of(key->name)).string);
		dictionary_free(&key->listed);
		order_free(&key->order);
		unit_cache_free(&key->units);
		unit_cache_free(&key->kinds);
		free(key->seen);
		free(key->name);
		free(key->whole_name);
	}
	free(order->keys);
	*order = (struct row_order){0};
}
