#include "filters/gpu/nvsmi2tsv/lines.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/parse.h"
#include "filters/gpu/nvsmi2tsv/clock.h"

enum { LONGEST_PREAMBLE = 1000 }; /* lines */

/* What users may bring in place of a log, by words that only it has. */
static const struct {
	const char *words, *what;
} impostors[] = {
	{"socket_power", "a log of amd-smi, which cannot be read yet"},
	{"GFX_UTIL", "a log of amd-smi, which cannot be read yet"},
	{"card0", "the output of rocm-smi, which cannot be read yet"},
	{"Graphics Package Power", "the output of rocm-smi, which cannot be read yet"},
	{" pid ", "a list of processes; log the GPUs with nvidia-smi --query-gpu or dmon"},
	{"| NVIDIA-SMI ", "nvidia-smi's screen; log with: nvidia-smi "
                          "--query-gpu=timestamp,index,power.draw --format=csv -l 1"},
	{"NVSMI LOG", "the report of nvidia-smi -q; log with: nvidia-smi "
                      "--query-gpu=timestamp,index,power.draw --format=csv -l 1"},
};

static const char *find_impostor(struct text line)
{
	for (size_t i = 0; i < COUNT_OF(impostors); i++)
		if (text_find(line, impostors[i].words))
			return impostors[i].what;
	return NULL;
}

static bool is_empty_row(struct text line)
{
	while (line.size > 0 && strchr(" \t,;\"", line.data[line.size - 1]))
		line.size--;
	return line.size == 0;
}

static bool take_date_line(struct lines *lines, struct text line)
{
	struct number stamp;

	if (!text_find_byte(line, ':') ||
	    !clock_read_stamp(text_of(""), text_trim(line), "", &stamp))
		return false;
	lines->date_line = stamp;
	lines->dates_samples = lines->rows > 0;
	return true;
}

/* A job's script often prints nvidia-smi's screen, or the like, before its log. */
static bool find_header(struct lines *lines)
{
	struct input *input = lines->input;
	const char *impostor = NULL;

	for (struct text line; input->line < LONGEST_PREAMBLE && input_line(input, &line);) {
		const char *what = find_impostor(line);

		impostor = impostor ? impostor : what;
		if (!what && !take_date_line(lines, line) && header_read(&lines->header, line))
			return lines->follows_header = true;
	}
	input->line = 0;
	if (input_is_empty(input))
		return input_fail(input, "the input is empty");
	if (impostor)
		return input_fail(input, "this is %s", impostor);
	return input_fail(input,
	                  "no header of nvidia-smi --query-gpu or dmon; if the log was made with "
	                  "noheader, give its fields, as in --names timestamp,index,power.draw");
}

/*
 * What a cut would shorten, and all rows have alike: the decimals and the unit of the last cell, or
 * in dmon's columns the whole line. 0 if there is no such thing.
 */
static size_t length_of_ending(const struct lines *lines, struct text line, size_t count)
{
	if (count != lines->header.count)
		return 0;
	struct text cell = lines->cells[count - 1];
	if (lines->header.separator == ' ')
		return (size_t)(text_end(cell) - line.data);
	text_digits(&cell);
	return cell.size;
}

/* A logger is stopped by a signal. */
static bool check_whole(struct lines *lines, size_t ending)
{
	if (lines->input->unterminated && (ending == 0 || ending != lines->last_ending))
		return input_fail_cut(lines->input,
		                      "the last line has no newline, and may be cut short");
	lines->last_ending = ending;
	return true;
}

/* A row has a number, or at least a failed reading, in one of its fields. */
static bool looks_like_row(const struct lines *lines, size_t count)
{
	for (size_t i = 0; i < count && i < lines->header.count; i++) {
		struct text cell = lines->cells[i];

		if (cell.size > 0 && (is_digit(cell.data[0]) || text_is(cell, "[N/A]")) &&
		    (i == 0 || lines->header.separator != ' '))
			return true;
	}
	return count == lines->header.count && lines->header.separator != ' ' &&
	       (count > 1 || text_starts(lines->cells[0], "["));
}

static void pass_over(struct lines *lines, struct text line)
{
	if (!lines->warned_of_stranger && lines->rows > 0 && !text_starts(line, "#"))
		input_warn(lines->input, "%s is no row; such lines are passed over",
		           quote(line).string);
	lines->warned_of_stranger |= lines->rows > 0 && !text_starts(line, "#");
}

bool lines_next(struct lines *lines)
{
	struct header *header = &lines->header;

	lines->follows_header = false;
	if (header->count == 0 && !find_header(lines))
		return false;
	for (struct text line; input_line(lines->input, &line);) {
		if (is_empty_row(line))
			continue;
		size_t count = header_split(header->separator, line, lines->cells);
		bool is_plain = count == header->count && lines->cells[0].size > 0 &&
		                is_digit(lines->cells[0].data[0]);

		if (!is_plain && (header_read_units(header, line) || header_read(header, line))) {
			lines->follows_header = true;
			continue;
		}
		if (!is_plain && !header_has(header, STAMP) && take_date_line(lines, line))
			continue;
		if (!check_whole(lines, length_of_ending(lines, line, count)))
			return false;
		if (text_starts(line, "#") || !looks_like_row(lines, count))
			pass_over(lines, line);
		else if (count == header->count)
			return ++lines->rows > 0;
		else
			return input_fail(lines->input, "%s has %zu cells, and the header %zu",
			                  quote(line).string, count, header->count);
	}
	if (lines->rows == 0 && input_is_empty(lines->input))
		input_fail(lines->input, "the input is empty");
	return false;
}

/* Such as [N/A], [Not Supported], [Unknown Error] and dmon's dash. */
static bool has_failed(struct text cell)
{
	return cell.size == 0 || text_starts(cell, "[") || text_is(cell, "-") ||
	       text_equal_folded(cell, text_of("N/A")) ||
	       text_equal_folded(cell, text_of("Not Supported")) || text_is(cell, "ERR!");
}

static struct text take_digits(struct text *cell)
{
	struct text digits = {cell->data, 0};

	while (digits.size < cell->size &&
	       (is_digit(cell->data[digits.size]) || strchr(".,-", cell->data[digits.size])))
		digits.size++;
	*cell = text_trim(text_after(*cell, digits.size));
	return digits;
}

bool lines_read_metric(struct lines *lines, size_t field, struct reading *reading)
{
	const struct field *head = &lines->header.fields[field];
	struct text cell = lines->cells[field], unit = cell;

	*reading = (struct reading){text_of(""), text_of(head->unit)};
	if (has_failed(cell))
		return head->unit[0] != '\0';
	reading->digits = take_digits(&unit);
	reading->unit = unit.size > 0 && !text_is(unit, "MB") ? unit : reading->unit;

	/* A spreadsheet may write a decimal comma. nvidia-smi has two decimals, never three. */
	const char *comma = text_find_byte(reading->digits, ',');
	bool is_number = reading->digits.size > 0 &&
	                 !(comma && text_end(reading->digits) - comma == 4) &&
	                 parse_number(reading->digits, comma ? ',' : '.', &reading->value) &&
	                 number_present(reading->value);
	bool has_unit = unit.size <= LONGEST_UNIT && (unit.size == 0 || head->unit[0] != '\0');
	for (size_t i = 0; i < unit.size; i++)
		has_unit &= !is_digit(unit.data[i]) && !is_blank(unit.data[i]);
	if (is_number && has_unit)
		return true;
	return head->unit[0] != '\0' &&
	       input_fail(lines->input, "%s is %s, which is no plain number of %s", head->name,
	                  quote(cell).string, head->unit);
}
