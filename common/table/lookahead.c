#include "common/table/lookahead.h"

#include "common/number/parse.h"
#include "common/table/csv_reader.h"

enum { MOST_LINES = 1000, LONGEST_JOINED = 64 * 1024 };

/* For CSV, that its first and last cell are. */
static bool is_quoted(struct text line, char separator)
{
	do {
		struct text cell = text_cut(&line, separator ? '\n' : '\t');

		if (cell.size < 2 || !text_starts(cell, "\"") || !text_ends(cell, "\""))
			return false;
	} while (line.size > 0);
	return true;
}

/* Adds lines to one that leaves a quote open. If none closes it, the line stands alone. */
static void join_lines(struct lookahead *lookahead, struct text first)
{
	struct buffer joined = {0};
	size_t ahead = lookahead->record.end, more = 0;
	bool is_closed = false;

	buffer_set(&joined, first);
	for (struct text line; !is_closed && joined.size < LONGEST_JOINED && more < MOST_LINES &&
	                       input_peek_line(lookahead->input, &ahead, &line);
	     more++) {
		buffer_add_byte(&joined, '\n');
		buffer_add(&joined, line);
		is_closed = csv_closes_quote(line) &&
		            csv_convert_line(lookahead->separator, buffer_text(&joined),
		                             &lookahead->cells);
	}
	if (is_closed) {
		lookahead->record.end = ahead;
		lookahead->lines += more;
	} else {
		csv_convert_line(lookahead->separator, (struct text){joined.data, first.size},
		                 &lookahead->cells);
	}
	buffer_free(&joined);
}

static void describe(struct record *record, struct text cells)
{
	bool is_number = false;

	for (bool more = true; more; record->width++) {
		more = text_find_byte(cells, '\t') != NULL;
		struct text cell = text_trim(text_cut(&cells, '\t'));
		struct number number;

		is_number = (!record->has_number || record->width == 1) &&
		            parse_number(cell, '.', &number) && cell.size > 0;
		record->has_number |= is_number;
		record->filled += cell.size > 0;
		record->last_filled = cell.size > 0 ? record->width : record->last_filled;
	}
	record->is_name_and_number = record->width == 2 && is_number;
}

bool lookahead_next(struct lookahead *lookahead)
{
	struct record *record = &lookahead->record;
	struct text line;

	do {
		*record = (struct record){lookahead->lines++, record->end};
		if (lookahead->lines > MOST_LINES ||
		    !input_peek_line(lookahead->input, &record->end, &line))
			return false;
		record->is_quoted = is_quoted(line, lookahead->separator);
		if (!lookahead->separator)
			buffer_set(&lookahead->cells, line);
		else if (!csv_convert_line(lookahead->separator, line, &lookahead->cells))
			join_lines(lookahead, line);
		describe(record, buffer_text(&lookahead->cells));
	} while (record->filled == 0);
	return true;
}

void lookahead_free(struct lookahead *lookahead)
{
	buffer_free(&lookahead->cells);
}
