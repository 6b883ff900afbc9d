#include "filters/gpu/nvsmi2tsv/reader.h"

#include <inttypes.h>

#include "common/base/memory.h"
#include "common/base/report.h"

/* A clock is seldom set back, so more steps than this have another cause. */
enum { MOST_STEPS_BACK = 3 };

/* Which GPU. */

static bool names_gpus(const struct header *header)
{
	return header_has(header, INDEX) || header_has(header, IDENTIFIER);
}

static bool spell_place(struct reader *reader)
{
	const struct lines *lines = &reader->lines;
	struct text index = lines_cell(lines, INDEX), id = lines_cell(lines, IDENTIFIER);
	uint64_t number;

	reader->turn = lines->follows_header ? 0 : reader->turn;
	text_take(&id, "GPU-");
	buffer_set(&reader->key, text_of("GPU"));
	if (!names_gpus(&lines->header))
		buffer_printf(&reader->key, "%zu",
		              reader->gpus > 0 ? reader->turn++ % reader->gpus : 0);
	else if (text_to_unsigned(index, &number))
		buffer_printf(&reader->key, "%" PRIu64, number);
	else if (index.size == 0 && id.size > 0 && id.data[0] != '[')
		buffer_printf(&reader->key, "-%.*s", (int)id.size, id.data);
	else
		return input_fail(lines->input, "%s names no GPU",
		                  quote(index.size > 0 ? index : id).string);
	if (header_has(&lines->header, HOST)) {
		buffer_add_byte(&reader->key, '@');
		buffer_add(&reader->key, lines_cell(lines, HOST));
	}
	return true;
}

static bool has_date_lines(const struct reader *reader)
{
	return number_present(reader->lines.date_line) && !number_present(reader->interval);
}

static void note_turn(struct reader *reader)
{
	struct lines *lines = &reader->lines;
	struct reading power = {0};

	if (header_has(&lines->header, POWER))
		lines_read_metric(lines, lines->header.first[POWER], &power);
	buffer_set(&reader->key, lines_cell(lines, MODEL));
	buffer_add(&reader->key, lines_cell(lines, FIXED_METRIC));
	reader->first_rows[lines->rows - 1] =
		(struct turn){header_has(&lines->header, STAMP) || has_date_lines(reader)
	                              ? number_to_double(reader->time)
	                              : 0,
	                      number_present(power.value) ? number_to_double(power.value) : 0,
	                      text_find_byte(buffer_text(&reader->key), '[')
	                              ? 0
	                              : dictionary_add(&reader->kinds, buffer_text(&reader->key)),
	                      lines->follows_header};
}

static bool check_turns(struct reader *reader)
{
	struct input *input = reader->lines.input;
	const struct header *header = &reader->lines.header;

	if (reader->lines.rows == 0 || reader->gpus == 1 || names_gpus(header) ||
	    header_has(header, HOST))
		return true;
	size_t gpus = turns_count_gpus(reader->first_rows, reader->lines.rows);
	if (gpus > 1 && reader->gpus > 0 && gpus != reader->gpus)
		input_warn(input, "the rows seem to be of %zu GPUs in turn, not of %zu", gpus,
		           reader->gpus);
	if (gpus == 1 || reader->gpus > 0)
		return true;
	/* This outranks a cut, whose rows --allow-truncated would keep. */
	if (input->cut) {
		free(input->failure);
		input->failure = NULL;
		input->cut = false;
	}
	input->line = 0;
	return input_fail(
		input,
		"the log names no GPU, and its rows seem to be of %zu in turn; give their "
		"number, as in --gpus %zu",
		gpus, gpus);
}

/* When. */

static bool read_stamp(struct reader *reader, const struct clock *clock, struct number *stamp)
{
	const struct lines *lines = &reader->lines;
	struct text time = lines_cell(lines, STAMP);

	if (!header_has(&lines->header, STAMP)) {
		*stamp = number_multiply(reader->interval, number_integer(clock->samples));
		if (has_date_lines(reader) && (clock->samples == 0 || lines->dates_samples))
			*stamp = lines->date_line;
		return number_present(*stamp) ||
		       input_fail(lines->input,
		                  "the log has no times; give the seconds between its "
		                  "samples, as in --interval 1");
	}
	/* The end of a torn stamp is a time too, but of another form. */
	enum stamp_form form = clock_form_of(time);
	if (lines->rows > 1 && !lines->follows_header && form != reader->stamp_form)
		return input_fail(lines->input, "the time %s is not written as those before it",
		                  quote(time).string);
	reader->stamp_form = form;
	return clock_read_stamp(lines_cell(lines, DATE), time,
	                        lines->header.fields[lines->header.first[STAMP]].unit, stamp) ||
	       input_fail(lines->input,
	                  "%s is no time such as 2026/03/31 14:05:00.250, nor seconds since 1970",
	                  quote(time).string);
}

static void start_run(struct reader *reader, struct clock *clock, struct number stamp)
{
	memset(reader->clocks, 0, reader->places.count * sizeof *reader->clocks);
	clock_advance(clock, stamp);
	reader->starts_run = true;
}

static bool is_first_warning(struct reader *reader, enum step step)
{
	bool is_first = !(reader->warned & 1U << step);

	reader->warned |= 1U << step;
	return is_first;
}

/* A header before a break shows that the logger was started again. */
static bool follow_clock(struct reader *reader, struct clock *clock, struct number stamp)
{
	struct input *input = reader->lines.input;
	enum step step = clock_advance(clock, stamp);
	double gap = clock->gap;

	if (step == STEP_BACK && !reader->lines.follows_header &&
	    ++reader->steps_back > MOST_STEPS_BACK)
		return input_fail(input,
		                  "the time goes back once more; the rows must be in order, and "
		                  "those of several nodes need a column host");
	if (step == STEP_BACK || (step == STEP_LONG && reader->lines.follows_header)) {
		input_warn(input, "the time jumps by %+g s, so a new run starts here", gap);
		start_run(reader, clock, stamp);
	} else if (step == STEP_LONG && is_first_warning(reader, step)) {
		input_warn(input, "no sample for %g s; the power in such a gap is not known", gap);
	} else if (step == STEP_CLOCK_CHANGE && is_first_warning(reader, step)) {
		input_warn(input, "the time jumps by an hour, which is taken for a change of the "
		                  "clocks, and undone");
	}
	return true;
}

static bool take_row(struct reader *reader)
{
	struct number stamp = {0};

	if (!spell_place(reader))
		return false;
	size_t gpu = dictionary_add_next(&reader->places, buffer_text(&reader->key));
	if (gpu >= MOST_GPUS)
		return input_fail(reader->lines.input, "the log has over %d GPUs", MOST_GPUS);
	reader->clocks = grow(reader->clocks, &reader->capacity, gpu + 1, sizeof *reader->clocks);
	reader->place = dictionary_key(&reader->places, gpu);
	reader->starts_run = reader->lines.rows == 1;

	struct clock *clock = &reader->clocks[gpu];
	if (!read_stamp(reader, clock, &stamp) || !follow_clock(reader, clock, stamp))
		return false;
	reader->time = clock->time;
	if (reader->starts_run || gpu <= reader->latest_gpu)
		reader->sample_time = clock->time;
	reader->latest_gpu = gpu;
	return true;
}

bool reader_next(struct reader *reader)
{
	struct lines *lines = &reader->lines;

	if (!lines_next(lines)) {
		if (lines->rows < TURN_ROWS)
			check_turns(reader);
		return false;
	}
	if (!take_row(reader))
		return false;
	if (lines->rows <= TURN_ROWS)
		note_turn(reader);
	return lines->rows != TURN_ROWS || check_turns(reader);
}

bool reader_is_sure(const struct reader *reader)
{
	return reader->gpus > 0 || names_gpus(&reader->lines.header) ||
	       reader->lines.rows >= TURN_ROWS;
}

void reader_free(struct reader *reader)
{
	dictionary_free(&reader->places);
	dictionary_free(&reader->kinds);
	free(reader->clocks);
	buffer_free(&reader->key);
}
