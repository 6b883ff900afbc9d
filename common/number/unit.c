#include "common/number/unit.h"

#include <pthread.h>
#include <stdio.h>

#include "common/base/memory.h"
#include "common/base/report.h"

/* The prefixes that a word takes. Where none is small, m can only be mega, so case is free. */
enum { SMALL = 1, LARGE = 2, BINARY = 4 };

/* Spellings have | between them. One of a single letter keeps its case; the others need not. */
static const struct word {
	const char *spellings, *base;
	unsigned prefixes;
	int digits, exponent; /* in the base */
} words[] = {
	{"s|sec|secs|second|seconds", "s", SMALL, 1},
	{"min|mins|minute|minutes", "s", 0, 60},
	{"h|hr|hrs|hour|hours", "s", 0, 3600},
	{"d|day|days", "s", 0, 86400},
	{"B|byte|bytes", "B", LARGE | BINARY, 1},
	{"bit|bits", "B", LARGE | BINARY, 125, -3},
	{"J|joule|joules", "J", SMALL | LARGE, 1},
	{"Wh", "J", SMALL | LARGE, 3600},
	{"W|watt|watts", "W", SMALL | LARGE, 1},
	{"Hz|hertz", "Hz", LARGE, 1},
	{"flop", "flop", LARGE, 1},
	{"flops", "flop/s", LARGE, 1},
	{"cycle|cycles", "cycle", LARGE, 1},
	{"%|percent", "%", 0, 1},
};

static const struct prefix {
	const char *spellings;
	unsigned family;
	int power; /* of 1000, or of 1024 */
} prefixes[] = {
	{"f|femto", SMALL, -5}, {"p|pico", SMALL, -4},
	{"n|nano", SMALL, -3},  {"u|micro|\u00b5|\u03bc", SMALL, -2},
	{"m|milli", SMALL, -1}, {"k|K|kilo", LARGE, 1},
	{"M|mega", LARGE, 2},   {"G|giga", LARGE, 3},
	{"T|tera", LARGE, 4},   {"P|peta", LARGE, 5},
	{"E|exa", LARGE, 6},    {"Ki", BINARY, 1},
	{"Mi", BINARY, 2},      {"Gi", BINARY, 3},
	{"Ti", BINARY, 4},      {"Pi", BINARY, 5},
	{"Ei", BINARY, 6},
};

/* A unit that is no quotient. Unknown text is its own base. */
struct term {
	struct text base;
	struct number size;
	bool is_known;
};

static bool is_among(struct text text, const char *spellings, bool in_any_case)
{
	for (struct text rest = text_of(spellings); rest.size > 0;) {
		struct text spelling = text_cut(&rest, '|');

		if (in_any_case || spelling.size > 1 ? text_equal_folded(text, spelling)
		                                     : text_equal(text, spelling))
			return true;
	}
	return false;
}

/* Multiplies `size` by the prefix that is the whole of `text`, if it is of those families. */
static bool apply_prefix(struct text text, unsigned families, struct number *size)
{
	for (const struct prefix *it = prefixes; it < prefixes + COUNT_OF(prefixes); it++) {
		if (!(it->family & families) || !is_among(text, it->spellings, !(families & SMALL)))
			continue;
		*size = number_multiply(*size, it->family == BINARY
		                                       ? number_integer((int128)1 << 10 * it->power)
		                                       : number_finite(1, 3 * it->power));
		return true;
	}
	return text.size == 0;
}

static struct term read_term(struct text text)
{
	const size_t longest_prefix = strlen("milli");
	struct term unknown = {text, number_integer(1)};

	if (text.size > 0 && is_digit(text_end(text)[-1])) /* no unit ends so, and many names do */
		return unknown;
	for (size_t cut = 0; cut <= longest_prefix && cut < text.size; cut++)
		for (const struct word *word = words; word < words + COUNT_OF(words); word++) {
			struct number size = number_finite(word->digits, word->exponent);

			if (is_among(text_after(text, cut), word->spellings, false) &&
			    apply_prefix((struct text){text.data, cut}, word->prefixes, &size))
				return (struct term){text_of(word->base), size, true};
		}
	return unknown;
}

/* In /sec and M/sec, the top is a plain count. */
static struct term read_top(struct text text)
{
	struct term count = {text_of("1"), number_integer(1), true};
	bool is_prefix = is_among(text, "k|K|M|G|T", false);

	if (text.size == 0 || text_is(text, "1") ||
	    (is_prefix && apply_prefix(text, LARGE, &count.size)))
		return count;
	return read_term(text);
}

static bool split_quotient(struct text text, struct text *top, struct text *bottom)
{
	static const char *const signs[] = {"/", " per ", "_per_"};

	for (size_t i = 0; i < COUNT_OF(signs); i++) {
		const char *sign = text_find(text, signs[i]);

		if (!sign)
			continue;
		*top = text_trim(text_between(text.data, sign));
		*bottom = text_trim(text_between(sign + strlen(signs[i]), text_end(text)));
		return bottom->size > 0;
	}
	return false;
}

static struct text without_brackets(struct text text)
{
	bool is_bracketed = (text_starts(text, "(") && text_ends(text, ")")) ||
	                    (text_starts(text, "[") && text_ends(text, "]"));

	return is_bracketed && text.size > 2 ? (struct text){text.data + 1, text.size - 2} : text;
}

/* Sets the unit's size and direction, and writes the name of its base. */
static void read_unit(struct unit *unit, struct buffer *base)
{
	struct text text = without_brackets(unit->name), above, below;
	bool is_quotient = split_quotient(text, &above, &below);
	struct term top = is_quotient ? read_top(above) : read_term(text);
	struct term bottom = read_term(is_quotient ? below : text_of(""));
	bool is_rate = text_is(bottom.base, "s");

	if (is_rate && text_is(top.base, "s")) {
		/* ns/day and hour/ns are both times over times, but no scale joins them. */
		is_rate = number_compare(bottom.size, number_integer(86400)) == 0;
		bottom = (struct term){is_rate ? text_of("day") : below, number_integer(1)};
	} else if (is_rate && text_is(top.base, "cycle")) {
		top.base = text_of("Hz");
		is_quotient = false;
	}
	buffer_add(base, top.base);
	if (is_quotient) {
		buffer_add_byte(base, '/');
		buffer_add(base, bottom.base);
	}
	unit->times = top.size;
	unit->over = bottom.size;
	if (is_rate || is_among(buffer_text(base), "Hz|flop/s", false))
		unit->direction = MORE_IS_BETTER;
	else if (is_among(buffer_text(base), "s|J|B", false))
		unit->direction = LESS_IS_BETTER;
}

bool unit_is_known(struct text name)
{
	struct text above, below;

	if (!split_quotient(name, &above, &below))
		return read_term(name).is_known;
	return read_top(above).is_known && read_term(below).is_known;
}

/* Every unit that was asked for, by its name; and the first of each size, by its base and size. */
static struct unit_cache by_name, by_size;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

const struct unit **unit_slot(struct unit_cache *cache, struct text name)
{
	size_t number = dictionary_add_next(&cache->names, name);

	cache->units = grow(cache->units, &cache->capacity, number + 1, sizeof(struct unit *));
	return &cache->units[number];
}

static const struct unit *find_twin(const struct unit *unit)
{
	struct buffer key = {0};

	buffer_printf(&key, "%p %a", (const void *)unit->base,
	              number_to_double(number_divide(unit->times, unit->over)));
	const struct unit **twin = unit_slot(&by_size, buffer_text(&key));
	buffer_free(&key);
	return *twin ? *twin : (*twin = unit);
}

static const struct unit *intern(struct text name, bool is_base)
{
	const struct unit **slot = unit_slot(&by_name, name);
	struct buffer base = {0};

	if (*slot)
		return *slot;
	struct unit *unit = allocate(1, sizeof *unit);
	*slot = unit;
	unit->name = (struct text){text_copy(name), name.size};
	read_unit(unit, &base);
	is_base = is_base || text_equal(buffer_text(&base), name);
	unit->base = is_base ? unit : intern(buffer_text(&base), true)->base;
	unit->twin = find_twin(unit);
	buffer_free(&base);
	return unit;
}

const struct unit *unit_of(struct text name)
{
	name = text_trim(name);
	if (name.size == 0)
		return NULL;
	pthread_mutex_lock(&lock);
	const struct unit *unit = intern(name, false);
	pthread_mutex_unlock(&lock);
	return unit;
}

void unit_cache_free(struct unit_cache *cache)
{
	dictionary_free(&cache->names);
	free(cache->units);
	*cache = (struct unit_cache){0};
}

struct number unit_convert(struct number value, const struct unit *from, const struct unit *to)
{
	if (unit_agrees(from, to) || value.kind != NUMBER_FINITE)
		return value;
	struct number over = number_multiply(from->over, to->times);
	value = number_multiply(value, number_multiply(from->times, to->over));
	return over.digits == 1 ? number_multiply(value, number_finite(1, -over.exponent))
	                        : number_divide(value, over);
}

bool unit_mix_add(struct unit_mix *mix, const struct unit *unit)
{
	if (!unit_fits(mix->unit, unit))
		return false;
	if (!unit_agrees(mix->unit, unit))
		*mix = (struct unit_mix){unit->base, true};
	else if (!mix->unit)
		mix->unit = unit;
	return true;
}

struct unit_clash unit_clash(const struct unit *a, const struct unit *b, const char *option)
{
	struct unit_clash clash;

	snprintf(clash.string, sizeof clash.string,
	         "%s and %s are units of different kinds; part them with %s metric or %s unit",
	         quote(unit_name(a)).string, quote(unit_name(b)).string, option, option);
	return clash;
}
