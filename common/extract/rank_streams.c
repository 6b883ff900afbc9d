#include "common/extract/rank_streams.h"

#include "common/base/memory.h"
#include "common/number/axis.h"

/* The ranks gather this much between them, so that each is read back in large chunks. */
enum { MOST_GATHERED = 4 * 1024 * 1024 };

struct position {
	size_t line;
	size_t holes; /* in the whole input, before that line */
};

/* Lines of one rank in `chunks`: their text, and then their positions. */
struct chunk {
	uint64_t offset;
	size_t text_size, positions_size;
};

struct held_rank {
	struct chunk *chunks;
	size_t chunk_count, chunk_capacity;
	struct buffer text, positions; /* the lines that follow the chunks, and their positions */
	bool unterminated;
};

static void spill(struct rank_streams *streams)
{
	for (size_t i = 0; i < streams->held_capacity; i++) {
		struct held_rank *held = &streams->held[i];

		if (held->text.size == 0)
			continue;
		held->chunks = grow(held->chunks, &held->chunk_capacity, held->chunk_count + 1,
		                    sizeof *held->chunks);
		held->chunks[held->chunk_count++] = (struct chunk){
			spill_buffer_size(&streams->chunks), held->text.size, held->positions.size};
		buffer_add(&streams->chunks.tail, buffer_text(&held->text));
		buffer_add(&streams->chunks.tail, buffer_text(&held->positions));
		spill_buffer_advance(&streams->chunks);
		buffer_free(&held->text);
		buffer_free(&held->positions);
	}
	streams->held_size = 0;
}

static void hold(struct rank_streams *streams, struct rank_line line, bool unterminated)
{
	struct position position = {streams->whole->line, streams->whole->holes};

	streams->held = grow(streams->held, &streams->held_capacity, streams->ranks.names.count,
	                     sizeof *streams->held);
	struct held_rank *held = &streams->held[line.rank];

	buffer_add(&held->text, line.text);
	buffer_add_byte(&held->text, '\n');
	buffer_add(&held->positions, TEXT_OF_OBJECT(position));
	held->unterminated = unterminated;
	streams->held_size += line.text.size + sizeof position;
	if (streams->held_size >= MOST_GATHERED)
		spill(streams);
}

bool rank_streams_hold(struct rank_streams *streams, struct text line)
{
	struct rank_line split;

	if (!ranks_split(&streams->ranks, line, &split))
		return false;
	hold(streams, split, streams->whole->unterminated);
	return true;
}

static struct held_rank *current(const struct rank_streams *streams)
{
	return &streams->held[streams->order[streams->opened - 1]];
}

static void read_back(struct spill_buffer *chunks, uint64_t offset, size_t size, struct buffer *to)
{
	spill_buffer_read(chunks, offset, buffer_reserve(to, size), size);
	to->size += size;
}

/* The rank's next lines: each of its chunks, then what never left memory, then nothing. */
static struct text next_lines(struct rank_streams *streams)
{
	const struct held_rank *held = current(streams);
	size_t index = streams->next_chunk++;

	buffer_drop(&streams->positions, streams->next_position);
	streams->next_position = streams->chunk.size = 0;
	if (index < held->chunk_count) {
		struct chunk chunk = held->chunks[index];

		read_back(&streams->chunks, chunk.offset, chunk.text_size, &streams->chunk);
		read_back(&streams->chunks, chunk.offset + chunk.text_size, chunk.positions_size,
		          &streams->positions);
	} else if (index == held->chunk_count) {
		buffer_add(&streams->chunk, buffer_text(&held->text));
		buffer_add(&streams->positions, buffer_text(&held->positions));
	}
	return buffer_text(&streams->chunk);
}

/* An input tells its observer before it reads, which is the time to give it more. */
static void observe(void *context, enum input_event event)
{
	struct rank_streams *streams = context;
	struct source *source = &streams->rank_input.source;

	if (source->pending.size == 0)
		source->pending = next_lines(streams);
	if (streams->whole->observer)
		streams->whole->observer(streams->whole->context, event);
}

bool rank_streams_held_line(struct rank_streams *streams, struct text *line)
{
	struct input *input = &streams->rank_input;
	const struct held_rank *held = current(streams);
	struct position position = {input->line, streams->whole->holes};
	bool has_line = input_line(input, line);

	if (has_line) {
		memcpy(&position, streams->positions.data + streams->next_position,
		       sizeof position);
		streams->next_position += sizeof position;
	}
	input->line = position.line;
	if (position.holes != input->holes && input->in_report)
		return input_fail(
			input, "NUL bytes have replaced part of the log inside this rank's report");
	input->holes = position.holes;
	input->unterminated = held->unterminated &&
	                      streams->next_position == streams->positions.size &&
	                      streams->next_chunk >= held->chunk_count + (held->text.size > 0);
	return has_line;
}

static void open_rank(struct rank_streams *streams)
{
	struct input *input = &streams->rank_input;

	streams->rank = dictionary_key(&streams->ranks.names, streams->order[streams->opened++]);
	streams->next_chunk = streams->next_position = streams->positions.size = 0;
	input_open_memory(input, streams->whole->name, text_of(""));
	input->is_text = input->source.started = true; /* the start of a file is far behind */
	input->observer = observe;
	input->context = streams;
	streams->input = input;
}

/* The first failure stands, except that a cut, which may be forgiven, gives way to a fault. */
static void close_rank(struct rank_streams *streams)
{
	struct input *input = &streams->rank_input, *whole = streams->whole;

	if (input->failure && (!whole->failure || !input->cut)) {
		free(whole->failure);
		whole->failure = input->failure;
		whole->cut = input->cut;
		input->failure = NULL;
	}
	input_close(input);
}

static void close_whole(struct rank_streams *streams)
{
	for (struct text line; rank_streams_line(streams, &line);)
		continue;
	for (struct rank_line line; ranks_unfinished(&streams->ranks, &line);)
		hold(streams, line, true);
	streams->held = grow(streams->held, &streams->held_capacity, streams->ranks.names.count + 1,
	                     sizeof *streams->held);
	streams->order = axis_sort_keys(&streams->ranks.names);
}

static void free_streams(struct rank_streams *streams)
{
	for (size_t i = 0; i < streams->held_capacity; i++) {
		free(streams->held[i].chunks);
		buffer_free(&streams->held[i].text);
		buffer_free(&streams->held[i].positions);
	}
	spill_buffer_free(&streams->chunks);
	free(streams->held);
	free(streams->order);
	buffer_free(&streams->chunk);
	buffer_free(&streams->positions);
	ranks_free(&streams->ranks);
	*streams = (struct rank_streams){.whole = streams->whole};
}

struct input *rank_streams_next(struct rank_streams *streams)
{
	struct input *whole = streams->whole;

	if (!streams->input) {
		streams->rank = text_of("");
		return streams->input = whole;
	}
	if (streams->input == whole)
		close_whole(streams);
	else
		close_rank(streams);
	if (streams->opened < streams->ranks.names.count && (!whole->failure || whole->cut))
		open_rank(streams);
	else
		free_streams(streams);
	return streams->input;
}
