#include "filters/records/json2tsv/selection.h"

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/base/report.h"
#include "filters/records/json2tsv/path.h"

static bool overlap(struct text a, struct text b)
{
	size_t shared = path_shared(a, b);

	return shared == a.size || shared == b.size;
}

static struct text last_name(struct text path)
{
	struct text name = text_of("value");

	while (path.size > 0)
		name = text_cut(&path, '.');
	return text_is(name, "*") ? text_of("value") : name;
}

static struct outer_value *add_value(struct selection *selection)
{
	selection->outer =
		reallocate(selection->outer, selection->outer_count + 1, sizeof *selection->outer);
	selection->outer[selection->outer_count] = (struct outer_value){.own_size = SIZE_MAX};
	return &selection->outer[selection->outer_count++];
}

/* Each * of the path gives a column: key, key2 and so on, or the NAME of NAME=*. */
static void set_records(struct selection *selection, struct text written)
{
	char *parsed = path_parse(written);
	struct buffer path = {0};

	for (struct text rest = text_of(parsed); rest.size > 0; buffer_add_byte(&path, '.')) {
		struct text part = text_cut(&rest, '.');

		if (!text_is(part, "*") && !text_ends(part, "=*")) {
			buffer_add(&path, part);
			continue;
		}
		struct outer_value *key = add_value(selection);
		struct text name = text_cut(&part, '=');

		key->name = text_of(name.size > 0 && part.size > 0 ? text_copy(name)
		                    : selection->outer_count > 1
		                            ? string_format("key%zu", selection->outer_count)
		                            : string_format("key"));
		key->star_size = path.size; /* what comes before it, until the whole is known */
		buffer_add_byte(&path, '*');
	}
	selection->records = text_of(buffer_string(&path));
	for (size_t i = 0; i < selection->outer_count; i++)
		selection->outer[i].star_size = path.size - selection->outer[i].star_size;
	free(parsed);
}

/* [NAME=]PATH */
static void add_outer(struct selection *selection, struct text argument)
{
	struct outer_value *value = add_value(selection);
	struct text written = argument;
	struct text name = text_find_byte(argument, '=') ? text_cut(&written, '=') : text_of("");

	value->path = text_of(path_parse(written));
	value->name = name.size > 0 ? name : path_shown(value->path);
	value->own_size = value->path.size - path_shared(value->path, selection->records);
	if (overlap(value->path, selection->records))
		die_usage("--with %s must lie outside the records, which --records chooses",
		          quote(argument).string);
	for (const struct outer_value *other = selection->outer; other < value; other++)
		if (other->path.data && overlap(value->path, other->path))
			die_usage("--with %s and %s overlap", quote(path_shown(other->path)).string,
			          quote(path_shown(value->path)).string);
}

struct selection selection_make(const char *records, const struct strings *with)
{
	struct selection selection = {0};

	set_records(&selection, text_of(records ? records : ""));
	selection.scalar_name = last_name(selection.records);
	for (size_t i = 0; i < with->count; i++)
		for (struct text list = text_of(with->items[i]); list.size > 0;)
			add_outer(&selection, text_cut(&list, ','));
	return selection;
}

void selection_free(struct selection *selection)
{
	for (size_t i = 0; i < selection->outer_count; i++)
		free((void *)(selection->outer[i].star_size > 0 ? selection->outer[i].name
		                                                : selection->outer[i].path)
		             .data);
	free(selection->outer);
	free((void *)selection->records.data);
}
