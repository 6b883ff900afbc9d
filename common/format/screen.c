#include "common/format/screen.h"

#include <stdio.h>

#include "common/base/memory.h"
#include "common/io/output.h"

struct figure show_seconds(double time)
{
	struct figure figure;

	snprintf(figure.string, sizeof figure.string,
	         (time > 0 && time < 0.01) || time >= 1e30 ? "%.2e" : "%.3f", time);
	return figure;
}

struct figure show_bytes(double count)
{
	static const char prefixes[] = " KMGTPEZY";
	struct figure figure;
	size_t power = 0;

	for (; count >= 1024 && prefixes[power + 1]; power++)
		count /= 1024;
	if (power == 0)
		snprintf(figure.string, sizeof figure.string, "%.0f B", count);
	else
		snprintf(figure.string, sizeof figure.string, "%.1f %ciB", count, prefixes[power]);
	return figure;
}

struct figure show_share(double part, double whole)
{
	struct figure figure = {"-"};

	if (whole > 0)
		snprintf(figure.string, sizeof figure.string, "%.1f%%", 100 * part / whole);
	return figure;
}

static bool starts_character(char byte)
{
	return ((unsigned char)byte & 0xc0) != 0x80;
}

static size_t count_characters(struct text text)
{
	size_t count = 0;

	for (size_t i = 0; i < text.size; i++)
		count += starts_character(text.data[i]);
	return count;
}

void screen_add_shortened(struct buffer *screen, struct text text, size_t most)
{
	size_t count = count_characters(text);
	const char *ending = count > most ? "..." : "";

	while (count > most - strlen(ending))
		count -= starts_character(text.data[--text.size]);
	buffer_add(screen, text);
	buffer_add_string(screen, ending);
}

/* The width of each column. The caller frees them. */
static size_t *measure(struct text rows)
{
	size_t *widths = allocate(1, sizeof *widths), capacity = 1;

	while (rows.size > 0) {
		struct text row = text_cut(&rows, '\n');

		for (size_t i = 0; row.size > 0; i++) {
			size_t width = count_characters(text_cut(&row, '\t'));

			widths = grow(widths, &capacity, i + 1, sizeof *widths);
			widths[i] = width > widths[i] ? width : widths[i];
		}
	}
	return widths;
}

static void add_row(struct buffer *screen, struct text row, const size_t *widths,
                    const char *alignment)
{
	size_t start = screen->size;

	for (; row.size > 0; widths++, alignment += alignment[1] != '\0') {
		struct text cell = text_cut(&row, '\t');
		int padding = (int)(*widths - count_characters(cell));

		buffer_printf(screen, "%*s%.*s%*s  ", *alignment == 'r' ? padding : 0, "",
		              (int)cell.size, cell.data, *alignment == 'l' ? padding : 0, "");
	}
	while (screen->size > start && screen->data[screen->size - 1] == ' ')
		screen->size--;
	buffer_add_byte(screen, '\n');
}

void screen_add_columns(struct buffer *screen, struct text rows, const char *alignment)
{
	size_t *widths = measure(rows);

	while (rows.size > 0)
		add_row(screen, text_cut(&rows, '\n'), widths, alignment);
	free(widths);
}

void screen_print(struct buffer *screen)
{
	struct output output = output_standard();

	for (size_t i = 0; i < screen->size; i++) {
		unsigned char byte = (unsigned char)screen->data[i];

		if ((byte < ' ' && byte != '\n' && byte != '\t') || byte == '\177')
			screen->data[i] = '?';
	}
	output_write(&output, buffer_text(screen));
	output_close(&output);
	buffer_free(screen);
}
