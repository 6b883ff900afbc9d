#include "filters/darshan/summary.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <time.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/staging.h"

enum { LONGEST_COMMAND = 240, SCREEN_LIST = 72, PAGE_LIST = 4000 }; /* characters */
enum { SHORTEST_SERIES = 5 };

void summary_open_log(struct summary *summary, struct input *input,
                      const struct extract_options *options, struct strings files)
{
	if (files.count > 1)
		die_usage("give one log, not %zu", files.count);
	if (options->labels.count > 0 || options->matches.count > 0 || options->members.count > 0 ||
	    options->path_labels || options->files_from || options->allow_truncated)
		die_usage("a summary shows one whole log, and takes no option that labels or picks "
		          "input");
	if (summary->page_folder && access(summary->page_folder, F_OK) == 0)
		die("%s: cannot make the folder: %s", summary->page_folder, strerror(EEXIST));
	if (!input_open(input, files.count > 0 ? files.items[0] : "-"))
		input_finish(input);
	input->transcript = &summary->warnings;
}

static bool is_screen(const struct summary *summary)
{
	return !summary->as_blocks && !summary->page_folder;
}

/* Notes. */

struct buffer *summary_start_note(struct summary *summary, const char *label)
{
	if (!is_screen(summary))
		buffer_add_string(&summary->text, "notes\t");
	if (label)
		buffer_printf(&summary->text, is_screen(summary) ? "%-10s" : "%s: ", label);
	return &summary->text;
}

struct buffer *summary_start_doubt(struct summary *summary)
{
	return summary->page_folder ? &summary->warnings : summary_start_note(summary, "note");
}

void summary_add_gap(struct summary *summary)
{
	if (is_screen(summary))
		buffer_add_byte(&summary->text, '\n');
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

static void add_command(struct buffer *line, struct text command)
{
	struct buffer cell = {0};

	cell_escape(&cell, command);
	screen_add_shortened(line, buffer_text(&cell), LONGEST_COMMAND);
	buffer_add_byte(line, '\n');
	buffer_free(&cell);
}

void summary_add_job(struct summary *summary, struct text id, struct text user, struct text ranks,
                     struct text start, struct text command)
{
	struct buffer *line = summary_start_note(summary, "job");

	buffer_printf(line, "%.*s of user %.*s, %.*s rank%s, started ", (int)id.size, id.data,
	              (int)user.size, user.data, (int)ranks.size, ranks.data,
	              text_is(ranks, "1") ? "" : "s");
	add_date(line, start);
	add_command(summary_start_note(summary, "command"), command);
}

/* Adds the first range or series of `ranks`, such as 3-7 or 0, 8, ..., 64; returns its length. */
static size_t add_run(struct buffer *out, const int64_t *ranks, size_t count)
{
	int64_t step = count > 1 ? ranks[1] - ranks[0] : 0;
	size_t length = 1;

	while (length < count && ranks[length] - ranks[length - 1] == step)
		length++;
	buffer_printf(out, "%" PRId64, ranks[0]);
	if (step == 1)
		buffer_printf(out, "-%" PRId64, ranks[length - 1]);
	else if (length >= SHORTEST_SERIES)
		buffer_printf(out, ", %" PRId64 ", ..., %" PRId64, ranks[1], ranks[length - 1]);
	else
		return 1;
	return length;
}

void summary_list_ranks(const struct summary *summary, struct buffer *out, const int64_t *ranks,
                        size_t count)
{
	size_t done = 0, end = out->size + (summary->page_folder ? PAGE_LIST : SCREEN_LIST);

	while (done < count && out->size < end) {
		buffer_add_string(out, done > 0 ? ", " : "");
		done += add_run(out, ranks + done, count - done);
	}
	if (done < count)
		buffer_printf(out, " and %zu more", count - done);
}

/* Tables. */

static bool has_rows(struct text table)
{
	text_cut(&table, '\n');
	return table.size > 0;
}

static void add_block(struct summary *summary, const char *name, struct text lines)
{
	while (lines.size > 0) {
		struct text line = text_cut(&lines, '\n');

		buffer_printf(&summary->text, "%s\t%.*s\n", name, (int)line.size, line.data);
	}
}

void summary_add_table(struct summary *summary, const char *name, struct buffer *rows,
                       const char *alignment)
{
	if (has_rows(buffer_text(rows))) {
		summary_add_gap(summary);
		if (is_screen(summary))
			screen_add_columns(&summary->text, buffer_text(rows), alignment);
		else
			add_block(summary, name, buffer_text(rows));
	}
	buffer_free(rows);
}

/* As a block, a finding is one note. */
static void add_finding(struct summary *summary, struct text labels, struct text cells)
{
	struct buffer *text = summary_start_note(summary, NULL);

	text_cut(&labels, '\t');
	buffer_add(text, text_cut(&cells, '\t'));
	while (cells.size > 0) {
		struct text label = text_cut(&labels, '\t'), cell = text_cut(&cells, '\t');

		if (cell.size == 0)
			continue;
		if (is_screen(summary))
			buffer_printf(text, "\n   %-10.*s", (int)label.size, label.data);
		else
			buffer_printf(text, ". %c%.*s: ", toupper((unsigned char)label.data[0]),
			              (int)label.size - 1, label.data + 1);
		buffer_add(text, cell);
	}
	buffer_add_byte(text, '\n');
}

void summary_add_findings(struct summary *summary, struct buffer *rows)
{
	struct text rest = buffer_text(rows), labels = text_cut(&rest, '\n');

	if (summary->page_folder) {
		summary_add_table(summary, "findings", rows, "l");
		return;
	}
	if (rest.size > 0)
		summary_add_gap(summary);
	while (rest.size > 0)
		add_finding(summary, labels, text_cut(&rest, '\n'));
	buffer_free(rows);
}

/* Output. */

/* Gathers the lines of a block, which may lie apart, without its name. */
static void write_block(const char *folder, struct text name, struct text lines)
{
	char *path = string_format("%s/%.*s.tsv", folder, (int)name.size, name.data);
	struct output output = output_create(path, path);

	while (lines.size > 0) {
		struct text line = text_cut(&lines, '\n');

		if (text_equal(text_cut(&line, '\t'), name))
			buffer_printf(&output.buffer, "%.*s\n", (int)line.size, line.data);
	}
	output_close(&output);
	free(path);
}

static void write_folder(struct summary *summary)
{
	const char *folder = staging_folder(summary->page_folder);
	struct dictionary names = {0};

	add_block(summary, "warnings", buffer_text(&summary->warnings));
	dictionary_add(&names, text_of("warnings"));
	for (struct text rest = buffer_text(&summary->text); rest.size > 0;) {
		struct text line = text_cut(&rest, '\n');

		dictionary_add(&names, text_cut(&line, '\t'));
	}
	for (size_t i = 0; i < names.count; i++)
		write_block(folder, dictionary_key(&names, i), buffer_text(&summary->text));
	staging_commit();
	dictionary_free(&names);
}

void summary_write(struct summary *summary)
{
	if (summary->page_folder)
		write_folder(summary);
	else
		screen_print(&summary->text);
}

void summary_free(struct summary *summary)
{
	buffer_free(&summary->text);
	buffer_free(&summary->warnings);
}
