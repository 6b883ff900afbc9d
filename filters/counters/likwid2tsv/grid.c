#include "filters/counters/likwid2tsv/grid.h"

#include "common/base/report.h"
#include "common/number/parse.h"
#include "common/table/row.h"

static const struct {
	const char *title, *counter;
	enum kind kind;
} heads[] = {
	{"Region Info", NULL, KIND_INFO},
	{"Event", "Counter", KIND_EVENT},
	{"Metric", NULL, KIND_METRIC},
};

/* A hardware thread is "Core N" up to likwid 5.0. We call it as perf does. */
static const struct {
	const char *word, *prefix;
} devices[] = {{"HWThread", "CPU"}, {"Core", "CPU"}, {"GPU", "GPU"}};

static bool is_number(struct text text)
{
	return text_digits(&text).size > 0 && text.size == 0;
}

/* likwid-mpirun's HOST:RANK:CPU. */
static bool is_rank_place(struct text head)
{
	return text_cut(&head, ':').size > 0 && is_number(text_cut(&head, ':')) && is_number(head);
}

/* False if `head` is no thread or device; `place` then has it as it is. */
static bool name_place(struct text head, struct buffer *place)
{
	struct text number = head, word = text_word(&number);

	place->size = 0;
	for (size_t i = 0; i < COUNT_OF(devices); i++)
		if (text_equal_folded(word, text_of(devices[i].word)) &&
		    is_number(text_trim(number))) {
			buffer_add_string(place, devices[i].prefix);
			buffer_add(place, text_trim(number));
			return true;
		}
	cell_escape(place, head);
	return is_rank_place(head);
}

bool grid_ends_in_place(struct grid *grid, struct text line)
{
	const char *bar = text_ends(line, "|") ? memrchr(line.data, '|', line.size - 1) : NULL;

	return bar && name_place(text_trim(text_between(bar + 1, text_end(line) - 1)), &grid->text);
}

static bool take_places(struct grid *grid, const struct cells *head)
{
	bool is_summary = head->count > grid->name_width + 1 &&
	                  text_is(head->items[grid->name_width], "Sum") &&
	                  text_is(head->items[grid->name_width + 1], "Min");
	bool is_sound = true;

	dictionary_free(&grid->places);
	for (size_t i = grid->name_width; i < head->count; i++) {
		is_sound &= name_place(head->items[i], &grid->text) || is_summary;
		/* A thread that is pinned twice has two columns. */
		while (!dictionary_add_new(&grid->places, buffer_text(&grid->text)))
			buffer_printf(&grid->text, " #%zu", grid->places.count + 1);
	}
	if (is_summary)
		grid->kind = KIND_SUMMARY;
	return is_sound;
}

bool grid_begin(struct grid *grid, const struct cells *head, bool is_due)
{
	for (size_t i = 0; i < COUNT_OF(heads); i++) {
		grid->kind = heads[i].kind;
		grid->name_width = heads[i].counter ? 2 : 1;
		if (head->count <= grid->name_width ||
		    !text_equal_folded(head->items[0], text_of(heads[i].title)) ||
		    (heads[i].counter &&
		     !text_equal_folded(head->items[1], text_of(heads[i].counter))))
			continue;
		bool is_ours = take_places(grid, head) || is_due;
		grid->text.size = grid->row_count = 0;
		grid->has_runtime = grid->has_blank = false;
		return is_ours;
	}
	return false;
}

bool grid_add_row(struct grid *grid, struct cells *row, struct input *input)
{
	struct text *title = &row->items[0];

	if (row->count != grid_width(grid))
		return input_fail(input, "the row has %zu cells, and its table %zu columns",
		                  row->count, grid_width(grid));
	for (size_t i = grid->name_width; i < row->count; i++) {
		if (!value_clean(&row->items[i]))
			return input_fail(input, "%s in the row %s %s", quote(row->items[i]).string,
			                  quote(*title).string, parse_fault(row->items[i]));
		grid->has_blank |= row->items[i].size == 0;
	}
	if (grid->kind == KIND_SUMMARY)
		text_take_end(title, " STAT");
	grid->has_runtime |= grid->kind == KIND_EVENT && text_is(row->items[1], "TSC");
	for (size_t i = 0; i < row->count; i++) {
		char *end = copy_padded(buffer_reserve(&grid->text, row->items[i].size + 1),
		                        row->items[i]);

		*end = '\n';
		grid->text.size += row->items[i].size + 1;
	}
	grid->row_count++;
	return true;
}

struct sheet grid_sheet(struct grid *grid)
{
	struct text rest = buffer_text(&grid->text);

	grid->titles.count = grid->counters.count = grid->values.count = 0;
	for (size_t row = 0; row < grid->row_count; row++) {
		cells_add(&grid->titles, text_cut(&rest, '\n'));
		if (grid->name_width > 1)
			cells_add(&grid->counters, text_cut(&rest, '\n'));
		for (size_t i = 0; i < grid->places.count; i++)
			cells_add(&grid->values, text_cut(&rest, '\n'));
	}
	series_name(&grid->series, grid->titles.items,
	            grid->name_width > 1 ? grid->counters.items : NULL, grid->row_count);
	return (struct sheet){grid->kind,         text_of(""),        &grid->places,
	                      grid->series.items, grid->values.items, grid->places.count,
	                      grid->row_count};
}

void grid_free(struct grid *grid)
{
	dictionary_free(&grid->places);
	buffer_free(&grid->text);
	free(grid->titles.items);
	free(grid->counters.items);
	free(grid->values.items);
	series_free(&grid->series);
}
