#include "filters/counters/likwid2tsv/reader.h"

#include "common/base/report.h"
#include "filters/counters/likwid2tsv/body.h"
#include "filters/counters/likwid2tsv/split.h"

static const char *const complaints[] = {
	[DUE_RESULTS] = "likwid started here but printed no results: the run failed, or is cut",
	[DUE_EVENTS] = "no table of events follows, so the output may be cut",
	[DUE_METRICS] = "no table of metrics follows, so the output may be cut",
	[DUE_ROWS] = "this timeline has no rows; likwid prints them to standard error",
};

static void warn_at(struct input *input, size_t line, const char *message)
{
	size_t current = input->line;

	input->line = line;
	input_warn(input, "%s", message);
	input->line = current;
}

static void expect(struct reader *reader, enum due due)
{
	reader->outlook.due = due;
	reader->outlook.due_line = reader->lines.input->line;
}

static void check_nothing_due(struct reader *reader)
{
	struct outlook *outlook = &reader->outlook;

	reader->has_bare_headers |= outlook->due == DUE_ROWS;
	if (outlook->due != DUE_NONE && !reader->lines.input->failure)
		warn_at(reader->lines.input, outlook->due_line, complaints[outlook->due]);
	outlook->due = DUE_NONE;
}

/* Tables. */

static void open_block(struct reader *reader, struct heading heading)
{
	if (reader->outlook.due != DUE_RESULTS)
		check_nothing_due(reader);
	if (reader->timeline.row_count > 0)
		block_end_run(&reader->block);
	timeline_free(&reader->timeline);
	block_enter(&reader->block, heading, grid_is_of_gpus(&reader->grid));
	readings_forget(&reader->readings);
	reader->outlook.tables = 0;
	reader->outlook.has_heading = false;
	expect(reader, DUE_EVENTS);
}

/* Tables that were picked out of their blocks begin a run where a kind of table comes again. */
static void place_table(struct reader *reader)
{
	struct heading heading = {text_of(""), text_of(""), text_of("")};
	unsigned bit = 1U << (2 * reader->grid.kind + reader->grid.name_width - 1);

	if (reader->outlook.has_heading) {
		heading_parse(buffer_text(&reader->heading), &heading);
		if (heading.group.size == 0)
			heading.region = buffer_text(&reader->region);
		open_block(reader, heading);
	} else if (reader->outlook.tables & bit ||
	           (!reader->block.is_in_run && reader->outlook.due != DUE_EVENTS)) {
		block_end_run(&reader->block);
		open_block(reader, heading);
		expect(reader, DUE_NONE);
	}
	reader->outlook.tables |= bit;
}

/* False if its rows are not to be written. */
static bool judge_table(struct reader *reader, enum ending ending, size_t head_line)
{
	struct input *input = reader->lines.input;

	if (ending == ENDING_INTERRUPTED && reader->forgives_cuts)
		input_warn(input, "other text interrupts the table from line %zu", head_line);
	else if (ending == ENDING_INTERRUPTED)
		input_fail_cut(input, "other text interrupts the table from line %zu", head_line);
	else if (ending == ENDING_CUT)
		input_fail_cut(input, "the input ends inside the table from line %zu", head_line);
	return !input->failure || (input->cut && reader->forgives_cuts);
}

static void note_table(struct reader *reader)
{
	const struct grid *grid = &reader->grid;

	if (grid->kind == KIND_EVENT || grid->kind == KIND_METRIC)
		expect(reader,
		       grid->kind == KIND_EVENT && !grid->has_runtime ? DUE_METRICS : DUE_NONE);
}

/* Starts on a head row that the grid has taken. `separator` is 0 for a ruled table. */
static bool read_table(struct reader *reader, char separator)
{
	enum { INFO_ROWS = 2 }; /* which lie inside a table of events, and are not announced */
	struct lines *lines = &reader->lines;
	struct grid *grid = &reader->grid;
	uint64_t rows = grid->kind == KIND_INFO ? INFO_ROWS : reader->outlook.announced_rows;
	size_t head_line = lines->input->line;

	place_table(reader);
	if (grid->kind != KIND_INFO)
		reader->outlook.announced_rows = 0;
	lines->input->in_report = true;
	enum ending ending =
		separator ? body_read_separated(lines, grid, &reader->cells, separator, rows)
			  : body_read_ruled(lines, grid, &reader->cells);
	if (!judge_table(reader, ending, head_line))
		return false;
	note_table(reader);
	reader->sheet = grid_sheet(grid);
	readings_check(&reader->readings, grid);
	return true;
}

static bool expects_table(const struct outlook *outlook)
{
	return outlook->due == DUE_EVENTS || outlook->due == DUE_METRICS;
}

/* Where a table is due, its columns may have any names. */
static bool is_head(struct reader *reader)
{
	return grid_begin(&reader->grid, &reader->cells,
	                  reader->outlook.announced_rows > 0 || expects_table(&reader->outlook));
}

/* Other lines. */

/* It becomes a heading, as only the head row will tell whether the block is of CPUs or GPUs. */
static void take_announcement(struct reader *reader)
{
	struct announcement announcement;
	const struct heading *heading = &announcement.heading;

	if (!announcement_parse(&reader->cells, &announcement))
		return;
	if (announcement.opens_block || !reader->block.is_in_run) {
		buffer_set(&reader->region, heading->region);
		reader->heading.size = 0;
		buffer_printf(&reader->heading, "Region %s, Group %.*s: %.*s",
		              buffer_string(&reader->region), (int)heading->number.size,
		              heading->number.data, (int)heading->group.size, heading->group.data);
		reader->outlook.has_heading = true;
	}
	reader->outlook.announced_rows = announcement.rows;
	reader->outlook.follows_likwid = true;
}

/* A heading counts only once a table follows, since programs print "Group: 1" too. */
static void take_heading(struct reader *reader, struct text line)
{
	if (reader->outlook.region_line + 1 != reader->outlook.count)
		reader->region.size = 0;
	buffer_set(&reader->heading, line);
	reader->outlook.has_heading = true;
	reader->outlook.since_banner = 0;
}

/* With -o each block has a banner, and one rule under it. Any other banner begins a run. */
static void take_text(struct reader *reader, struct text line)
{
	struct outlook *outlook = &reader->outlook;
	struct heading heading;

	if (heading_parse(line, &heading)) {
		take_heading(reader, line);
	} else if (text_starts(line, "Region: ") || text_starts(line, "Region,")) {
		text_cut(&line, line.data[strlen("Region")]);
		buffer_set(&reader->region, without_padding(text_trim(line)));
		outlook->region_line = outlook->count;
	} else if (text_take(&line, "CPU clock:") && line.size > 0 && is_blank(line.data[0])) {
		check_nothing_due(reader);
		expect(reader, DUE_RESULTS);
		outlook->since_banner = 1;
		outlook->has_heading = false;
	} else if (outlook->since_banner > 0 && outlook->since_banner++ > 1) {
		block_end_run(&reader->block);
		outlook->since_banner = 0;
	}
}

static void take_header(struct reader *reader, struct text line)
{
	if (timeline_take_header(&reader->timeline, line) != TIMELINE_THREADS)
		return;
	if (reader->outlook.due != DUE_RESULTS)
		check_nothing_due(reader);
	expect(reader, DUE_ROWS);
	block_end_run(&reader->block);
	reader->outlook.since_banner = 0;
}

static bool take_row(struct reader *reader, struct text line)
{
	bool may_be_nameless = reader->outlook.tables == 0 && reader->outlook.due != DUE_RESULTS;
	struct text group;
	enum timeline_line kind = timeline_take_row(&reader->timeline, line, may_be_nameless,
	                                            reader->lines.input, &reader->sheet, &group);

	if (kind == TIMELINE_FOREIGN)
		return false;
	if (kind == TIMELINE_RESTART)
		block_end_run(&reader->block);
	reader->block.region.size = 0;
	buffer_set(&reader->block.group, group);
	expect(reader, DUE_NONE);
	return true;
}

/* True if the line gives a sheet, or starts a table that does. */
static bool take_line(struct reader *reader)
{
	struct text line = reader->lines.text;
	char separator = separator_after_keyword(line);

	if (separator)
		split_fields(line, separator, &reader->cells);
	if ((separator || split_bars(line, &reader->cells)) && is_head(reader))
		return read_table(reader, separator);
	if ((reader->outlook.has_heading || expects_table(&reader->outlook)) &&
	    grid_ends_in_place(&reader->grid, line))
		return input_fail(reader->lines.input,
		                  "cannot read %s as the head of a table; if other output is mixed "
		                  "into it, give likwid a file of its own with -o",
		                  quote(line).string);
	reader->may_be_cut |= reader->lines.input->unterminated;
	if (take_row(reader, line))
		return true;
	if (separator)
		take_announcement(reader);
	else if (line.data[0] == '#')
		take_header(reader, line);
	else if (!is_rule(line))
		take_text(reader, line);
	return false;
}

static bool read_sheet(struct reader *reader)
{
	struct outlook *outlook = &reader->outlook;

	for (;;) {
		reader->lines.input->in_report =
			outlook->follows_likwid || outlook->has_heading || expects_table(outlook);
		if (!lines_next(&reader->lines))
			return false;
		outlook->count++;
		outlook->follows_likwid &= is_rule(reader->lines.text);
		if (take_line(reader))
			return outlook->follows_likwid = true;
	}
}

/* Streams. */

static void end_stream(struct reader *reader)
{
	if (reader->outlook.announced_rows > 0)
		input_fail_cut(reader->lines.input, "the input ends where a table should follow");
	else if (reader->outlook.has_heading && reader->sheets > 0)
		expect(reader, DUE_EVENTS);
	check_nothing_due(reader);
	block_end_run(&reader->block);
	timeline_free(&reader->timeline);
	reader->outlook = (struct outlook){0};
	reader->lines.is_unread = false;
}

static void end_input(const struct reader *reader)
{
	struct input *whole = reader->lines.streams.whole;

	if (reader->sheets > 0) {
		if (reader->may_be_cut && !whole->failure)
			input_warn(whole, "the last line has no newline, so the input may be cut");
		return;
	}
	whole->line = 0;
	input_fail(whole, reader->has_bare_headers
	                          ? "only a timeline's headers are here; give its rows after them: "
	                            "cat OUT ERR | likwid2tsv"
	                          : "no table or timeline of likwid-perfctr or likwid-mpirun here");
}

static bool next_stream(struct lines *lines)
{
	lines->input = rank_streams_next(&lines->streams);
	if (lines->input)
		lines->input->is_job_log = true;
	return lines->input != NULL;
}

bool reader_next(struct reader *reader)
{
	for (bool more = reader->lines.input || next_stream(&reader->lines); more;
	     more = next_stream(&reader->lines)) {
		if (read_sheet(reader)) {
			reader->begins_run = !reader->block.is_in_run;
			reader->block.is_in_run = true;
			reader->sheets++;
			return true;
		}
		end_stream(reader);
	}
	end_input(reader);
	return false;
}

void reader_free(struct reader *reader)
{
	block_free(&reader->block);
	buffer_free(&reader->heading);
	buffer_free(&reader->region);
	grid_free(&reader->grid);
	readings_forget(&reader->readings);
	free(reader->cells.items);
}
