#include "filters/records/log2tsv/reader.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/base/scan.h"
#include "common/extract/ranks.h"
#include "common/number/axis.h"

/* A larger block is one long line. */
enum { LARGEST_INDEXED = 32 * 1024 };

struct log_reader {
	struct reading reading;
	bool forgives_cuts;

	struct ranks ranks;
	struct stream *streams; /* of the lines with no prefix, and then of each rank */
	size_t stream_count, stream_capacity;

	struct buffer stripped;
	uint32_t offsets[LARGEST_INDEXED + SCAN_WIDTH];
};

struct log_reader *log_reader_new(const struct query *query, bool forgives_cuts)
{
	struct log_reader *reader = allocate(1, sizeof *reader);
	struct reading *reading = &reader->reading;
	size_t columns = query->columns.count;

	reader->forgives_cuts = forgives_cuts;
	reading->query = query;
	reading->searches = allocate(query->rule_count, sizeof *reading->searches);
	reading->has_matched = allocate(query->rule_count, sizeof *reading->has_matched);
	reading->values = allocate(columns, sizeof *reading->values);
	reading->value_lines = allocate(columns, sizeof *reading->value_lines);
	reading->scratch =
		grow(NULL, &reading->scratch_capacity, columns + 1, sizeof(struct buffer));
	for (size_t i = 0; i < query->rule_count; i++)
		reading->searches[i] =
			search_compile(query->rules[i].option, query->rules[i].expression);
	return reader;
}

void log_reader_free(struct log_reader *reader)
{
	struct reading *reading = &reader->reading;

	for (size_t i = 0; i < reading->query->rule_count; i++)
		search_free(&reading->searches[i]);
	for (size_t i = 0; i < reading->scratch_capacity; i++)
		buffer_free(&reading->scratch[i]);
	free(reading->searches);
	free(reading->has_matched);
	free(reading->groups.items);
	free(reading->values);
	free(reading->value_lines);
	free(reading->scratch);
	free(reader->streams);
	buffer_free(&reader->stripped);
	free(reader);
}

static struct stream *add_stream(struct log_reader *reader, struct text rank)
{
	reader->streams = grow(reader->streams, &reader->stream_capacity, reader->stream_count + 1,
	                       sizeof *reader->streams);
	stream_open(&reader->streams[reader->stream_count], &reader->reading, rank);
	return &reader->streams[reader->stream_count++];
}

static struct stream *stream_of_rank(struct log_reader *reader, size_t rank)
{
	while (reader->stream_count <= reader->ranks.names.count)
		add_stream(reader, dictionary_key(&reader->ranks.names, reader->stream_count - 1));
	return &reader->streams[rank + 1];
}

static void pass_line(struct stream *stream, struct text line)
{
	stream_line(stream, line, text_find_byte(line, '\r'));
}

static void read_line(struct log_reader *reader, struct text line)
{
	struct rank_line split;

	if (reader->reading.query->request->ranks && ranks_split(&reader->ranks, line, &split))
		pass_line(stream_of_rank(reader, split.rank), split.text);
	else
		pass_line(reader->streams, line);
}

static void read_each_line(struct log_reader *reader, struct text block)
{
	struct input *input = reader->reading.input;

	while (block.size > 0 && !input->failure) {
		input->line++;
		read_line(reader, text_cut(&block, '\n'));
	}
}

/* A place in the next line that a rule may match, or that a table must see. */
static const char *next_of_interest(struct log_reader *reader, const char *from, const char *end)
{
	if (reader->streams->grid.state != GRID_CLOSED)
		return from;
	for (size_t i = 0; i < reader->reading.query->rule_count && end > from; i++) {
		if (reader->reading.query->rules[i].needs_table)
			continue;
		const char *place = search_ahead(&reader->reading.searches[i], from);

		end = place < end ? place : end;
	}
	return end;
}

static void read_lines_of_interest(struct log_reader *reader, struct text block)
{
	struct input *input = reader->reading.input;
	const uint32_t *ends = reader->offsets;
	size_t count = scan_offsets(block, '\n', '\n', reader->offsets), before = input->line;

	for (size_t i = 0; i < count && !input->failure; i++) {
		const char *place = next_of_interest(
			reader, block.data + (i > 0 ? ends[i - 1] + 1 : 0), text_end(block));

		if (place == text_end(block))
			break;
		while (block.data + ends[i] < place)
			i++;
		input->line = before + i + 1;
		stream_line(reader->streams,
		            text_between(block.data + (i > 0 ? ends[i - 1] + 1 : 0),
		                         block.data + ends[i]),
		            false);
	}
	input->line = before + count;
}

static void skip_range(struct text *rest, char low, char high, size_t most)
{
	for (; most > 0 && rest->size > 0 && rest->data[0] >= low && rest->data[0] <= high; most--)
		*rest = text_after(*rest, 1);
}

/* Takes what follows an ESC, by the forms of ECMA-48. */
static void skip_sequence(struct text *rest)
{
	if (text_take(rest, "[")) {
		skip_range(rest, ' ', '?', SIZE_MAX);
		skip_range(rest, '@', '~', 1);
	} else if (text_take(rest, "]")) { /* it ends in BEL, or in another sequence */
		while (rest->size > 0 && rest->data[0] != '\033' && !text_take(rest, "\a"))
			*rest = text_after(*rest, 1);
	} else {
		skip_range(rest, ' ', '/', SIZE_MAX);
		skip_range(rest, '0', '~', 1);
	}
}

static void add_text(struct buffer *clean, struct text text)
{
	static const char order_mark[] = "\xef\xbb\xbf";

	for (const char *mark; (mark = text_find(text, order_mark));) {
		buffer_add(clean, text_between(text.data, mark));
		text = text_between(mark + strlen(order_mark), text_end(text));
	}
	buffer_add(clean, text);
}

static void add_stripped_line(struct buffer *clean, struct text line)
{
	add_text(clean, text_cut(&line, '\033'));
	while (line.size > 0) {
		skip_sequence(&line);
		add_text(clean, text_cut(&line, '\033'));
	}
	while (text_ends(buffer_text(clean), "\r"))
		clean->size--;
	buffer_add_byte(clean, '\n');
}

/*
 * A copy of whole lines in `scratch`, less a terminal's escape sequences, carriage returns at their
 * ends, and the byte order marks that joining files leaves.
 */
static struct text strip_controls(struct text lines, struct buffer *scratch)
{
	scratch->size = 0;
	while (lines.size > 0)
		add_stripped_line(scratch, text_cut(&lines, '\n'));
	return buffer_text(scratch);
}

/* Lines that have no prefix and are not redrawn can be searched all at once. */
static void read_block(struct log_reader *reader, struct text block)
{
	const struct query *query = reader->reading.query;
	bool is_long = block.size > LARGEST_INDEXED;
	bool has_controls = is_long || scan_offsets(block, '\r', '\033', reader->offsets) > 0 ||
	                    text_find_byte(block, '\xef');

	if (has_controls)
		block = strip_controls(block, &reader->stripped);
	if (query->request->ranks || is_long || (has_controls && text_find_byte(block, '\r'))) {
		read_each_line(reader, block);
		return;
	}
	for (size_t i = 0; i < query->rule_count; i++)
		search_enter(&reader->reading.searches[i], block);
	read_lines_of_interest(reader, block);
	for (size_t i = 0; i < query->rule_count; i++)
		search_leave(&reader->reading.searches[i]);
}

/* What the patterns take from a last line with no newline is whole, but the log may not be. */
static void warn_of_open_end(struct input *input)
{
	if (!input->failure)
		input_warn(input, "the last line has no newline, so the log may be cut");
}

static void read_lines(struct log_reader *reader)
{
	struct input *input = reader->reading.input;

	input->is_job_log = reader->forgives_cuts;
	for (struct text block; input_block(input, &block);)
		read_block(reader, block);
	bool is_open = input->unterminated;

	input->unterminated = true;
	for (struct rank_line line; !input->failure && ranks_unfinished(&reader->ranks, &line);) {
		pass_line(stream_of_rank(reader, line.rank), line.text);
		is_open = true;
	}
	if (is_open)
		warn_of_open_end(input);
}

/* `stream` is NULL for the whole input. */
static void fail_unmatched(struct input *input, const struct rule *rule,
                           const struct stream *stream)
{
	struct text rank = stream ? buffer_text(&stream->rank) : text_of("");

	input_fail(input, "no line%s%.*s matches %s %s; did the run fail?%s",
	           !stream         ? ""
	           : rank.size > 0 ? " of rank "
	                           : " without a rank",
	           (int)rank.size, rank.data, rule->option, quote(text_of(rule->expression)).string,
	           rule->kind == RULE_REQUIRED ? " If it may be absent, use --optional" : "");
}

/* The rule to blame for an input with no row: an -e pattern, or else what gives the rows. */
static const struct rule *unmatched_rule(const struct reading *reading)
{
	const struct rule *idle = NULL;
	bool any_rows = false;

	for (size_t i = 0; i < reading->query->rule_count; i++) {
		const struct rule *rule = &reading->query->rules[i];

		if (rule->kind == RULE_REQUIRED && !reading->has_matched[i])
			return rule;
		if (rule->kind != RULE_EACH && rule->kind != RULE_TABLE &&
		    rule->kind != RULE_RECORD)
			continue;
		any_rows = any_rows || reading->has_matched[i];
		idle = idle ? idle : rule;
	}
	return any_rows ? NULL : idle;
}

/* Beside ranks, the lines with no prefix are those of the job's script, and need not match. */
static bool is_due(const struct log_reader *reader, size_t stream)
{
	return stream > 0 || reader->stream_count == 1 || reader->streams->has_matched;
}

static void give_stream_rows(struct log_reader *reader)
{
	struct input *input = reader->reading.input;
	uint32_t *order = axis_sort_keys(&reader->ranks.names);
	bool has_match = false;

	for (size_t i = 0; i < reader->stream_count; i++) {
		const struct stream *stream = &reader->streams[i];

		has_match = has_match || stream->has_matched;
		if (is_due(reader, i) && stream_lacks(stream))
			fail_unmatched(input, stream_lacks(stream), stream);
	}
	bool is_usable = !input->failure || (input->cut && reader->forgives_cuts);
	for (size_t i = 0; i < reader->stream_count && is_usable; i++) {
		struct stream *stream = &reader->streams[i > 0 ? order[i - 1] + 1 : 0];

		if (is_due(reader, i) && !stream_lacks(stream))
			stream_give_row(stream);
	}
	if (!input->failure && !has_match)
		input_warn(input, "no pattern matches");
	free(order);
}

static void conclude(struct log_reader *reader)
{
	struct reading *reading = &reader->reading;
	struct input *input = reading->input;
	const struct rule *unmatched = unmatched_rule(reading);

	for (size_t i = 0; i < reader->stream_count; i++)
		stream_finish(&reader->streams[i]);
	input->line = 0;
	if (input_is_empty(input))
		input_fail(input, "the input is empty");
	if (unmatched)
		fail_unmatched(input, unmatched, NULL);
	if (reading->query->request->ranks && reader->stream_count == 1 && !input->failure)
		input_warn(input, "no line has a rank's prefix, as srun -l would give it");
	if (reading->query->shape == ROW_PER_STREAM)
		give_stream_rows(reader);
	else if (reading->row_count == 0)
		input_fail(input, "no table has a row");
}

void log_read(struct log_reader *reader, struct input *input,
              void (*take)(void *context, const struct log_row *row), void *context)
{
	struct reading *reading = &reader->reading;

	reading->input = input;
	reading->take = take;
	reading->context = context;
	reading->row_count = 0;
	reading->has_failed_run = false;
	memset(reading->has_matched, 0, reading->query->rule_count * sizeof *reading->has_matched);
	add_stream(reader, text_of(""));

	read_lines(reader);
	conclude(reader);

	while (reader->stream_count > 0)
		stream_free(&reader->streams[--reader->stream_count]);
	ranks_free(&reader->ranks);
	dictionary_free(&reading->overflowed);
	dictionary_free(&reading->given);
}
