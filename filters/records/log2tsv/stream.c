#include "filters/records/log2tsv/stream.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/parse.h"

void stream_open(struct stream *stream, struct reading *reading, struct text rank)
{
	const struct query *query = reading->query;

	*stream = (struct stream){
		reading, .findings = allocate(query->rule_count, sizeof *stream->findings),
		.grid = {reading->input, query, .model.is_strict = query->request->aligned}};
	buffer_set(&stream->rank, rank);
	for (size_t i = 0; i < query->rule_count; i++)
		stream->findings[i].values =
			allocate(query->rules[i].group_count, sizeof(struct buffer));
}

void stream_free(struct stream *stream)
{
	const struct query *query = stream->reading->query;

	for (size_t i = 0; i < query->rule_count; i++) {
		for (size_t group = 0; group < query->rules[i].group_count; group++)
			buffer_free(&stream->findings[i].values[group]);
		free(stream->findings[i].values);
	}
	free(stream->findings);
	buffer_free(&stream->rank);
	grid_free(&stream->grid);
	record_free(&stream->record);
}

static bool agree(struct text a, struct text b)
{
	struct number x, y;

	return text_equal(a, b) ||
	       (parse_number(a, '.', &x) && parse_number(b, '.', &y) && number_present(x) &&
	        number_present(y) && number_compare(x, y) == 0);
}

static void keep(struct stream *stream, size_t index, struct text line, const struct pattern *match)
{
	struct reading *reading = stream->reading;
	const struct query *query = reading->query;
	const struct rule *rule = &query->rules[index];
	struct finding *finding = &stream->findings[index];
	bool replaces = !finding->line || query->choice == CHOOSE_LAST || rule->kind == RULE_TABLE;

	if ((!replaces && query->choice == CHOOSE_FIRST) ||
	    !reading_take_groups(reading, rule, line, match))
		return;
	for (size_t group = 0; group < rule->group_count; group++) {
		struct text value = reading_value(reading, rule, group);
		struct text kept = buffer_text(&finding->values[group]);

		if (replaces)
			buffer_set(&finding->values[group], value);
		else if (!agree(value, kept))
			input_fail(
				reading->input,
				"%s is %s here, but %s on line %zu; choose with --first or --last, "
				"or take every match with --each",
				pattern_group_name(match, group), quote(value).string,
				quote(kept).string, finding->line);
	}
	if (replaces)
		finding->line = reading->input->line;
}

/* Of rules that share a column, the first with a value fills it, or the latest for later rows. */
static void gather(struct stream *stream)
{
	const struct query *query = stream->reading->query;
	struct text *values = stream->reading->values;
	size_t *lines = stream->reading->value_lines;

	for (size_t column = 0; column < query->columns.count; column++) {
		values[column] = text_of("");
		lines[column] = 0;
	}
	for (size_t i = 0; i < query->rule_count; i++) {
		const struct finding *finding = &stream->findings[i];

		for (size_t group = 0; finding->line && group < query->rules[i].group_count;
		     group++) {
			size_t column = query->rules[i].columns[group];

			if (finding->values[group].size == 0 ||
			    (lines[column] &&
			     (query->shape == ROW_PER_STREAM || finding->line <= lines[column])))
				continue;
			values[column] = buffer_text(&finding->values[group]);
			lines[column] = finding->line;
		}
	}
}

static void give(struct stream *stream, struct log_row *row)
{
	struct reading *reading = stream->reading;

	row->rank = buffer_text(&stream->rank);
	row->values = reading->values;
	reading->row_count++;
	stream->expecting = 0;
	reading->take(reading->context, row);
}

void stream_give_row(struct stream *stream)
{
	gather(stream);
	give(stream, &(struct log_row){0});
}

/* False if other patterns have taken the very same values from this line, into the same columns. */
static bool has_news(struct reading *reading, const struct rule *rule)
{
	size_t before = reading->given.count;
	bool has_value = false;

	for (size_t group = 0; group < rule->group_count; group++) {
		struct text value = reading->groups.items[group];
		uintptr_t key[] = {rule->columns[group], (uintptr_t)value.data};

		if (value.size > 0)
			dictionary_add(&reading->given, TEXT_OF_OBJECT(key));
		has_value = has_value || value.size > 0;
	}
	return !has_value || reading->given.count > before;
}

static void give_match(struct stream *stream, const struct rule *rule, struct text line,
                       const struct pattern *match)
{
	struct reading *reading = stream->reading;

	if (!reading_take_groups(reading, rule, line, match) ||
	    (query_count(reading->query, RULE_EACH) > 1 && !has_news(reading, rule)))
		return;
	gather(stream);
	for (size_t group = 0; group < rule->group_count; group++) {
		struct text *value = &reading->values[rule->columns[group]];

		if (value->size == 0)
			*value = reading_value(reading, rule, group);
	}
	if (!reading->input->failure)
		give(stream, &(struct log_row){.number = reading->input->line});
}

static bool is_missing(const struct query *query, struct text cell)
{
	const struct strings *words = &query->request->missing;

	for (size_t i = 0; i < words->count; i++)
		if (text_is(cell, words->items[i]))
			return true;
	return cell_is_blank(cell);
}

static void give_cells(struct stream *stream, const struct dictionary *names, struct cells *row)
{
	struct reading *reading = stream->reading;
	size_t first = reading->query->columns.count;

	reading->scratch = grow(reading->scratch, &reading->scratch_capacity, first + row->count,
	                        sizeof *reading->scratch);
	for (size_t i = 0; i < row->count; i++) {
		struct text *cell = &row->items[i];

		*cell = is_missing(reading->query, *cell)
		                ? text_of("")
		                : reading_clean(reading, *cell, dictionary_key(names, i),
		                                &reading->scratch[first + i]);
	}
	gather(stream);
	give(stream, &(struct log_row){.number = stream->grid.number,
	                               .table_names = names,
	                               .table_values = row->items});
}

static void give_record(struct stream *stream)
{
	struct record *record = &stream->record;
	struct cells *row = &stream->grid.row;

	if (!record_end(record, stream->reading->input))
		return;
	row->count = 0;
	for (size_t i = 0; i < record->count; i++)
		cells_add(row, buffer_text(&record->values[i]));
	give_cells(stream, &record->names, row);
}

static void start_record(struct stream *stream, const struct rule *rule, struct text line,
                         const struct pattern *match)
{
	struct input *input = stream->reading->input;

	give_record(stream);
	if (stream->grid.state != GRID_IN_RECORDS) {
		grid_open_records(&stream->grid);
		record_free(&stream->record);
	}
	if (!reading_take_groups(stream->reading, rule, line, match))
		return;
	record_start(&stream->record, input);
	for (size_t i = 0; i < rule->cells.count; i++)
		record_add(&stream->record, input, dictionary_key(&rule->cells, i),
		           stream->reading->groups.items[i]);
}

/* A line of the open table, which may match a --row that has no groups. */
static void read_table_line(struct stream *stream, struct text line, bool matches_row)
{
	struct input *input = stream->reading->input;
	struct grid *grid = &stream->grid;

	if (grid->state != GRID_IN_RECORDS) {
		if (grid_line(grid, line, matches_row) &&
		    reading_check_end(input, line, grid->row.items[grid->row.count - 1]))
			give_cells(stream, &grid->header.names, &grid->row);
	} else if (reading_check_end(input, line, text_trim(line)) &&
	           !record_add_pairs(&stream->record, input, line) && matches_row) {
		input_fail(input, "%s matches --row, but is no record", quote(line).string);
	}
}

static void read_row(struct stream *stream, const struct rule *rule, struct text line,
                     const struct pattern *match)
{
	struct grid *grid = &stream->grid;

	if (rule->cells.count == 0 || grid->state == GRID_IN_RECORDS) {
		read_table_line(stream, line, true);
	} else if (reading_take_groups(stream->reading, rule, line, match) &&
	           grid_grouped_line(grid, line)) {
		give_cells(stream, &rule->cells, &stream->reading->groups);
	}
}

static void reject(struct reading *reading, struct text line)
{
	if (!reading->query->request->allow_failed)
		input_fail(reading->input,
		           "the run is rejected for %s; --allow-failed reads it anyway",
		           quote(text_trim(line)).string);
	else if (!reading->has_failed_run)
		input_warn(reading->input, "the run has failed: %s", quote(text_trim(line)).string);
	reading->has_failed_run = true;
}

/* Narrows `line` to the last of its parts that matches. */
static const struct pattern *search_parts(struct search *search, struct text *line)
{
	for (struct text rest = *line;;) {
		const char *mark = memrchr(rest.data, '\r', rest.size);
		const struct pattern *match;

		*line = text_between(mark ? mark + 1 : rest.data, text_end(rest));
		if ((match = search_line(search, *line)) || !mark)
			return match;
		rest = text_between(rest.data, mark);
	}
}

/* True if the rule uses the line up. */
static bool obey(struct stream *stream, size_t index, struct text line, const struct pattern *match)
{
	struct reading *reading = stream->reading;
	const struct rule *rule = &reading->query->rules[index];

	switch (rule->kind) {
	case RULE_REJECT:
		reject(reading, line);
		return reading->input->failure;
	case RULE_REQUIRED:
	case RULE_OPTIONAL:
		for (; match; match = search_again(&reading->searches[index], line, match))
			keep(stream, index, line, match);
		return false;
	case RULE_EACH:
		for (; match; match = search_again(&reading->searches[index], line, match))
			give_match(stream, rule, line, match);
		return false;
	case RULE_EXPECT:
		stream->expecting = reading->input->line;
		return false;
	case RULE_UNTIL:
	case RULE_END:
		give_record(stream);
		grid_close(&stream->grid);
		return false;
	case RULE_TABLE:
		give_record(stream);
		keep(stream, index, line, match);
		grid_open(&stream->grid, line);
		return true;
	case RULE_RECORD:
		start_record(stream, rule, line, match);
		return true;
	case RULE_ROW:
		read_row(stream, rule, line, match);
		return true;
	default:
		return true;
	}
}

/* Tries the rules from `first` up to `end`. True if one uses the line up. */
static bool try_rules(struct stream *stream, size_t first, size_t end, struct text line,
                      bool is_redrawn)
{
	struct reading *reading = stream->reading;

	for (size_t i = first; i < end; i++) {
		const struct rule *rule = &reading->query->rules[i];
		struct text part = line;

		if (rule->needs_table && stream->grid.state == GRID_CLOSED)
			continue;
		const struct pattern *match = is_redrawn
		                                      ? search_parts(&reading->searches[i], &part)
		                                      : search_line(&reading->searches[i], line);
		if (!match)
			continue;
		reading->has_matched[i] = true;
		stream->has_matched = stream->has_matched || rule->kind != RULE_REJECT;
		if (obey(stream, i, part, match))
			return true;
	}
	return false;
}

void stream_line(struct stream *stream, struct text line, bool is_redrawn)
{
	struct reading *reading = stream->reading;
	size_t count = reading->query->rule_count;
	size_t first_row = count - query_count(reading->query, RULE_ROW);

	if (reading->given.count > 0)
		dictionary_free(&reading->given);
	if (try_rules(stream, 0, first_row, line, is_redrawn))
		return;

	/* Each part of a redrawn line has its turn, so that a progress bar hides no row. */
	for (bool has_more = true; has_more && stream->grid.state != GRID_CLOSED;) {
		struct text part = text_cut(&line, '\r');

		has_more = line.size > 0;
		if ((!has_more || text_trim(part).size > 0) &&
		    !try_rules(stream, first_row, count, part, false))
			read_table_line(stream, part, false);
	}
}

void stream_finish(struct stream *stream)
{
	struct input *input = stream->reading->input;

	grid_finish(&stream->grid);
	give_record(stream);
	if (stream->expecting == 0)
		return;
	input->line = stream->expecting;
	input_fail_cut(input, "no row follows this line; did the run stop early?");
}

const struct rule *stream_lacks(const struct stream *stream)
{
	const struct query *query = stream->reading->query;

	for (size_t i = 0; i < query->rule_count; i++)
		if (query->rules[i].kind == RULE_REQUIRED && !stream->findings[i].line)
			return &query->rules[i];
	return NULL;
}
