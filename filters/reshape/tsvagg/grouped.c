#include "filters/reshape/tsvagg/grouped.h"

#include "common/base/memory.h"
#include "common/base/report.h"

/* We check the user's word on as many of the first groups as fit in this. */
enum { MOST_REMEMBERED = 256 * 1024 };

struct stream {
	const struct query *query;
	struct ranking *ranking;
	char *state;
	struct buffer row; /* the open group's keys */
	struct dictionary seen;
	bool open, warned;
	unsigned trouble;
};

static void close_group(struct stream *stream)
{
	stream->trouble |= results_of_state(stream->query, stream->state, &stream->row);
	row_end(&stream->row);
	ranking_add(stream->ranking, buffer_text(&stream->row));
	state_clear(stream->query, stream->state);
}

static void open_group(struct stream *stream, struct text keys, struct input *input)
{
	if (stream->open)
		close_group(stream);
	if (!stream->warned && dictionary_find(&stream->seen, keys) != DICTIONARY_ABSENT) {
		input_warn(input,
		           "the group %s comes again, and gets another row; is --grouped right?",
		           quote(text_trim(keys)).string);
		stream->warned = true;
	}
	if (stream->seen.keys.size < MOST_REMEMBERED)
		dictionary_add(&stream->seen, keys);
	buffer_set(&stream->row, keys);
	stream->open = true;
}

void grouped_run(struct tally *tally, struct table *table, struct ranking *ranking)
{
	const struct query *query = tally->query;
	struct stream stream = {query, ranking, allocate(1, query->state_size),
	                        .open = query->key_count == 0};
	struct buffer keys = {0};

	tally->batch->states[0] = stream.state;
	do
		while (batch_read(tally->batch, table, 1)) {
			keys.size = 0;
			for (size_t i = 0; i < query->key_count; i++)
				row_padded_cell(&keys, text_trim(batch_cell(tally->batch, 0, i)));
			if (!text_equal(buffer_text(&keys), buffer_text(&stream.row)))
				open_group(&stream, buffer_text(&keys), &table->input);
			if (batch_read_values(tally->batch, table))
				tally_add(tally);
		}
	while (table_next_file(table));
	if (stream.open)
		close_group(&stream);
	results_warn(stream.trouble);

	buffer_free(&keys);
	buffer_free(&stream.row);
	dictionary_free(&stream.seen);
	free(stream.state);
}
