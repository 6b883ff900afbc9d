#include "filters/records/log2tsv/stream.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/format.h"
#include "common/number/parse.h"
#include "common/number/units.h"
#include "filters/records/log2tsv/fortran.h"

void stream_open(struct stream *stream, struct reading *reading, struct text rank)
{
	const struct query *query = reading->query;

	*stream = (struct stream){reading,
	                          .findings = allocate(query->rule_count, sizeof *stream->findings),
	                          .grid = {reading->input, query}};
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
}

static struct text clean(struct reading *reading, struct text field, struct text name,
                         struct buffer *scratch)
{
	if (!fortran_overflowed(field))
		return fortran_number(field, scratch);
	if (dictionary_add_new(&reading->overflowed, name))
		input_warn(reading->input,
		           "%s is stars, for a number too wide for its field; such cells are empty",
		           quote(name).string);
	return text_of("");
}

static struct text as_seconds(struct input *input, struct text field, struct buffer *scratch)
{
	struct number seconds = {0};

	if (!duration_parse(field, &seconds))
		input_fail(input, "%s is not a length of time, such as 1:02:03.5",
		           quote(field).string);
	scratch->size = 0;
	char *start = buffer_reserve(scratch, FORMAT_SIZE);
	return text_between(start, format_number(start, seconds));
}

/* It is valid until the next value of its column. */
static struct text value_of(struct reading *reading, const struct rule *rule,
                            const struct pattern *match, size_t group)
{
	size_t column = rule->columns[group];
	struct text value = text_trim(pattern_group(match, group));
	struct buffer *scratch = &reading->scratch[column];

	if (value.size == 0)
		return text_of("");
	value = clean(reading, value, dictionary_key(&reading->query->columns, column), scratch);
	return reading->query->in_seconds[column] ? as_seconds(reading->input, value, scratch)
	                                          : value;
}

static bool agree(struct text a, struct text b)
{
	struct number x, y;

	return text_equal(a, b) ||
	       (parse_number(a, '.', &x) && parse_number(b, '.', &y) && number_present(x) &&
	        number_present(y) && number_compare(x, y) == 0);
}

static void keep(struct stream *stream, size_t index, const struct pattern *match)
{
	struct reading *reading = stream->reading;
	const struct query *query = reading->query;
	const struct rule *rule = &query->rules[index];
	struct finding *finding = &stream->findings[index];
	bool replaces = !finding->line || query->choice == CHOOSE_LAST || rule->kind == RULE_TABLE;

	if (!replaces && query->choice == CHOOSE_FIRST)
		return;
	for (size_t group = 0; group < rule->group_count; group++) {
		struct text value = value_of(reading, rule, match, group);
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
	reading->take(reading->context, row);
}

void stream_give_row(struct stream *stream)
{
	gather(stream);
	give(stream, &(struct log_row){0});
}

static void give_line(struct stream *stream, const struct rule *rule, const struct pattern *match)
{
	struct reading *reading = stream->reading;

	gather(stream);
	for (size_t group = 0; group < rule->group_count; group++) {
		struct text *value = &reading->values[rule->columns[group]];

		if (value->size == 0)
			*value = value_of(reading, rule, match, group);
	}
	if (!reading->input->failure)
		give(stream, &(struct log_row){.number = reading->input->line});
}

static void give_table_line(struct stream *stream)
{
	struct reading *reading = stream->reading;
	struct grid *grid = &stream->grid;
	size_t first = reading->query->columns.count;

	reading->scratch = grow(reading->scratch, &reading->scratch_capacity,
	                        first + grid->row.count, sizeof *reading->scratch);
	for (size_t i = 0; i < grid->row.count; i++) {
		struct text *cell = &grid->row.items[i];

		*cell = cell_is_blank(*cell)
		                ? text_of("")
		                : clean(reading, *cell, dictionary_key(&grid->names, i),
		                        &reading->scratch[first + i]);
	}
	gather(stream);
	give(stream, &(struct log_row){.number = grid->number,
	                               .table_names = &grid->names,
	                               .table_values = grid->row.items});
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
		return !input_fail(reading->input, "the run is rejected for %s",
		                   quote(text_trim(line)).string);
	case RULE_REQUIRED:
	case RULE_OPTIONAL:
		for (; match; match = search_again(&reading->searches[index], line, match))
			keep(stream, index, match);
		return false;
	case RULE_EACH:
		give_line(stream, rule, match);
		return true;
	case RULE_TABLE:
		keep(stream, index, match);
		grid_open(&stream->grid, line);
		return true;
	case RULE_UNTIL:
		grid_close(&stream->grid);
		return true;
	default:
		return true;
	}
}

/* Each part of a redrawn line has its turn, so that a progress bar hides no row. */
static void read_table_line(struct stream *stream, struct text line)
{
	do {
		struct text part = text_cut(&line, '\r');

		if ((text_trim(part).size > 0 || line.size == 0) && grid_line(&stream->grid, part))
			give_table_line(stream);
	} while (line.size > 0 && stream->grid.state != GRID_CLOSED);
}

void stream_line(struct stream *stream, struct text line, bool is_redrawn)
{
	struct reading *reading = stream->reading;

	for (size_t i = 0; i < reading->query->rule_count; i++) {
		struct text part = line;
		const struct pattern *match = is_redrawn
		                                      ? search_parts(&reading->searches[i], &part)
		                                      : search_line(&reading->searches[i], line);

		if (!match)
			continue;
		reading->has_matched[i] = true;
		stream->has_matched =
			stream->has_matched || reading->query->rules[i].kind < RULE_UNTIL;
		if (obey(stream, i, part, match))
			return;
	}
	if (stream->grid.state != GRID_CLOSED)
		read_table_line(stream, line);
}

const struct rule *stream_lacks(const struct stream *stream)
{
	const struct query *query = stream->reading->query;

	for (size_t i = 0; i < query->rule_count; i++)
		if (query->rules[i].kind == RULE_REQUIRED && !stream->findings[i].line)
			return &query->rules[i];
	return NULL;
}
