/*
 * The prefixes that a launcher puts before each rank's lines:
 *
 *	 12: text               srun -l
 *	[1,12]<stdout>:text     mpirun --tag-output, of Open MPI
 *	[12] text               mpiexec -l, of MPICH and Intel MPI
 *
 * Open MPI tags each piece that a rank writes, so a line may hold the unfinished lines of other
 * ranks. They are put together again. rank_streams.h serves readers that want one rank at a time.
 */
#ifndef COMMON_EXTRACT_RANKS_H
#define COMMON_EXTRACT_RANKS_H

#include "common/base/dictionary.h"
#include "common/base/options.h"

/* Adds --ranks. */
void ranks_add_option(struct command *command, bool *wanted);

/* The ranks of one input. A zeroed one is ready. */
struct ranks {
	struct dictionary names; /* in decimal, with no leading zero */

	struct buffer *unfinished; /* for each rank, a line of standard output and one of error */
	size_t capacity, next_unfinished;
	bool tags_touch_text; /* Open MPI 5 puts a blank after its tag; this is an earlier one */
};

struct rank_line {
	size_t rank;      /* its number in `names` */
	struct text text; /* padded if the whole line was, and valid until the next call */
};

/* False if `line` has no prefix. */
bool ranks_split(struct ranks *ranks, struct text line, struct rank_line *split);

/* At the end of the input, gives each line that a rank left unfinished. */
bool ranks_unfinished(struct ranks *ranks, struct rank_line *split);

/* Leaves it ready for another input. */
void ranks_free(struct ranks *ranks);

/* A quick test, which most lines with no prefix fail. */
static inline bool ranks_may_split(struct text line)
{
	enum { WIDEST_LABEL = 8 };

	return line.size > 0 &&
	       (line.data[0] == '[' ||
	        memchr(line.data, ':', line.size < WIDEST_LABEL ? line.size : WIDEST_LABEL));
}

#endif
