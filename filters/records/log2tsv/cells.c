#include "filters/records/log2tsv/cells.h"

#include "common/base/memory.h"
#include "common/number/parse.h"
#include "filters/records/log2tsv/fortran.h"

static bool is_one_space_before(struct text left, struct text right)
{
	return text_is(text_between(text_end(left), right.data), " ");
}

static void join_to_last(struct cells *cells, struct text word)
{
	struct text *last = &cells->items[cells->count - 1];

	*last = text_between(last->data, text_end(word));
}

static void split_at_bars(struct cells *cells, struct text line)
{
	line = text_trim(line);
	if (!text_find_byte(line, '|'))
		return;
	text_take(&line, "|");
	while (line.size > 0)
		cells_add(cells, text_trim(text_cut(&line, '|')));
}

/* What stands between the brackets. A line that is cut may lack the last. */
static struct text list_items(struct text line)
{
	text_cut(&line, '[');
	line.size -= text_ends(line, "]");
	return line;
}

static struct text unquoted(struct text cell)
{
	bool is_quoted = cell.size > 1 && text_starts(cell, "'") && text_ends(cell, "'");

	return is_quoted ? (struct text){cell.data + 1, cell.size - 2} : cell;
}

void cells_split_delimited(struct cells *cells, struct text line, enum delimiter delimiter)
{
	bool is_list = delimiter == DELIMITER_LIST;
	char mark = (char)(is_list ? DELIMITER_COMMA : delimiter);

	cells->count = 0;
	line = is_list ? list_items(text_trim(line)) : line;
	for (bool has_more = true; has_more;) {
		has_more = text_find_byte(line, mark);
		struct text cell = text_trim(text_cut(&line, mark));

		cells_add(cells, is_list ? unquoted(cell) : cell);
	}
}

bool cell_is_number(struct text cell)
{
	struct number number;

	return (parse_number(cell, '.', &number) && number.kind != NUMBER_MISSING) ||
	       fortran_is_number(cell);
}

/* Two numbers are never one cell. */
static bool continues_cell(struct text cell, struct text word)
{
	return is_one_space_before(cell, word) && !(cell_is_number(word) && cell_is_number(cell));
}

static void add_word(struct cells *cells, struct text word, enum split split)
{
	if (split == SPLIT_AT_FIELDS)
		while (word.size > 0)
			cells_add(cells, fortran_take_field(&word));
	else if (split == SPLIT_AT_GAPS && cells->count > 0 &&
	         continues_cell(cells->items[cells->count - 1], word))
		join_to_last(cells, word);
	else
		cells_add(cells, word);
}

void cells_split(struct cells *cells, struct text line, enum split split)
{
	cells->count = 0;
	if (split == SPLIT_AT_BARS)
		split_at_bars(cells, line);
	else
		for (struct text word; (word = text_word(&line)).size > 0;)
			add_word(cells, word, split);
	if (split == SPLIT_AT_GAPS && cells->count == 1 && cell_is_figure(cells->items[0]))
		cells->count = 0;
}

/* The row's only run of stars stands for all the cells that it lacks, if it is wide enough. */
static bool spread_stars(struct cells *cells, size_t count)
{
	enum { NARROWEST_FIELD = 4 };
	size_t runs = 0, at = 0, had = cells->count;

	for (size_t i = 0; i < had; i++)
		if (fortran_overflowed(cells->items[i])) {
			runs++;
			at = i;
		}
	if (runs != 1 || had > count || cells->items[at].size < NARROWEST_FIELD * (count - had + 1))
		return false;
	while (cells->count < count)
		cells_add(cells, cells->items[at]);
	for (size_t i = 1; i < had - at; i++) {
		struct text moved = cells->items[had - i];

		cells->items[had - i] = cells->items[at];
		cells->items[count - i] = moved;
	}
	return true;
}

bool cells_fit_row(struct cells *cells, struct text line, size_t count)
{
	for (enum split split = 0; split < SPLITS; split++) {
		cells_split(cells, line, split);
		if (cells->count == count)
			return true;
	}
	return spread_stars(cells, count);
}

/* Where a part of a line starts and ends in it. */
struct span {
	ptrdiff_t start, end;
};

static struct span span_of(struct text part, struct text line)
{
	return (struct span){part.data - line.data, text_end(part) - line.data};
}

/* The first name also has the room before it, where a # may have stood. */
static struct span span_of_name(const struct cells *names, size_t index, struct text header)
{
	struct span span = span_of(names->items[index], header);

	return (struct span){index > 0 ? span.start : 0, span.end};
}

static bool overlap(struct span a, struct span b)
{
	return a.start < b.end && b.start < a.end;
}

bool cells_align_header(struct cells *names, struct text header, const struct cells *row,
                        struct text line)
{
	struct text rest = header;

	names->count = 0;
	for (struct text word; (word = text_word(&rest)).size > 0;) {
		size_t next = names->count;
		bool is_at_edge =
			next > 0 && next < row->count && !strchr("([", word.data[0]) &&
			(span_of(word, header).start == span_of(row->items[next], line).start ||
		         span_of(names->items[next - 1], header).end ==
		                 span_of(row->items[next - 1], line).end);

		if (next == 0 || is_at_edge || !is_one_space_before(names->items[next - 1], word))
			cells_add(names, word);
		else
			join_to_last(names, word);
	}
	for (size_t i = 0; i < names->count && i < row->count; i++)
		if (!overlap(span_of_name(names, i, header), span_of(row->items[i], line)))
			return false;
	return names->count == row->count;
}

/* Whether the row starts with text that ends well before the header starts. */
static bool has_label(struct text header, const struct cells *row, struct text line)
{
	return row->count > 2 && !cell_is_figure(row->items[0]) &&
	       span_of(row->items[0], line).end + 1 < span_of(text_trim(header), header).start;
}

bool cells_align_past_label(struct cells *names, struct text header, const struct cells *row,
                            struct text line)
{
	return has_label(header, row, line) &&
	       cells_align_header(names, header, &(struct cells){row->items + 1, row->count - 1},
	                          line);
}

/* Whether the names each stand over one cell, up to a name of several words, as "Wall time" is. */
static bool has_phrase(struct cells *names, struct text header, const struct cells *row,
                       struct text line)
{
	cells_split(names, header, SPLIT_AT_GAPS);
	for (size_t i = 0; i < names->count && i + 1 < row->count; i++) {
		struct span name = span_of_name(names, i, header);

		if (!overlap(name, span_of(row->items[i], line)) ||
		    overlap(name, span_of(row->items[i + 1], line)))
			return false;
		if (i > 0 && text_find_byte(names->items[i], ' '))
			return true;
	}
	return false;
}

bool cells_fit_header(struct cells *names, struct text header, const struct cells *row,
                      struct text line)
{
	struct text rest = header, first = text_word(&rest);

	if (has_label(header, row, line) &&
	    overlap(span_of(first, header), span_of(row->items[1], line)))
		return false;
	for (enum split split = 0; split <= SPLIT_AT_GAPS; split++) {
		if (split == SPLIT_AT_BLANKS && has_phrase(names, header, row, line))
			continue;
		cells_split(names, header, split);
		if (names->count == row->count)
			return true;
	}
	return false;
}

bool cell_is_blank(struct text cell)
{
	static const char *const marks[] = {"", "-", "--", "---", "NA", "N/A", "n/a"};

	for (size_t i = 0; i < COUNT_OF(marks) && cell.size <= strlen("N/A"); i++)
		if (text_is(cell, marks[i]))
			return true;
	return false;
}

bool cell_is_figure(struct text cell)
{
	size_t sign = cell.size > 0 && (cell.data[0] == '-' || cell.data[0] == '+');
	size_t lead = sign + (cell.size > sign && cell.data[sign] == '.');
	struct number number;

	return (cell.size > lead && is_digit(cell.data[lead])) || fortran_overflowed(cell) ||
	       (parse_number(cell, '.', &number) && number.kind != NUMBER_MISSING);
}

size_t cells_count_figures(const struct cells *cells)
{
	size_t count = 0;

	for (size_t i = 0; i < cells->count; i++)
		count += cell_is_figure(cells->items[i]);
	return count;
}
