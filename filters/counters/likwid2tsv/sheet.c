#include "filters/counters/likwid2tsv/sheet.h"

#include "common/base/memory.h"
#include "common/number/parse.h"

/*
 * A title's name is what stands before its unit, and any remark after it: DP [MFLOP/s] (SSE
 * assumed).
 */
struct title {
	struct text start, unit, remark;
};

/* The rates of version 4 have no brackets, and its energy events, like all others, no unit. */
static struct text implied_unit(struct text name)
{
	const char *blank = memrchr(name.data, ' ', name.size);

	if (text_ends(name, "/s"))
		return text_between(blank ? blank + 1 : name.data, text_end(name));
	bool is_energy = (text_starts(name, "PWR_") || text_starts(name, "RAPL_")) &&
	                 text_ends(name, "_ENERGY");
	return text_of(is_energy ? "J" : "");
}

/* As the [0-3] of a metric over some ports. */
static bool is_range(struct text text)
{
	text_digits(&text);
	text_take(&text, "-");
	text_digits(&text);
	return text.size == 0;
}

static struct title split_title(struct text title)
{
	const char *remark = text_ends(title, ")") ? memrchr(title.data, '(', title.size) : NULL;
	struct text rest = remark ? text_trim(text_between(title.data, remark)) : title;
	const char *open = text_ends(rest, "]") ? memrchr(rest.data, '[', rest.size) : NULL;

	if (!open || open == rest.data || is_range(text_between(open + 1, text_end(rest) - 1)))
		return (struct title){title, implied_unit(rest), text_of("")};
	return (struct title){text_trim(text_between(rest.data, open)),
	                      text_between(open + 1, text_end(rest) - 1),
	                      text_between(text_end(rest), text_end(title))};
}

static struct text name_of(struct text title, struct buffer *name)
{
	struct title parts = split_title(title);

	buffer_set(name, parts.start);
	buffer_add(name, parts.remark);
	return buffer_text(name);
}

/* For each title, whether another has the same name. The caller frees the result. */
static bool *find_namesakes(const struct text *titles, size_t count)
{
	bool *has_namesake = allocate(count, sizeof *has_namesake);
	size_t *first = allocate(count, sizeof *first);
	struct dictionary names = {0};
	struct buffer scratch = {0};

	for (size_t i = 0; i < count; i++) {
		size_t known = names.count,
		       name = dictionary_add(&names, name_of(titles[i], &scratch));

		if (name == known)
			first[name] = i;
		else
			has_namesake[i] = has_namesake[first[name]] = true;
	}
	dictionary_free(&names);
	buffer_free(&scratch);
	free(first);
	return has_namesake;
}

static void add_distinct(struct dictionary *names, struct buffer *name)
{
	while (!dictionary_add_new(names, buffer_text(name)))
		buffer_printf(name, " #%zu", names->count + 1);
}

void series_name(struct series_list *list, const struct text *titles, const struct text *counters,
                 size_t count)
{
	bool *has_namesake = find_namesakes(titles, count);
	struct buffer name = {0};

	dictionary_free(&list->names);
	for (size_t i = 0; i < count; i++) {
		if (has_namesake[i])
			buffer_set(&name, titles[i]);
		else
			name_of(titles[i], &name);
		if (has_namesake[i] && counters) {
			buffer_add_byte(&name, ':');
			buffer_add(&name, counters[i]);
		}
		add_distinct(&list->names, &name);
		dictionary_add(&list->units, split_title(titles[i]).unit);
	}
	/* Only now do the keys stay where they are. */
	list->items = grow(list->items, &list->capacity, count + 1, sizeof *list->items);
	for (size_t i = 0; i < count; i++) {
		size_t unit = dictionary_find(&list->units, split_title(titles[i]).unit);

		list->items[i] = (struct series){dictionary_key(&list->names, i),
		                                 dictionary_key(&list->units, unit)};
	}
	list->count = count;
	buffer_free(&name);
	free(has_namesake);
}

void series_free(struct series_list *list)
{
	free(list->items);
	dictionary_free(&list->names);
	dictionary_free(&list->units);
}

bool value_clean(struct text *value)
{
	struct number number = {.kind = NUMBER_NAN};

	*value = text_trim(*value);
	if (value->size > 0 && is_digit(value->data[0]) && parse_find_point(*value) > 0)
		return true;
	if (!text_is(*value, "-") && !text_is(*value, "nil") &&
	    (!parse_number(*value, '.', &number) || number.kind == NUMBER_MISSING))
		return false;
	if (number.kind == NUMBER_NAN)
		value->size = 0;
	return true;
}
