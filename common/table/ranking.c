#include "common/table/ranking.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/parse.h"
#include "common/table/names.h"

static bool take_direction(struct text *text, const char *direction)
{
	bool found = text_ends(*text, direction);

	text->size -= found ? strlen(direction) : 0;
	return found;
}

/* COL[:desc], where a bare name may hold colons of its own. */
static struct sort_key take_key(const char *list, struct text *rest)
{
	struct text name = name_take(rest, text_starts(text_trim(*rest), "{") ? ":," : ",");
	struct text suffix = text_starts(*rest, ":") ? name_take(rest, ",") : text_of("");
	struct text *ending = suffix.size > 0 ? &suffix : &name;
	bool descending = take_direction(ending, ":desc");

	if (!descending)
		take_direction(ending, ":asc");
	if (name.size == 0 || suffix.size > 0)
		die_usage("--sort needs COL[:desc],..., not %s", quote(text_of(list)).string);
	return (struct sort_key){text_copy(name), descending};
}

void ranking_init(struct ranking *ranking, struct output *output, const struct strings *sort_lists,
                  long head)
{
	*ranking = (struct ranking){output, .room = head < 0 ? UINT64_MAX : (uint64_t)head};
	for (size_t i = 0; i < sort_lists->count; i++) {
		struct text rest = text_of(sort_lists->items[i]);

		do {
			struct sort_key key = take_key(sort_lists->items[i], &rest);

			ranking->keys =
				reallocate(ranking->keys, ranking->key_count + 1, sizeof key);
			ranking->keys[ranking->key_count++] = key;
		} while (text_take(&rest, ","));
	}
}

void ranking_begin(struct ranking *ranking, const struct dictionary *names)
{
	for (struct sort_key *key = ranking->keys; key < ranking->keys + ranking->key_count;
	     key++) {
		key->column = names_find(names, key->name);
		if (key->column == DICTIONARY_ABSENT)
			die("no column %s to sort by; the result has: %s",
			    quote(text_of(key->name)).string, names_list(names).string);
	}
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

void ranking_add(struct ranking *ranking, struct text rows)
{
	if (ranking->key_count > 0)
		buffer_add(&ranking->held, rows);
	else
		write_rows(ranking, rows);
}

/* Numbers come before text, and missing values last whichever the direction. */
struct sort_value {
	enum { NUMBER, TEXT, MISSING } rank;
	union {
		struct number number;
		struct text text;
	};
};

struct sort_row {
	struct text line;
	struct sort_value values[]; /* one for each key */
};

static struct sort_value value_in(struct text line, size_t column)
{
	struct sort_value value = {NUMBER};

	while (column-- > 0)
		text_cut(&line, '\t');
	struct text cell = text_cut(&line, '\t');
	if (!parse_number(cell, '.', &value.number))
		return (struct sort_value){TEXT, .text = cell};
	value.rank = number_present(value.number) ? NUMBER : MISSING;
	return value;
}

static int by_keys(const void *left, const void *right, void *context)
{
	const struct ranking *ranking = context;
	const struct sort_row *a = left, *b = right;

	for (size_t i = 0; i < ranking->key_count; i++) {
		const struct sort_value *x = &a->values[i], *y = &b->values[i];

		if (x->rank != y->rank && (x->rank == MISSING || y->rank == MISSING))
			return x->rank == MISSING ? 1 : -1;
		int order = x->rank != y->rank  ? (int)x->rank - (int)y->rank
		            : x->rank == NUMBER ? number_compare(x->number, y->number)
		            : x->rank == TEXT   ? text_compare(x->text, y->text)
		                                : 0;
		if (order != 0)
			return ranking->keys[i].descending ? -order : order;
	}
	return (a->line.data > b->line.data) - (a->line.data < b->line.data);
}

void ranking_end(struct ranking *ranking)
{
	size_t size = sizeof(struct sort_row) + ranking->key_count * sizeof(struct sort_value);
	struct buffer rows = {0};

	for (struct text rest = buffer_text(&ranking->held); rest.size > 0; rows.size += size) {
		struct sort_row *row = (void *)buffer_reserve(&rows, size);

		row->line = text_cut(&rest, '\n');
		for (size_t i = 0; i < ranking->key_count; i++)
			row->values[i] = value_in(row->line, ranking->keys[i].column);
	}
	if (rows.size > 0)
		qsort_r(rows.data, rows.size / size, size, by_keys, ranking);
	for (size_t at = 0; at < rows.size; at += size) {
		struct text line = ((const struct sort_row *)(void *)(rows.data + at))->line;

		write_rows(ranking, (struct text){line.data, line.size + 1});
	}
	buffer_free(&rows);
	buffer_free(&ranking->held);
}
