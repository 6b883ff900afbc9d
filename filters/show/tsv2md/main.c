#include <ctype.h>
#include <locale.h>
#include <wchar.h>

#include "common/base/memory.h"
#include "common/format/escape.h"
#include "common/table/display.h"

/* A cell past WIDEST sticks out, or one long note would pad every row. */
enum { NARROWEST = 3, WIDEST = 120 };

static struct table_options reading;
static struct display_options showing;
static struct display display;
static struct output output;
static struct buffer marked;

/* In a cell of a table in GitHub's Markdown. */
static bool is_markup(struct character character)
{
	struct text before = character.before, after = character.after;

	switch (character.bytes.data[0]) {
	case '_': /* inside a word it starts no emphasis */
		return before.size == 0 || after.size == 0 ||
		       !isalnum((unsigned char)text_end(before)[-1]) ||
		       !isalnum((unsigned char)after.data[0]);
	case ':': /* in a bare link, the other escapes would show */
		return text_starts(after, "//");
	case '.':
		return text_ends(before, "www");
	default:
		return strchr("\\`*[]<>|&~$", character.bytes.data[0]) != NULL;
	}
}

static void write_character(struct buffer *out, struct character character)
{
	if (iscntrl((unsigned char)character.bytes.data[0])) {
		buffer_printf(out, "&#%d;", character.bytes.data[0]);
		return;
	}
	if (is_markup(character))
		buffer_add_byte(out, '\\');
	buffer_add(out, character.bytes);
}

/* Appends `text` so that it renders as itself. What cannot be markup is left bare, to read well. */
static void markdown_escape(struct buffer *out, struct text text)
{
	static const struct escape_rules rules = {{['\n'] = "<br>"}, write_character};

	escape(out, text, &rules);
}

static size_t character_width(struct text character)
{
	static locale_t unicode;
	wchar_t code;

	if (!unicode)
		unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
	locale_t before = uselocale(unicode);
	size_t size = mbrtowc(&code, character.data, character.size, &(mbstate_t){0});
	int width = size == character.size ? wcwidth(code) : -1;
	uselocale(before);
	return width < 0 ? 1 : (size_t)width;
}

/* How many of a terminal's columns it takes, whatever the user's locale. */
static size_t markdown_width(struct text text)
{
	size_t width = 0;

	while (text.size > 0) {
		size_t size = (unsigned char)text.data[0] < 0x80 ? 1 : text_utf8_step(text);

		width += size > 1 ? character_width((struct text){text.data, size}) : 1;
		text = text_after(text, size > 1 ? size : 1);
	}
	return width;
}

static struct text marked_cell(size_t row, size_t column)
{
	struct display_cell cell = display_cell(&display, row, column);
	const char *bold = cell.is_best ? "**" : "";

	buffer_set(&marked, text_of(bold));
	markdown_escape(&marked, cell.text);
	buffer_add_string(&marked, bold);
	return buffer_text(&marked);
}

static size_t *measure_columns(void)
{
	size_t *widths = allocate(display.width, sizeof *widths);

	for (size_t column = 0; column < display.width; column++)
		widths[column] = NARROWEST;
	for (size_t row = 0; row <= display.row_count; row++)
		for (size_t column = 0; column < display.width; column++) {
			size_t width = markdown_width(marked_cell(row, column));

			if (width > widths[column] && width <= WIDEST)
				widths[column] = width;
		}
	return widths;
}

static void repeat(char byte, size_t count)
{
	memset(buffer_reserve(&output.buffer, count), byte, count);
	output.buffer.size += count;
}

static void write_row(size_t row, const size_t *widths)
{
	for (size_t column = 0; column < display.width; column++) {
		struct text cell = marked_cell(row, column);
		size_t width = markdown_width(cell);
		size_t gap = width < widths[column] ? widths[column] - width : 0;
		size_t before = display_is_numeric(&display, column) ? gap : 0;

		buffer_add_byte(&output.buffer, '|');
		repeat(' ', 1 + before);
		buffer_add(&output.buffer, cell);
		repeat(' ', 1 + gap - before);
	}
	buffer_add_string(&output.buffer, "|\n");
	output_advance(&output);
}

static void write_rule(const size_t *widths)
{
	for (size_t column = 0; column < display.width; column++) {
		buffer_add_string(&output.buffer, "| ");
		repeat('-', widths[column] - 1);
		buffer_add_string(&output.buffer,
		                  display_is_numeric(&display, column) ? ": " : "- ");
	}
	buffer_add_string(&output.buffer, "|\n");
}

int main(int argc, char **argv)
{
	struct command command = {.usage = "[OPTION]... [FILE]...",
	                          .summary = "Write a table as Markdown, aligned so that it also "
	                                     "reads well in a terminal.",
	                          .example =
	                                  "tsv2md --digits 1 --best latency:min tables/caches.tsv"};

	display_add_options(&command, &showing);
	table_add_options(&command, &reading);
	display_open(&display, &showing, &reading, options_parse(&command, argc, argv));

	output = output_standard();
	size_t *widths = measure_columns();
	write_row(0, widths);
	write_rule(widths);
	for (size_t row = 1; row <= display.row_count; row++)
		write_row(row, widths);
	free(widths);
	display_free(&display);
	output_close(&output);
	return EXIT_SUCCESS;
}
