#include "common/format/screen.h"

#include <ctype.h>
#include <stdio.h>
#include <time.h>

#include "common/base/report.h"

enum { MOST_COLUMNS = 16, LONGEST_COMMAND = 240 };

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

void screen_open_log(struct input *input, const struct extract_options *options,
                     struct strings files)
{
	if (files.count > 1)
		die_usage("give one log, not %zu", files.count);
	if (options->labels.count > 0 || options->matches.count > 0 || options->members.count > 0 ||
	    options->path_labels || options->files_from || options->allow_truncated)
		die_usage("a summary shows one whole log, and takes no option that labels or picks "
		          "input");
	if (!input_open(input, files.count > 0 ? files.items[0] : "-"))
		input_finish(input);
}

/* Notes. */

struct buffer *screen_start_note(struct screen *screen, const char *label)
{
	if (screen->as_blocks)
		buffer_add_string(&screen->text, "notes\t");
	if (label)
		buffer_printf(&screen->text, screen->as_blocks ? "%s: " : "%-10s", label);
	return &screen->text;
}

struct buffer *screen_start_detail(struct screen *screen, const char *label)
{
	if (screen->as_blocks) { /* where a note has one line */
		screen->text.size--;
		buffer_printf(&screen->text, ". %c%s: ", toupper((unsigned char)*label), label + 1);
	} else {
		buffer_printf(&screen->text, "   %-10s", label);
	}
	return &screen->text;
}

void screen_add_gap(struct screen *screen)
{
	if (!screen->as_blocks)
		buffer_add_byte(&screen->text, '\n');
}

static void add_date(struct buffer *line, struct text unix_time)
{
	struct text fraction = unix_time;
	struct figure date;
	struct tm parts;
	int64_t seconds;

	if (text_to_integer(text_cut(&fraction, '.'), &seconds) &&
	    gmtime_r(&(time_t){seconds}, &parts) &&
	    strftime(date.string, sizeof date.string, "%F %T UTC", &parts) > 0)
		buffer_printf(line, "%s\n", date.string);
	else
		buffer_printf(line, "at %.*s\n", (int)unix_time.size, unix_time.data);
}

static bool starts_character(char byte)
{
	return ((unsigned char)byte & 0xc0) != 0x80;
}

static void add_command(struct buffer *line, struct text command)
{
	size_t before = line->size;

	cell_escape(line, command);
	if (line->size - before > LONGEST_COMMAND) {
		line->size = before + LONGEST_COMMAND - strlen("...");
		while (line->size > before && !starts_character(line->data[line->size]))
			line->size--;
		buffer_add_string(line, "...");
	}
	buffer_add_byte(line, '\n');
}

void screen_add_job(struct screen *screen, struct text id, struct text user, struct text ranks,
                    struct text start, struct text command)
{
	struct buffer *line = screen_start_note(screen, "job");

	buffer_printf(line, "%.*s of user %.*s, %.*s rank%s, started ", (int)id.size, id.data,
	              (int)user.size, user.data, (int)ranks.size, ranks.data,
	              text_is(ranks, "1") ? "" : "s");
	add_date(line, start);
	add_command(screen_start_note(screen, "command"), command);
}

/* Tables. */

static size_t count_characters(struct text text)
{
	size_t count = 0;

	for (size_t i = 0; i < text.size; i++)
		count += starts_character(text.data[i]);
	return count;
}

static void measure(struct text row, size_t widths[MOST_COLUMNS])
{
	for (size_t i = 0; row.size > 0 && i < MOST_COLUMNS; i++) {
		size_t width = count_characters(text_cut(&row, '\t'));

		widths[i] = width > widths[i] ? width : widths[i];
	}
}

static void add_aligned(struct buffer *out, struct text row, const size_t *widths,
                        const char *alignment)
{
	for (size_t i = 0; row.size > 0 && i < MOST_COLUMNS;
	     i++, alignment += alignment[1] != '\0') {
		struct text cell = text_cut(&row, '\t');
		int padding = (int)(widths[i] - count_characters(cell));

		buffer_printf(out, "%*s%.*s%*s  ", *alignment == 'r' ? padding : 0, "",
		              (int)cell.size, cell.data, *alignment == 'l' ? padding : 0, "");
	}
	while (out->data[out->size - 1] == ' ')
		out->size--;
	buffer_add_byte(out, '\n');
}

void screen_add_table(struct screen *screen, const char *name, struct buffer *rows,
                      const char *alignment)
{
	size_t widths[MOST_COLUMNS] = {0};

	screen_add_gap(screen);
	for (struct text rest = buffer_text(rows); rest.size > 0;)
		measure(text_cut(&rest, '\n'), widths);
	for (struct text rest = buffer_text(rows); rest.size > 0;) {
		struct text row = text_cut(&rest, '\n');

		if (screen->as_blocks)
			buffer_printf(&screen->text, "%s\t%.*s\n", name, (int)row.size, row.data);
		else
			add_aligned(&screen->text, row, widths, alignment);
	}
	buffer_free(rows);
}

void screen_print(struct screen *screen)
{
	struct buffer *text = &screen->text;
	struct output output = output_standard();

	for (char *byte = text->data; byte < text->data + text->size; byte++)
		if (((unsigned char)*byte < ' ' && *byte != '\n' && *byte != '\t') ||
		    *byte == '\177')
			*byte = '?';
	output_write(&output, buffer_text(text));
	output_close(&output);
	buffer_free(text);
}
