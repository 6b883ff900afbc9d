#include "filters/reshape/tsvagg/cells.h"

#include <stdlib.h>
#include <zlib.h>

#include "common/base/report.h"
#include "common/number/parse.h"

/* A square's exponent is twice a number's, and its last digit lies further down. */
enum { USUAL_LINE = 4096, TERM_EXPONENT_LIMIT = 3 * NUMBER_EXPONENT_LIMIT };

static uint32_t extend_checksum(uint32_t checksum, struct text cell)
{
	if (cell.size > 0) /* zlib takes a null pointer as a request to start again */
		checksum = (uint32_t)crc32_z(checksum, (const Bytef *)cell.data, cell.size);
	return (uint32_t)crc32_z(checksum, (const Bytef *)"\t", 1);
}

void put_line_end(struct cell_writer *writer)
{
	output_end_row(writer->output);
	writer->line_size = 0;
}

void put_cell(struct cell_writer *writer, struct text cell)
{
	if (writer->line_size > 0 && writer->line_size + cell.size > USUAL_LINE)
		put_line_end(writer);
	row_cell(&writer->output->buffer, cell);
	writer->line_size += cell.size + 1;
	writer->checksum = extend_checksum(writer->checksum, cell);
}

void put_count(struct cell_writer *writer, uint64_t count)
{
	char text[FORMAT_SIZE];

	put_cell(writer, text_between(text, format_unsigned(text, count)));
}

void put_number(struct cell_writer *writer, struct number number)
{
	char text[FORMAT_SIZE + 1] = "~";

	put_cell(writer, text_between(text, format_number(text + number.rounded, number)));
}

void put_sum(struct cell_writer *writer, const struct sum *sum)
{
	struct big big = sum_expand(sum);
	char text[FORMAT_SIZE];

	put_count(writer, sum->flags);
	put_cell(writer, text_between(text, format_integer(text, big.lowest)));
	put_count(writer, (uint64_t)big.count);
	for (int i = 0; i < big.count; i++)
		put_cell(writer, text_between(text, format_integer(text, big.limbs[i])));
	free(big.limbs);
}

void put_unit(struct cell_writer *writer, const struct unit *unit)
{
	if (writer->has_units)
		put_cell(writer, unit_name(unit));
}

void cell_is_damaged(struct cell_reader *reader, struct text cell)
{
	input_fail(reader->input, "the state is damaged at %s", quote(cell).string);
}

struct text take_cell(struct cell_reader *reader)
{
	if (!reader->in_line &&
	    (!input_line(reader->input, &reader->rest) || reader->input->unterminated))
		input_fail(reader->input, "the state is cut short; make it again");
	if (reader->input->failure)
		return text_of("");
	reader->in_line = text_find_byte(reader->rest, '\t') != NULL;
	struct text cell = text_cut(&reader->rest, '\t');
	reader->checksum = extend_checksum(reader->checksum, cell);
	return cell;
}

static int64_t take_integer(struct cell_reader *reader, int64_t least, int64_t most)
{
	struct text cell = take_cell(reader);
	int64_t value;

	if (text_to_integer(cell, &value) && value >= least && value <= most)
		return value;
	cell_is_damaged(reader, cell);
	return 0;
}

uint64_t take_count(struct cell_reader *reader)
{
	return (uint64_t)take_integer(reader, 0, INT64_MAX);
}

struct number take_number(struct cell_reader *reader)
{
	struct text cell = take_cell(reader);
	bool rounded = text_take(&cell, "~");
	struct number number;

	if (!parse_number(cell, '.', &number) || number.kind == NUMBER_NAN) {
		cell_is_damaged(reader, cell);
		return (struct number){.kind = NUMBER_MISSING};
	}
	number.rounded |= rounded;
	return number;
}

void take_sum(struct cell_reader *reader, struct sum *sum)
{
	const int64_t places = TERM_EXPONENT_LIMIT / BIG_LIMB_DIGITS;
	const int64_t limb = (int64_t)small_powers_of_ten[BIG_LIMB_DIGITS];

	sum->flags |= (unsigned)take_integer(reader, 0, 2 * SUM_ROUNDED_TERM - 1);
	int place = (int)take_integer(reader, -places, places);
	for (int64_t left = take_integer(reader, 0, places - place); left > 0; left--) {
		struct number term =
			number_finite(take_integer(reader, -limb, limb), BIG_LIMB_DIGITS * place++);

		sum_add(sum, &term);
	}
}

const struct unit *take_unit(struct cell_reader *reader)
{
	return reader->has_units ? unit_of(take_cell(reader)) : NULL;
}
