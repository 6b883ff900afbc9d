#include "common/extract/parts.h"

#include <stdlib.h>

#include "common/io/output.h"
#include "common/table/row.h"

/* The footer is the two sizes, each of SIZE_DIGITS digits and a newline. */
enum { SIZE_DIGITS = 19, FOOTER_SIZE = 2 * (SIZE_DIGITS + 1) };

void part_note_number(struct buffer *notes, const char *column, struct text identity)
{
	row_string(notes, column);
	row_text(notes, identity);
	row_end(notes);
}

void part_note_labels(struct buffer *notes, struct text cells)
{
	if (cells.size == 0)
		return;
	row_string(notes, "labels");
	buffer_add(notes, cells);
	row_end(notes);
}

void part_finish(struct buffer *tail, uint64_t table_size, struct text notes, bool has_failed)
{
	notes = has_failed ? text_of("failed\n") : notes;
	buffer_add(tail, notes);
	buffer_printf(tail, "%0*llu\n%0*zu\n", SIZE_DIGITS, (unsigned long long)table_size,
	              SIZE_DIGITS, notes.size);
}

bool part_has_failed(const struct part *part)
{
	return text_is(part->notes, "failed\n");
}

bool part_take_last(struct text *parts, struct part *part)
{
	uint64_t table, notes;

	if (parts->size < FOOTER_SIZE)
		return false;
	size_t size = parts->size - FOOTER_SIZE;
	struct text footer = text_after(*parts, size);
	if (!text_to_unsigned(text_cut(&footer, '\n'), &table) ||
	    !text_to_unsigned(text_cut(&footer, '\n'), &notes) || table > size ||
	    notes > size - table)
		return false;
	const char *start = parts->data + size - notes - table;
	*part = (struct part){
		{start, table}, {start + table, notes}, text_between(start, text_end(*parts))};
	*parts = text_between(parts->data, start);
	return true;
}

static const char *notes_path(void)
{
	return getenv("PERFPIPE_NUMBERS");
}

bool part_notes_are_wanted(void)
{
	return notes_path() != NULL;
}

void part_notes_save(struct text notes)
{
	if (!part_notes_are_wanted())
		return;
	struct output file = output_create(notes_path(), notes_path());

	output_write(&file, notes);
	output_close(&file);
}
