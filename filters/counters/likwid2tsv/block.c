#include "filters/counters/likwid2tsv/block.h"

#include "filters/counters/likwid2tsv/split.h"

static bool parse_group(struct text rest, struct heading *heading)
{
	bool is_nameless = text_take(&rest, "Group: ") || text_take(&rest, "Group,");

	if (!is_nameless && !text_take(&rest, "Group "))
		return false;
	heading->number = text_digits(&rest);
	rest = without_padding(rest);
	if (heading->number.size == 0 || !(is_nameless ? rest.size == 0 : text_take(&rest, ": ")))
		return false;
	heading->group = text_trim(rest);
	return true;
}

bool heading_parse(struct text line, struct heading *heading)
{
	const char *comma = NULL;

	heading->region = text_of("");
	if (!text_take(&line, "Region "))
		return parse_group(line, heading);
	for (struct text rest = line; text_find(rest, ", Group ");) {
		comma = text_find(rest, ", Group ");
		rest = text_between(comma + 1, text_end(line));
	}
	if (!comma)
		return false;
	heading->region = text_between(line.data, comma);
	return parse_group(text_between(comma + strlen(", "), text_end(line)), heading);
}

/* "Group 1 Raw", or "Metric", or either with " STAT". */
static bool parse_part(struct text field, struct announcement *announcement)
{
	if (!text_take(&field, "Group "))
		return false;
	announcement->heading.number = text_digits(&field);
	announcement->opens_block = text_is(field, " Raw");
	return announcement->heading.number.size > 0 &&
	       (text_take(&field, " Raw") || text_take(&field, " Metric")) &&
	       (field.size == 0 || text_is(field, " STAT"));
}

/* A region's name and a list of events may both hold commas. */
bool announcement_parse(const struct cells *fields, struct announcement *announcement)
{
	const struct text *items = fields->items;
	struct heading *heading = &announcement->heading;
	size_t part = 1, last = fields->count - 1;

	if (fields->count < 4 || !text_to_unsigned(items[last], &announcement->rows))
		return false;
	while (part + 1 < last && !parse_part(items[part], announcement))
		part++;
	if (part + 1 == last)
		return false;
	heading->group = text_between(items[part + 1].data, text_end(items[last - 1]));
	heading->region =
		part > 1 ? text_between(items[1].data, text_end(items[part - 1])) : text_of("");
	return part == 1 || text_take(&heading->region, "Region ");
}

static void forget(struct device_blocks *had)
{
	dictionary_free(&had->seen);
	dictionary_free(&had->groups);
	dictionary_free(&had->names);
}

void block_end_run(struct block *block)
{
	block->is_in_run = false;
	forget(&block->cpus);
	forget(&block->gpus);
}

/* Every list of events is called Custom, so a second group of one name has its number too. */
static void name_group(struct block *block, struct device_blocks *had, struct heading heading)
{
	if (dictionary_add_new(&had->groups, heading.number)) {
		buffer_set(&block->key, heading.group.size > 0 ? heading.group : heading.number);
		while (!dictionary_add_new(&had->names, buffer_text(&block->key))) {
			buffer_add_byte(&block->key, ' ');
			buffer_add(&block->key, heading.number);
		}
	}
	buffer_set(&block->group,
	           dictionary_key(&had->names, dictionary_find(&had->groups, heading.number)));
}

/* Whether the run has a group of this number under another name. */
static bool is_renamed(const struct device_blocks *had, struct heading heading)
{
	size_t group = dictionary_find(&had->groups, heading.number);

	if (group == DICTIONARY_ABSENT)
		return false;
	struct text name = dictionary_key(&had->names, group);
	if (name.size > heading.group.size && name.data[heading.group.size] == ' ')
		name.size = heading.group.size;
	return !text_equal(name, heading.group.size > 0 ? heading.group : heading.number);
}

void block_enter(struct block *block, struct heading heading, bool is_of_gpus)
{
	struct device_blocks *had = is_of_gpus ? &block->gpus : &block->cpus;

	buffer_set(&block->key, heading.number);
	buffer_add_byte(&block->key, ' ');
	buffer_add(&block->key, heading.region);
	if (dictionary_find(&had->seen, buffer_text(&block->key)) != DICTIONARY_ABSENT ||
	    is_renamed(had, heading))
		block_end_run(block);
	dictionary_add(&had->seen, buffer_text(&block->key));
	buffer_set(&block->region, heading.region);
	name_group(block, had, heading);
}

void block_free(struct block *block)
{
	block_end_run(block);
	buffer_free(&block->region);
	buffer_free(&block->group);
	buffer_free(&block->key);
}
