#include "common/table/order.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/parse.h"
#include "common/number/units.h"
#include "common/table/names.h"
#include "common/table/place.h"
#include "common/table/row.h"

static bool take_ending(struct text *text, const char *ending)
{
	bool found = text_ends(*text, ending);

	text->size -= found ? strlen(ending) : 0;
	return found;
}

static bool take_direction(struct text *text, struct order_key *key)
{
	key->descending = take_ending(text, ":desc");
	return key->descending || take_ending(text, ":asc");
}

/* A bare name may hold colons of its own, so its endings come off the back. */
static struct order_key take_key(const char *option, const char *list, struct text *rest)
{
	bool is_braced = text_starts(text_trim(*rest), "{");
	struct text name = name_take(rest, is_braced ? ":," : ",");
	struct text suffix = text_starts(*rest, ":") ? name_take(rest, ",") : text_of("");
	struct text *endings = is_braced ? &suffix : &name;
	struct order_key key = {0};
	bool has_direction = take_direction(endings, &key);
	struct text whole_name = name;

	key.is_size = take_ending(endings, ":size");
	bool may_be_whole = key.is_size && !is_braced;
	if (key.is_size && !has_direction && take_direction(endings, &key))
		may_be_whole = false;
	if ((name.size == 0 && !is_braced) || suffix.size > 0)
		die_usage("%s needs COL[:desc][:size],..., not %s", option,
		          quote(text_of(list)).string);
	key.name = text_copy(name);
	key.whole_name = may_be_whole ? text_copy(whole_name) : NULL;
	return key;
}

static void add_key(struct order *order, struct order_key key)
{
	order->keys = grow(order->keys, &order->capacity, order->count + 1, sizeof key);
	order->keys[order->count++] = key;
}

void order_add_keys(struct order *order, const char *option, const struct strings *lists)
{
	for (size_t i = 0; i < lists->count; i++) {
		struct text rest = text_of(lists->items[i]);

		do
			add_key(order, take_key(option, lists->items[i], &rest));
		while (text_take(&rest, ","));
	}
}

static struct order_key *key_called(struct order *order, struct text name)
{
	for (size_t i = 0; i < order->count; i++)
		if (text_equal_folded(text_of(order->keys[i].name), name))
			return &order->keys[i];
	add_key(order, (struct order_key){text_copy(name)});
	return &order->keys[order->count - 1];
}

void order_add_list(struct order *order, const char *option, const char *argument)
{
	struct text rest = text_of(argument), name = name_take(&rest, "=");
	struct buffer cell = {0};

	if (argument[0] == '=' || !text_take(&rest, "=") || rest.size == 0)
		die_usage("%s needs COL=VALUE,..., not %s", option,
		          quote(text_of(argument)).string);
	struct order_key *key = key_called(order, name);
	do {
		cell.size = 0;
		cell_escape(&cell, name_take(&rest, ","));
		if (!dictionary_add_new(&key->listed, buffer_text(&cell)))
			die_usage("%s has the value %s twice", option,
			          quote(buffer_text(&cell)).string);
	} while (text_take(&rest, ","));
	buffer_free(&cell);
}

void order_bind(struct order *order, const struct dictionary *names)
{
	struct folded_names folded = {0};

	for (size_t i = 0; i < order->count; i++) {
		struct order_key *key = &order->keys[i];

		key->seen = allocate(key->listed.count, sizeof *key->seen);
		key->column = key->whole_name
		                      ? names_look_up(names, &folded, text_of(key->whole_name))
		                      : DICTIONARY_ABSENT;
		if (key->column != DICTIONARY_ABSENT)
			key->is_size = false;
		else
			key->column = names_look_up(names, &folded, text_of(key->name));
		if (key->column == DICTIONARY_ABSENT)
			die("no column %s to sort by; the table has: %s",
			    quote(text_of(key->name)).string, names_list(names).string);
	}
	names_free_folded(&folded);
}

static bool may_be_number(struct text cell)
{
	static const bool starts[256] = {['+'] = true, ['-'] = true, ['.'] = true, ['i'] = true,
	                                 ['I'] = true, ['n'] = true, ['N'] = true};

	return cell.size == 0 || is_digit(cell.data[0]) || starts[(uint8_t)cell.data[0]];
}

static bool read_number(const struct order_key *key, struct text cell, struct number *number)
{
	return may_be_number(cell) &&
	       (parse_plain(cell, number) ||
	        (key->is_size ? size_parse(cell, 1024, number) : parse_number(cell, '.', number)));
}

/* Text that the user may have taken for a number. */
static void doubt_text(struct order_key *key, struct text cell, bool natural)
{
	struct number number;
	const char *doubt = NULL;

	if (key->is_size)
		doubt = "is not a size, so it sorts as text";
	else if (natural && may_be_number(cell) && parse_is_out_of_range(cell))
		doubt = "sorts as text, since exponents run only to 999 either way";
	else if (natural && may_be_number(cell) && text_find_byte(cell, ',') &&
	         parse_number(cell, ',', &number))
		doubt = "sorts as text; if its comma is a decimal point, give --decimal-comma";
	key->warned = doubt != NULL;
	if (doubt)
		warn("%s in column %s %s", quote(cell).string, quote(text_of(key->name)).string,
		     doubt);
}

/* False for a missing value, which adds nothing. */
static bool add_value(struct order_key *key, struct text cell, bool natural, struct buffer *place)
{
	struct text trimmed = text_trim(cell);
	struct number number;

	if (read_number(key, trimmed, &number)) {
		if (number_present(number))
			place_add_number(place, number);
		return number_present(number);
	}
	if (!key->warned)
		doubt_text(key, trimmed, natural);
	if (natural)
		place_add_name(place, trimmed);
	else
		place_add_bytes(place, cell);
	return true;
}

/* False for a value that is not listed, which then comes after those that are. */
static bool add_listed(struct order_key *key, struct text cell, struct buffer *place)
{
	size_t index = dictionary_find(&key->listed, text_trim(cell));

	if (index == DICTIONARY_ABSENT) {
		place_add_last(place);
		return false;
	}
	key->seen[index] = true;
	place_add_number(place, number_integer(key->descending ? -(int128)index : (int128)index));
	return true;
}

void order_encode(struct order *order, const struct text *cells, struct buffer *place)
{
	for (size_t i = 0; i < order->count; i++) {
		struct order_key *key = &order->keys[i];

		if (key->listed.count > 0 && add_listed(key, cells[key->column], place))
			continue;
		size_t start = place->size;
		if (!add_value(key, cells[key->column], order->natural, place))
			place_add_last(place);
		else if (key->descending)
			place_reverse(place, start);
	}
}

void order_finish(struct order *order)
{
	for (size_t i = 0; i < order->count; i++) {
		struct order_key *key = &order->keys[i];

		for (size_t j = 0; j < key->listed.count; j++)
			if (!key->seen[j])
				warn("no row has %s in column %s",
				     quote(dictionary_key(&key->listed, j)).string,
				     quote(text_of(key->name)).string);
		dictionary_free(&key->listed);
		free(key->seen);
		free(key->name);
		free(key->whole_name);
	}
	free(order->keys);
	*order = (struct order){0};
}
