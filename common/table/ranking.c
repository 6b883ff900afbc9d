#include "common/table/ranking.h"

#include "common/base/memory.h"
#include "common/base/report.h"

/* How many rows past twice --head are held before the hopeless ones are dropped. */
enum { HEAD_SLACK = 1024 };

void ranking_init(struct ranking *ranking, struct output *output, const struct strings *sort_lists,
                  long head)
{
	*ranking = (struct ranking){.memory = SIZE_MAX,
	                            .output = output,
	                            .room = head < 0 ? UINT64_MAX : (uint64_t)head};
	row_order_add_keys(&ranking->order, "--sort", sort_lists);
}

void ranking_begin(struct ranking *ranking, const struct dictionary *names)
{
	ranking->order.drops_rows = ranking->room != UINT64_MAX;
	row_order_bind(&ranking->order, names);
	ranking->width = names->count;
	ranking->cells = allocate(names->count, sizeof *ranking->cells);
	if (names->count > 0)
		row_header(&ranking->output->buffer, names);
	else
		buffer_add_byte(&ranking->output->buffer, '\n');
}

size_t ranking_hide_cells(struct ranking *ranking, size_t count)
{
	ranking->hidden = count;
	ranking->width += count;
	ranking->cells = reallocate(ranking->cells, ranking->width, sizeof *ranking->cells);
	return ranking->width - count;
}

static void write_rows(struct ranking *ranking, struct text rows)
{
	struct text rest = rows;

	if (ranking->room != UINT64_MAX) {
		for (; ranking->room > 0 && rest.size > 0; ranking->room--)
			text_cut(&rest, '\n');
		rows.size -= rest.size;
	}
	output_add(ranking->output, rows);
}

static bool write_record(void *context, const char *record)
{
	struct ranking *ranking = context;
	struct text row = record_row(record);

	if (ranking->room == 0)
		return false;
	ranking->room--;
	for (size_t i = 0; i < ranking->hidden; i++)
		row = text_between(row.data, memrchr(row.data, '\t', row.size));
	output_add(ranking->output, row);
	if (ranking->hidden > 0)
		output_add(ranking->output, text_of("\n"));
	return true;
}

/* Keeps only the rows that --head would write if no more came. */
static void prune(struct ranking *ranking)
{
	struct sort_buffer *held = &ranking->held;
	struct buffer kept = {0};

	sort_buffer_sort(held);
	held->count = ranking->room;
	for (size_t i = 0; i < held->count; i++)
		buffer_add(&kept, record_whole(sort_buffer_record(held, i)));
	buffer_set(&ranking->cutoff, record_key(sort_buffer_record(held, held->count - 1)));
	buffer_free(&held->records);
	held->records = kept;
	ranking->has_dropped = true;
}

static void put_aside(struct ranking *ranking)
{
	sort_buffer_sort(&ranking->held);
	spill_add(&ranking->spill, &ranking->held);
	ranking->held.records.size = ranking->held.count = 0;
}

static void join_cells(struct buffer *row, const struct text *cells, size_t count)
{
	for (size_t i = 0; i < count; i++)
		row_padded_cell(row, cells[i]);
	row_end(row);
}

static bool is_hopeless(const struct ranking *ranking, struct text key)
{
	return ranking->room == 0 ||
	       (ranking->cutoff.size > 0 && text_compare(key, buffer_text(&ranking->cutoff)) >= 0);
}

static void hold(struct ranking *ranking, const struct text *cells)
{
	struct buffer *records = &ranking->held.records;
	struct record_head head;
	size_t start = records->size, key = start + sizeof head;

	buffer_reserve(records, sizeof head);
	records->size = key;
	row_order_encode(&ranking->order, cells, records);
	head.key_size = (uint32_t)(records->size - key);
	if (is_hopeless(ranking, text_after(buffer_text(records), key))) {
		records->size = start;
		return;
	}
	join_cells(records, cells, ranking->width);
	head.row_size = (uint32_t)(records->size - key - head.key_size);
	memcpy(records->data + start, &head, sizeof head);
	sort_buffer_count(&ranking->held);
	if (ranking->held.count > HEAD_SLACK && !ranking->order.stale &&
	    (ranking->held.count - HEAD_SLACK) / 2 >= ranking->room)
		prune(ranking);
	if (sort_buffer_memory(&ranking->held) >= ranking->memory)
		put_aside(ranking);
}

static void hold_row(struct ranking *ranking, struct text row)
{
	row = text_cut(&row, '\n');
	for (size_t i = 0; i < ranking->width; i++)
		ranking->cells[i] = text_cut(&row, '\t');
	hold(ranking, ranking->cells);
}

static bool hold_again(void *ranking, const char *record)
{
	hold_row(ranking, record_row(record));
	return true;
}

/* Makes the keys anew while a cell has shown them to be wrong. Ties stay as they came. */
static void refresh_keys(struct ranking *ranking)
{
	while (ranking->order.stale) {
		struct sort_buffer held = ranking->held;
		struct spill spill = ranking->spill;

		if (ranking->has_dropped)
			die("a late row changes the order of column %s, after --head has left rows "
			    "out; add " ORDER_SUFFIXES " to its name",
			    quote(text_of(ranking->order.stale->name)).string);
		ranking->order.stale = NULL;
		ranking->held = (struct sort_buffer){0};
		ranking->spill = (struct spill){0};
		if (spill.count > 0)
			spill_merge(&spill, hold_again, ranking);
		for (struct text rest = buffer_text(&held.records); rest.size > 0;
		     rest = text_after(rest, record_whole(rest.data).size))
			hold_again(ranking, rest.data);
		sort_buffer_free(&held);
	}
}

void ranking_add(struct ranking *ranking, struct text rows)
{
	if (ranking->order.count == 0) {
		write_rows(ranking, rows);
		return;
	}
	while (rows.size > 0) {
		hold_row(ranking, text_cut(&rows, '\n'));
		refresh_keys(ranking);
	}
}

void ranking_add_cells(struct ranking *ranking, const struct text *cells)
{
	if (ranking->order.count > 0) {
		hold(ranking, cells);
		refresh_keys(ranking);
	} else if (ranking->room > 0) {
		ranking->room--;
		join_cells(&ranking->output->buffer, cells, ranking->width);
		output_advance(ranking->output);
	}
}

void ranking_end(struct ranking *ranking)
{
	struct sort_buffer *held = &ranking->held;

	row_order_check(&ranking->order);
	if (ranking->spill.count > 0) {
		put_aside(ranking);
		sort_buffer_free(held);
		spill_merge(&ranking->spill, write_record, ranking);
	} else {
		sort_buffer_sort(held);
		for (size_t i = 0;
		     i < held->count && write_record(ranking, sort_buffer_record(held, i));)
			i++;
		sort_buffer_free(held);
	}
	row_order_finish(&ranking->order);
	buffer_free(&ranking->cutoff);
	free(ranking->cells);
}
