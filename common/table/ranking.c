#include "common/table/ranking.h"

#include "common/base/memory.h"

/* How many rows past twice --head are held before the hopeless ones are dropped. */
enum { HEAD_SLACK = 1024 };

void ranking_init(struct ranking *ranking, struct output *output, const struct strings *sort_lists,
                  long head)
{
	*ranking = (struct ranking){.memory = SIZE_MAX,
	                            .output = output,
	                            .room = head < 0 ? UINT64_MAX : (uint64_t)head};
	order_add_keys(&ranking->order, "--sort", sort_lists);
}

void ranking_begin(struct ranking *ranking, const struct dictionary *names)
{
	order_bind(&ranking->order, names);
	ranking->width = names->count;
	ranking->cells = allocate(names->count, sizeof *ranking->cells);
	if (names->count > 0)
		row_header(&ranking->output->buffer, names);
	else
		buffer_add_byte(&ranking->output->buffer, '\n');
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

	if (ranking->room == 0)
		return false;
	ranking->room--;
	output_add(ranking->output, record_row(record));
	return true;
}

/* Keeps only the rows that --head would write if no more came. */
static void prune(struct ranking *ranking)
{
	struct pile *pile = &ranking->pile;
	struct buffer kept = {0};

	pile_sort(pile);
	pile->count = ranking->room;
	for (size_t i = 0; i < pile->count; i++)
		buffer_add(&kept, record_whole(pile_record(pile, i)));
	buffer_set(&ranking->cutoff, record_place(pile_record(pile, pile->count - 1)));
	buffer_free(&pile->records);
	pile->records = kept;
}

static void put_aside(struct ranking *ranking)
{
	pile_sort(&ranking->pile);
	spill_add(&ranking->spill, &ranking->pile);
	ranking->pile.records.size = ranking->pile.count = 0;
}

static void join_cells(struct buffer *row, const struct text *cells, size_t count)
{
	for (size_t i = 0; i < count; i++)
		row_padded_cell(row, cells[i]);
	row_end(row);
}

static bool is_hopeless(const struct ranking *ranking, struct text place)
{
	return ranking->room == 0 || (ranking->cutoff.size > 0 &&
	                              text_compare(place, buffer_text(&ranking->cutoff)) >= 0);
}

static void hold(struct ranking *ranking, const struct text *cells)
{
	struct buffer *records = &ranking->pile.records;
	struct record_head head;
	size_t start = records->size, place = start + sizeof head;

	buffer_reserve(records, sizeof head);
	records->size = place;
	order_encode(&ranking->order, cells, records);
	head.place_size = (uint32_t)(records->size - place);
	if (is_hopeless(ranking, text_after(buffer_text(records), place))) {
		records->size = start;
		return;
	}
	join_cells(records, cells, ranking->width);
	head.row_size = (uint32_t)(records->size - place - head.place_size);
	memcpy(records->data + start, &head, sizeof head);
	pile_count(&ranking->pile);
	if (ranking->pile.count > HEAD_SLACK &&
	    (ranking->pile.count - HEAD_SLACK) / 2 >= ranking->room)
		prune(ranking);
	if (pile_memory(&ranking->pile) >= ranking->memory)
		put_aside(ranking);
}

void ranking_add(struct ranking *ranking, struct text rows)
{
	if (ranking->order.count == 0) {
		write_rows(ranking, rows);
		return;
	}
	while (rows.size > 0) {
		struct text row = text_cut(&rows, '\n');

		for (size_t i = 0; i < ranking->width; i++)
			ranking->cells[i] = text_cut(&row, '\t');
		hold(ranking, ranking->cells);
	}
}

void ranking_add_cells(struct ranking *ranking, const struct text *cells)
{
	if (ranking->order.count > 0) {
		hold(ranking, cells);
	} else if (ranking->room > 0) {
		ranking->room--;
		join_cells(&ranking->output->buffer, cells, ranking->width);
		output_advance(ranking->output);
	}
}

void ranking_end(struct ranking *ranking)
{
	struct pile *pile = &ranking->pile;

	if (ranking->spill.count > 0) {
		put_aside(ranking);
		pile_free(pile);
		spill_merge(&ranking->spill, write_record, ranking);
	} else {
		pile_sort(pile);
		for (size_t i = 0; i < pile->count && write_record(ranking, pile_record(pile, i));)
			i++;
		pile_free(pile);
	}
	order_finish(&ranking->order);
	buffer_free(&ranking->cutoff);
	free(ranking->cells);
}
