#include "filters/counters/perfstat2tsv/shapes.h"

#include "common/base/memory.h"
#include "filters/counters/perfstat2tsv/numeral.h"
#include "filters/counters/perfstat2tsv/words.h"

/* An event takes a few dozen. Past this many, all are forgotten. */
enum { MOST_SHAPES = 8192 };

static const size_t parts[] = {offsetof(struct line, time),     offsetof(struct line, place),
                               offsetof(struct line, value),    offsetof(struct line, unit),
                               offsetof(struct line, event),    offsetof(struct line, cgroup),
                               offsetof(struct line, variance), offsetof(struct line, running),
                               offsetof(struct line, runtime),  offsetof(struct line, note)};

struct shape {
	struct {
		uint16_t start, size;
	} parts[COUNT_OF(parts)];
	struct traits traits;
	char form;
};

static struct text key_of(struct shapes *shapes, struct text text)
{
	typedef uint8_t lanes __attribute__((vector_size(16)));

	for (size_t at = 0; at < text.size; at += sizeof(lanes)) {
		lanes bytes;

		memcpy(&bytes, text.data + at, sizeof bytes);
		lanes digits = bytes - '0';
		bytes -= digits & (lanes)(digits <= 9);
		memcpy(shapes->key + at, &bytes, sizeof bytes);
	}
	return (struct text){shapes->key, text.size};
}

/* Whether a number means the same in every locale, as 8277 and 8.27 do, and 8.277 does not. */
static bool is_clean(struct text number)
{
	return number.size < NUMERAL_MOST &&
	       (number.size == 0 || is_digits(number) ||
	        (is_fraction(number) && number.size - span_of(number, '0', '9') != strlen(".277")));
}

static bool needs_no_escape(struct text name)
{
	for (size_t i = 0; i < name.size; i++)
		if (name.data[i] == '\\' || (uint8_t)name.data[i] < ' ')
			return false;
	return true;
}

void shapes_learn(struct shapes *shapes, struct text text, const struct line *line, char form)
{
	if (text.size > SHAPE_LONGEST)
		return;
	if (shapes->keys.count == MOST_SHAPES)
		dictionary_free(&shapes->keys);
	size_t number = dictionary_add(&shapes->keys, key_of(shapes, text));
	shapes->items = grow(shapes->items, &shapes->capacity, number + 1, sizeof *shapes->items);
	struct shape *shape = &shapes->items[number];

	*shape = (struct shape){.traits = line->traits, .form = form};
	shape->traits.clean_numbers =
		is_clean(line->value) && is_clean(line->running) && is_clean(line->variance);
	shape->traits.clean_names = needs_no_escape(line->place) && needs_no_escape(line->event) &&
	                            needs_no_escape(line->unit);
	for (size_t i = 0; i < COUNT_OF(parts); i++) {
		struct text part;

		memcpy(&part, (const char *)line + parts[i], sizeof part);
		shape->parts[i].start = part.size > 0 ? (uint16_t)(part.data - text.data) : 0;
		shape->parts[i].size = (uint16_t)part.size;
	}
}

bool shapes_recall(struct shapes *shapes, struct text text, struct line *line, char form)
{
	if (text.size > SHAPE_LONGEST)
		return false;
	size_t number = dictionary_find(&shapes->keys, key_of(shapes, text));
	if (number == DICTIONARY_ABSENT || shapes->items[number].form != form)
		return false;
	const struct shape *shape = &shapes->items[number];

#pragma GCC unroll 10
	for (size_t i = 0; i < COUNT_OF(parts); i++) {
		struct text part = {text.data + shape->parts[i].start, shape->parts[i].size};

		memcpy((char *)line + parts[i], &part, sizeof part);
	}
	line->traits = shape->traits;
	return true;
}

void shapes_free(struct shapes *shapes)
{
	dictionary_free(&shapes->keys);
	free(shapes->items);
}
