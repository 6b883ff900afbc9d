/*
 * An input whose ranks' lines are mixed (see ranks.h), as a series of inputs: first the lines with
 * no prefix, as they arrive, and then each rank's, in the order of the ranks.
 *
 *	struct rank_streams streams = {.whole = &job->input};
 *
 *	for (struct input *input; (input = rank_streams_next(&streams));)
 *		for (struct text line; rank_streams_line(&streams, &line);)
 *			...
 *
 * A reader uses each input as it would any other, but takes its lines with rank_streams_line().
 * A hole in the whole input counts as one in each rank that has lines around it (see `in_report` in
 * input.h). Messages give the whole input's name and line numbers. A rank's failure becomes the
 * whole input's, and ends the series unless it is only a cut. Past a few megabytes, lines wait in a
 * temporary file.
 */
#ifndef COMMON_EXTRACT_RANK_STREAMS_H
#define COMMON_EXTRACT_RANK_STREAMS_H

#include "common/extract/ranks.h"
#include "common/io/input.h"
#include "common/io/spill_buffer.h"

/* Set `whole` and zero the rest. */
struct rank_streams {
	struct input *whole;
	struct input *input; /* the stream being read */
	struct text rank;    /* its rank, which is empty for the lines with no prefix */

	struct ranks ranks;
	struct held_rank *held;
	size_t held_capacity, held_size;
	struct spill_buffer chunks;

	uint32_t *order; /* of the ranks */
	size_t opened;
	struct input rank_input;
	struct buffer chunk, positions; /* of the lines that were handed to `rank_input` */
	size_t next_chunk, next_position;
};

/* Ends a stream and opens the next. Call it until it returns NULL, which frees everything. */
struct input *rank_streams_next(struct rank_streams *streams);

bool rank_streams_hold(struct rank_streams *streams, struct text line);
bool rank_streams_held_line(struct rank_streams *streams, struct text *line);

/* input_line() for the stream being read. */
static inline bool rank_streams_line(struct rank_streams *streams, struct text *line)
{
	if (streams->input != streams->whole)
		return rank_streams_held_line(streams, line);
	while (input_line(streams->whole, line))
		if (!ranks_may_split(*line) || !rank_streams_hold(streams, *line))
			return true;
	return false;
}

#endif
