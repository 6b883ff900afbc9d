#include "filters/reshape/tsvagg/partial.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/unit_column.h"

static const char magic[] = "tsvagg-state";
enum { VERSION = 2, FIRST_WITH_UNITS = 2 };

static void put_head(const struct query *query, struct cell_writer *writer)
{
	put_cell(writer, text_of(magic));
	put_count(writer, VERSION);
	put_line_end(writer);
	for (struct text rest = buffer_text(&query->signature); rest.size > 0;)
		put_cell(writer, text_cut(&rest, '\t'));
	put_line_end(writer);
	put_cell(writer, text_of("columns"));
	for (size_t i = 0; i < query->field_count; i++)
		if (query->fields[i].name)
			put_cell(writer, buffer_text(&query->fields[i].title));
	put_line_end(writer);
	put_cell(writer, text_of("units"));
	for (size_t i = query->first_value; i < query->field_count; i++)
		put_cell(writer, buffer_text(&query->fields[i].unit_title));
	put_line_end(writer);
	writer->has_units = query_has_units(query);
}

static void put_keys(const struct groups *groups, size_t group, struct cell_writer *writer)
{
	put_cell(writer, text_of("group"));
	for (size_t i = 0; i < groups->width; i++)
		put_cell(writer, groups_key(groups, group, i));
}

static void put_states(struct tally *tally, struct cell_writer *writer)
{
	for (size_t group = 0; group < tally->groups.count; group++) {
		put_keys(&tally->groups, group, writer);
		for (size_t i = 0; i < tally->query->measure_count; i++)
			measure_save(&tally->query->measures[i], tally_state(tally, group), writer);
		put_line_end(writer);
	}
}

static void put_runs(const struct tally *tally, struct cell_writer *writer)
{
	const struct pivot *pivot = &tally->pivot;
	struct pivot_cell cell = {pivot};

	for (size_t index = 0; index < pivot->run_count; index++) {
		const struct run *run = &pivot->runs[index];

		put_keys(&tally->groups, run->row, writer);
		put_count(writer, run->count);
		for (size_t i = 0; i < run->count && pivot_next_cell(&cell); i++) {
			put_cell(writer, dictionary_key(&pivot->columns, cell.column));
			put_cell(writer, cell.text);
			if (writer->has_units)
				put_cell(writer, pivot_unit_name(&cell));
		}
		put_line_end(writer);
	}
}

void partial_write(struct tally *tally, uint64_t nan_count, struct output *output)
{
	struct cell_writer writer = {output};

	put_head(tally->query, &writer);
	if (query_takes_cells(tally->query))
		put_runs(tally, &writer);
	else
		put_states(tally, &writer);
	put_cell(&writer, text_of("end"));
	put_count(&writer, nan_count);
	put_count(&writer, writer.checksum);
	put_line_end(&writer);
}

static void take_query(const struct query *query, struct cell_reader *reader)
{
	struct buffer theirs = {0};

	for (struct text cell;
	     !text_is(cell = take_cell(reader), "columns") && !reader->input->failure;)
		row_cell(&theirs, cell);
	if (!text_equal(buffer_text(&theirs), buffer_text(&query->signature)))
		input_fail(reader->input, "the state is of another query: %s, not %s",
		           quote(text_trim(buffer_text(&theirs))).string,
		           quote(text_trim(buffer_text(&query->signature))).string);
	buffer_free(&theirs);
}

static void take_unit_titles(struct query *query, struct cell_reader *reader)
{
	struct text cell = take_cell(reader);

	if (!text_is(cell, "units"))
		cell_is_damaged(reader, cell);
	for (size_t i = query->first_value; i < query->field_count; i++) {
		cell = take_cell(reader);
		reader->has_units |= cell.size > 0;
		if (query->fields[i].unit_title.size == 0)
			buffer_set(&query->fields[i].unit_title, cell);
	}
}

/* A state has no header, so the columns that it names must show whether a key is a field's unit. */
static void find_unit_keys(struct query *query)
{
	struct dictionary names = {0};

	for (size_t i = 0; i < query->field_count; i++)
		dictionary_add(&names, buffer_text(&query->fields[i].title));
	for (size_t i = query->first_value; i < query->field_count; i++) {
		struct field *field = &query->fields[i];
		size_t unit =
			unit_column_of(&names, dictionary_find(&names, buffer_text(&field->title)));

		if (field->unit_title.size == 0 && unit < query->key_count)
			field->unit_key = unit;
	}
	dictionary_free(&names);
}

static void take_head(struct query *query, struct cell_reader *reader)
{
	struct text cell = take_cell(reader);

	if (!text_is(cell, magic))
		input_fail(reader->input, "expected a state from tsvagg --partial, not %s",
		           quote(cell).string);
	uint64_t version = take_count(reader);
	if (version < 1 || version > VERSION)
		input_fail(reader->input,
		           "the state has version %llu, and this tsvagg reads up to %d; use a "
		           "newer one",
		           (unsigned long long)version, VERSION);
	take_query(query, reader);
	for (struct field *field = query->fields; field < query->fields + query->field_count;
	     field++) {
		cell = field->name ? take_cell(reader) : text_of("");
		if (field->title.size == 0)
			buffer_set(&field->title, cell);
	}
	if (version >= FIRST_WITH_UNITS)
		take_unit_titles(query, reader);
	find_unit_keys(query);
}

static size_t take_keys(struct groups *groups, struct cell_reader *reader)
{
	for (size_t i = 0; i < groups->width; i++)
		groups_set_key(groups, i, take_cell(reader));
	return groups_find(groups);
}

static void take_run(struct tally *tally, struct cell_reader *reader)
{
	size_t row = take_keys(&tally->groups, reader);

	for (uint64_t left = take_count(reader); left > 0 && !reader->input->failure; left--) {
		size_t column = dictionary_add_next(&tally->pivot.columns, take_cell(reader));

		row_cell(pivot_place(&tally->pivot, row, column), take_cell(reader));
		if (reader->has_units)
			pivot_set_unit(&tally->pivot, take_cell(reader));
	}
}

static void take_state(struct tally *tally, struct cell_reader *reader, char *scratch)
{
	char *state = tally_state(tally, take_keys(&tally->groups, reader));

	for (size_t i = 0; i < tally->query->measure_count; i++)
		measure_load(&tally->query->measures[i], scratch, reader);
	state_merge(tally->query, state, scratch);
}

static void take_body(struct tally *tally, struct cell_reader *reader, uint64_t *nan_count)
{
	char *scratch = allocate(1, tally->query->state_size);
	struct text tag;

	while (text_is(tag = take_cell(reader), "group"))
		if (query_takes_cells(tally->query))
			take_run(tally, reader);
		else
			take_state(tally, reader, scratch);
	free(scratch);
	if (!text_is(tag, "end"))
		cell_is_damaged(reader, tag);
	*nan_count += take_count(reader);
	uint32_t checksum = reader->checksum;
	if (take_count(reader) != checksum || reader->in_line)
		input_fail(reader->input, "the state is damaged: its checksum does not match");
}

void partial_read(struct tally *tally, struct query *query, struct input *input,
                  uint64_t *nan_count)
{
	if (input_peek(input, 1).size == 0)
		input_fail(input, "the input is empty: expected a state from tsvagg --partial, "
		                  "which may have failed");
	while (input_peek(input, 1).size > 0) {
		struct cell_reader reader = {input};

		take_head(query, &reader);
		take_body(tally, &reader, nan_count);
	}
}
