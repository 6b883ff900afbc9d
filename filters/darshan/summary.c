#include "filters/darshan/summary.h"

#include <ctype.h>
#include <time.h>

#include "common/base/report.h"

enum { LONGEST_COMMAND = 240 };

void summary_open_log(struct input *input, const struct extract_options *options,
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

struct buffer *summary_start_note(struct summary *summary, const char *label)
{
	if (summary->as_blocks)
		buffer_add_string(&summary->text, "notes\t");
	if (label)
		buffer_printf(&summary->text, summary->as_blocks ? "%s: " : "%-10s", label);
	return &summary->text;
}

struct buffer *summary_start_detail(struct summary *summary, const char *label)
{
	if (summary->as_blocks) { /* where a note has one line */
		summary->text.size--;
		buffer_printf(&summary->text, ". %c%s: ", toupper((unsigned char)*label),
		              label + 1);
	} else {
		buffer_printf(&summary->text, "   %-10s", label);
	}
	return &summary->text;
}

void summary_add_gap(struct summary *summary)
{
	if (!summary->as_blocks)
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

void summary_add_table(struct summary *summary, const char *name, struct buffer *rows,
                       const char *alignment)
{
	summary_add_gap(summary);
	if (!summary->as_blocks)
		screen_add_columns(&summary->text, buffer_text(rows), alignment);
	for (struct text rest = buffer_text(rows); summary->as_blocks && rest.size > 0;) {
		struct text row = text_cut(&rest, '\n');

		buffer_printf(&summary->text, "%s\t%.*s\n", name, (int)row.size, row.data);
	}
	buffer_free(rows);
}
