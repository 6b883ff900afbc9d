#include "filters/records/sacct2tsv/layout.h"

#include <ctype.h>

#include "common/base/memory.h"
#include "common/base/report.h"

static void clear(struct layout *layout, enum layout_style style)
{
	while (layout->count > 0)
		free(layout->columns[--layout->count].name);
	layout->style = style;
	layout->closes = layout->is_trimmed = false;
}

/* A field that we do not know is text. A `width` of 0 is the field's usual one. */
static struct column *add_column(struct layout *layout, const struct field *field, struct text name,
                                 size_t width)
{
	layout->columns = grow(layout->columns, &layout->capacity, layout->count + 1,
	                       sizeof *layout->columns);
	struct column *column = &layout->columns[layout->count++];

	*column = (struct column){
		text_copy(field ? text_of(field->name) : name), field ? field->kind : FIELD_TEXT,
		.start = layout->count > 1 ? column[-1].start + column[-1].width + 1 : 0,
		.width = width == 0 && field ? field->width : width};
	return column;
}

void layout_name(struct layout *layout, const struct strings *names, const char *delimiter)
{
	clear(layout, LAYOUT_NAMED);
	buffer_set(&layout->delimiter, text_of(delimiter));
	for (size_t i = 0; i < names->count; i++) {
		struct text rest = text_of(names->items[i]), name = text_cut(&rest, '%');
		uint64_t width;

		text_take(&rest, "-");
		add_column(layout, field_shortened(name), name,
		           text_to_unsigned(rest, &width) && width < INPUT_LINE_LIMIT ? width : 0);
	}
}

static struct text take_run(struct text *rest, bool of_letters)
{
	const char *start = rest->data;

	while (rest->size > 0 && (isalnum((unsigned char)rest->data[0]) != 0) == of_letters)
		*rest = text_after(*rest, 1);
	return text_between(start, rest->data);
}

/* Takes what stands between two names. It comes without the spaces around it, or as one space. */
static struct text take_marks(struct text *rest)
{
	struct text marks = take_run(rest, false);

	while (marks.size > 1 && text_take(&marks, " "))
		continue;
	while (marks.size > 1 && text_ends(marks, " "))
		marks.size--;
	return marks;
}

/* Names, most of which we know, with the same marks between them. */
static bool is_header(struct text line, struct text *delimiter)
{
	size_t count = 0, known = 0;

	*delimiter = text_of("");
	for (; line.size > 0; count++) {
		struct text name = take_run(&line, true), marks = take_marks(&line);

		if (count == 0)
			*delimiter = marks;
		if (name.size == 0 || is_digit(name.data[0]) ||
		    (marks.size > 0 && !text_equal(marks, *delimiter)))
			return false;
		known += field_named(name) != NULL;
	}
	return 2 * known > count;
}

static void read_names(struct layout *layout, struct text line, struct text delimiter)
{
	clear(layout, text_is(delimiter, " ") ? LAYOUT_UNRULED : LAYOUT_DELIMITED);
	buffer_set(&layout->delimiter, delimiter.size > 0 ? delimiter : text_of("|"));
	while (line.size > 0) {
		struct text name = take_run(&line, true);

		add_column(layout, field_named(name), name, 0);
		layout->closes = take_run(&line, false).size > 0;
	}
}

static bool is_rule(struct text line)
{
	line = text_trim(line);
	for (size_t i = 0; i < line.size; i++)
		if (line.data[i] != '-' && line.data[i] != ' ')
			return false;
	return line.size > 0;
}

static size_t count_words(struct text line)
{
	size_t count = 0;

	while (text_word(&line).size > 0)
		count++;
	return count;
}

/* Names go by their order where they can, as the header may have lost its leading blanks. */
static void read_rule(struct layout *layout, struct input *input, struct text header,
                      struct text rule)
{
	struct text names = header;
	bool goes_by_order = count_words(header) == count_words(rule);

	clear(layout, LAYOUT_RULED);
	for (struct text rest = rule, run; (run = text_word(&rest)).size > 0;) {
		size_t start = (size_t)(run.data - rule.data);
		struct text name = goes_by_order ? text_word(&names)
		                                 : text_trim(line_slice(header, start, run.size));
		const struct field *field = field_named(name);

		if (!field && name.size == run.size)
			field = field_cut(name);
		if (name.size == 0 || (!field && name.size == run.size && field_shortened(name)))
			input_fail(input,
			           "the header's %s does not tell which field it is; run sacct "
			           "with -P, which cuts nothing",
			           quote(name).string);
		if (layout->count == 0)
			layout->is_trimmed =
				name.data == header.data && !text_starts(name, "JobID");
		add_column(layout, field, name, run.size)->start = start;
	}
}

/* Letters and blanks, with a word that starts a field's name. */
static bool may_be_ruled(struct text line)
{
	size_t count = 0, known = 0;

	for (struct text word; (word = text_word(&line)).size > 0; count++) {
		struct text rest = word;

		if (is_digit(word.data[0]) || take_run(&rest, true).size < word.size)
			return false;
		known += field_shortened(word) != NULL;
	}
	return 2 * known > count;
}

bool layout_take_header(struct layout *layout, struct input *input, struct text *line)
{
	struct text delimiter, next;
	size_t ahead = 0;

	if (is_digit(line->data[0])) /* most rows start so */
		return false;
	if (may_be_ruled(*line)) {
		buffer_set(&layout->header, *line);
		*line = buffer_text(&layout->header);
		if (input_peek_line(input, &ahead, &next) && is_rule(next)) {
			read_rule(layout, input, *line, next);
			input_line(input, &next);
			return true;
		}
	}
	struct text names = text_trim(*line);
	if (!is_header(names, &delimiter) || (delimiter.size == 0 && layout->count > 1) ||
	    (text_is(delimiter, " ") && layout->style == LAYOUT_RULED))
		return false;
	read_names(layout, names, delimiter);
	return true;
}

struct column *layout_find(const struct layout *layout, const char *name)
{
	for (size_t i = 0; i < layout->count; i++)
		if (strcmp(layout->columns[i].name, name) == 0)
			return &layout->columns[i];
	return NULL;
}

void layout_free(struct layout *layout)
{
	clear(layout, LAYOUT_NONE);
	free(layout->columns);
	buffer_free(&layout->delimiter);
	buffer_free(&layout->header);
	buffer_free(&layout->line);
}
