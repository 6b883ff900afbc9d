#include "filters/records/json2tsv/selection.h"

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
	return name;
}

/* [NAME=]PATH */
static void add_outer(struct selection *selection, struct text argument)
{
	struct outer_value *value = &selection->outer[selection->outer_count++];
	struct text written = argument;
	struct text name = text_find_byte(argument, '=') ? text_cut(&written, '=') : text_of("");

	value->path = text_of(path_parse(written));
	value->name = name.size > 0 ? name : path_shown(value->path);
	value->own_size = value->path.size - path_shared(value->path, selection->records);
	if (overlap(value->path, selection->records))
		die_usage("--with %s must lie outside the records, which --records chooses",
		          quote(argument).string);
	for (const struct outer_value *other = selection->outer; other < value; other++)
		if (overlap(value->path, other->path))
			die_usage("--with %s and %s overlap", quote(path_shown(other->path)).string,
			          quote(path_shown(value->path)).string);
}

struct selection selection_make(const char *records, const struct strings *with)
{
	struct selection selection = {text_of(path_parse(text_of(records ? records : "")))};

	selection.scalar_name = last_name(selection.records);
	for (size_t i = 0; i < with->count; i++)
		for (struct text list = text_of(with->items[i]); list.size > 0;) {
			selection.outer = reallocate(selection.outer, selection.outer_count + 1,
			                             sizeof *selection.outer);
			add_outer(&selection, text_cut(&list, ','));
		}
	return selection;
}

void selection_free(struct selection *selection)
{
	for (size_t i = 0; i < selection->outer_count; i++)
		free((void *)selection->outer[i].path.data);
	free(selection->outer);
	free((void *)selection->records.data);
}
