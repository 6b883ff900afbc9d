#include "filters/records/log2tsv/header.h"

#include "common/base/memory.h"

bool header_is_one(struct text line)
{
	text_word(&line);
	return !text_is(text_word(&line), ":") || text_find_byte(line, ':');
}

static size_t count_byte(struct text text, char byte)
{
	size_t count = 0;

	for (size_t i = 0; i < text.size; i++)
		count += text.data[i] == byte;
	return count;
}

static enum delimiter delimiter_of(struct text line)
{
	size_t blanks = count_byte(line, ' ') + count_byte(line, '\t');

	if (text_find(line, "['") && text_ends(line, "]"))
		return DELIMITER_LIST;
	if (count_byte(line, '|') > blanks && !text_starts(line, "|"))
		return DELIMITER_BAR;
	if (count_byte(line, ';') > blanks)
		return DELIMITER_SEMICOLON;
	return count_byte(line, ',') > blanks ? DELIMITER_COMMA : DELIMITER_NONE;
}

void header_set(struct header *header, struct text line)
{
	dictionary_free(&header->names);
	buffer_set(&header->text, line);
	header->marks_names = count_byte(line, '#') > 1 && !text_starts(text_trim(line), "# ");
	for (size_t i = 0; i < line.size && strchr("# \t", line.data[i]); i++)
		header->text.data[i] = ' '; /* so that the names keep their places */
	header->delimiter = delimiter_of(text_trim(buffer_text(&header->text)));
}

/* A name that is taken gets a number: Time, Time_2. */
static void add_name(struct header *header, const struct query *query, struct text name)
{
	struct dictionary *names = &header->names;
	struct buffer unique = {0};

	if (header->marks_names && name.size > 1)
		text_take(&name, "#");
	buffer_set(&unique, name);
	for (size_t copy = 2; query_has_column(query, buffer_text(&unique)) ||
	                      !dictionary_add_new(names, buffer_text(&unique));
	     copy = copy > names->count ? copy + 1 : names->count + 1) {
		unique.size = name.size;
		buffer_printf(&unique, "_%zu", copy);
	}
	buffer_free(&unique);
}

static bool fit_row(const struct header *header, struct cells *row, struct text line, size_t count)
{
	if (header->delimiter == DELIMITER_NONE)
		return cells_fit_row(row, line, count);
	cells_split_delimited(row, line, header->delimiter);
	row->count -= row->count == count + 1 && row->items[count].size == 0;
	return row->count == count;
}

bool header_fit_row(const struct header *header, struct cells *row, struct text line)
{
	return fit_row(header, row, line, header->names.count);
}

static bool split_delimited(const struct header *header, struct cells *names, struct cells *row,
                            struct text line)
{
	cells_split_delimited(names, buffer_text(&header->text), header->delimiter);
	names->count -= names->count > 1 && names->items[names->count - 1].size == 0;
	return fit_row(header, row, line, names->count);
}

/* The names may be one fewer than the cells, if the first cell is a label. */
static bool split_aligned(struct text header, struct cells *names, struct cells *row,
                          struct text line)
{
	cells_split(row, line, SPLIT_AT_GAPS);
	if (cells_align_past_label(names, header, row, line))
		return true;
	for (enum split split = 0; split < SPLITS; split++) {
		cells_split(row, line, split);
		if (cells_count_figures(row) > 0 && cells_fit_header(names, header, row, line))
			return true;
	}
	cells_split(row, line, SPLIT_AT_BLANKS);
	return cells_align_header(names, header, row, line);
}

bool header_name_cells(struct header *header, const struct query *query, struct cells *row,
                       struct text line)
{
	const struct strings *given = &query->names;
	struct cells names = {0};
	bool fits = given->count > 0 ? fit_row(header, row, line, given->count)
	            : header->delimiter != DELIMITER_NONE
	                    ? split_delimited(header, &names, row, line)
	                    : split_aligned(buffer_text(&header->text), &names, row, line);

	fits = fits && cells_count_figures(row) > 0;
	for (size_t i = 0; fits && i < given->count; i++)
		add_name(header, query, text_of(given->items[i]));
	if (fits && header->names.count + names.count < row->count)
		add_name(header, query, text_of("name"));
	for (size_t i = 0; fits && i < names.count; i++)
		add_name(header, query, names.items[i]);
	free(names.items);
	return fits;
}

void header_free(struct header *header)
{
	dictionary_free(&header->names);
	buffer_free(&header->text);
}
