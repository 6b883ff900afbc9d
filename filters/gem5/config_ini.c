/* config.ini: a [path] for each object, its NAME=VALUE lines, and an empty line. */
#include "common/base/report.h"
#include "filters/gem5/config.h"

struct ini {
	struct config *config;
	struct input *input;
	struct dictionary objects;
	struct buffer object;
	bool is_open; /* no empty line has followed the last section */
};

static void begin_section(struct ini *ini, struct text path)
{
	buffer_set(&ini->object, path);
	dictionary_add(&ini->objects, path);
	ini->is_open = true;
}

static void read_line(struct ini *ini, struct text line)
{
	struct text value = line, name = text_trim(text_cut(&value, '='));
	bool has_begun = ini->object.size > 0;

	if (ini->input->unterminated && (has_begun || line.data[0] == '['))
		input_fail_cut(ini->input, "the last line has no newline, so it may be cut");
	else if (line.size > 2 && text_starts(line, "[") && text_ends(line, "]"))
		begin_section(ini, text_trim((struct text){line.data + 1, line.size - 2}));
	else if (!has_begun)
		input_fail(ini->input,
		           "not gem5's config.ini or config.json: expected a [section], not %s",
		           quote(line).string);
	else if (name.size == 0 || !text_find_byte(line, '='))
		input_fail(ini->input, "expected NAME=VALUE or a [section], not %s",
		           quote(line).string);
	else
		config_add(ini->config, ini->input, buffer_text(&ini->object), name,
		           text_trim(value));
}

/* Leaves in `ini->object` the first child of this object that has no section. */
static bool lacks_child(struct ini *ini, struct text parent)
{
	struct text children = config_find(ini->config, parent, "children");

	while (children.size > 0) {
		ini->object.size = 0;
		if (!text_is(parent, "root")) {
			buffer_add(&ini->object, parent);
			buffer_add_byte(&ini->object, '.');
		}
		buffer_add(&ini->object, text_word(&children));
		if (dictionary_find(&ini->objects, buffer_text(&ini->object)) == DICTIONARY_ABSENT)
			return true;
	}
	return false;
}

/*
 * The format has no end marker, but gem5 writes the root, every child, and an empty line after
 * each. People's excerpts need not, so these are warnings, and only where gem5's own eventq_index
 * shows.
 */
static void look_for_cut(struct ini *ini)
{
	struct input *input = ini->input;
	struct text last = buffer_text(&ini->object), first = dictionary_key(&ini->objects, 0);

	if (!config_find(ini->config, first, "eventq_index").data)
		return;
	if (ini->is_open) {
		input_warn(input, "no empty line ends the section %s, so the file may be cut",
		           quote(last).string);
		return;
	}
	buffer_set(&ini->object, text_of("root"));
	bool lacks = dictionary_find(&ini->objects, text_of("root")) == DICTIONARY_ABSENT;

	for (size_t i = 0; i < ini->objects.count && !lacks; i++)
		lacks = lacks_child(ini, dictionary_key(&ini->objects, i));
	if (lacks)
		input_warn(input, "there is no section for %s, so the file may be cut",
		           quote(buffer_text(&ini->object)).string);
}

void config_read_ini(struct config *config, struct input *input)
{
	struct ini ini = {config, input};

	for (struct text line; input_line(input, &line);) {
		line = text_trim(line);
		if (line.size == 0)
			ini.is_open = false;
		else if (line.data[0] != '#' && line.data[0] != ';')
			read_line(&ini, line);
	}
	input->line = 0;
	if (ini.objects.count > 0 && !input->failure)
		look_for_cut(&ini);
	dictionary_free(&ini.objects);
	buffer_free(&ini.object);
}
