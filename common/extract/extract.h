/*
 * The loop that every extractor shares: inputs, labels, --match, errors, progress and threads.
 * An extractor supplies its columns and a function that turns one input into rows:
 *
 *	while (read_record(&job->input, &record))
 *		if (extract_matches(job, record.name)) {
 *			struct buffer *row = extract_row(job);
 *			row_text(row, record.name);
 *			row_cell(row, record.value);
 *			row_end(row);
 *			extract_commit(job);
 *		}
 *
 * It reports bad input with input_fail() or input_fail_cut() and returns. Rows that it has not
 * committed by then are dropped, so a table never holds part of a record. Any failure on an input
 * of no bytes counts as a cut. The loop warns of an input that gives no row and no message.
 */
#ifndef COMMON_EXTRACT_EXTRACT_H
#define COMMON_EXTRACT_EXTRACT_H

#include "common/extract/match.h"
#include "common/io/input.h"
#include "common/table/writer.h"

struct extract_options {
	struct strings labels, matches, members;
	const char *path_labels, *files_from;
	bool keep_going, allow_truncated;
	bool parts; /* see parts.h */
};

/* Adds --files-from, --members, -l, -p, -m, -k, --allow-truncated and -j. */
void extract_add_options(struct command *command, struct extract_options *options);

/* One input being read. */
struct extraction {
	struct input input;   /* open, and nothing read yet */
	const char *path;     /* "-" for standard input */
	struct buffer labels; /* cells, each followed by its tab */
	struct buffer rows;   /* only rows that are not committed may be changed or dropped */
	size_t committed;     /* how much of `rows`; any read or warning may move them up */
	void *local; /* for the extractor: NULL at first, then kept between one thread's inputs */

	struct matcher matcher;
	struct extract_loop *loop;
	struct archive *archive; /* that the input is in, or NULL */
	struct buffer beside_path;
	size_t index;
	bool has_turn, has_rows, expects_no_row;
};

struct extractor {
	const char *const *columns; /* after the labels, up to a NULL */
	void (*read)(struct extraction *job, void *settings);
	void *settings;
	void (*free_local)(void *local); /* free() if there is none */

	/*
	 * Optional, for a table whose columns the inputs decide. read() then keeps its records and
	 * commits no rows, and this writes them at the end. The output's buffer holds the header
	 * line of the labels and `columns`, or nothing if there are none.
	 */
	void (*write_held)(struct output *output, void *settings);

	/*
	 * Optional, for one that holds some rows back until it has seen every input. It is called
	 * after the last, which is closed by then. It may set `job->labels` and commit rows.
	 */
	void (*read_end)(struct extraction *job, void *settings);

	/*
	 * Several inputs may be read at once. read() must then call extract_take_turn() before it
	 * changes anything that inputs share.
	 */
	bool parallel;

	/* Inputs with the same labels are repeats of one run, and draw no warning. */
	bool pools_repeats;

	/*
	 * The usual names of its inputs, such as "stats.txt" or "*.darshan", up to a NULL. They are
	 * looked for in folders and archives, also with .gz and the like after them. If there are
	 * none, a folder or an archive needs --members.
	 */
	const char *const *usual_names;

	/* The names that read() may give to extract_open_beside(), up to a NULL. */
	const char *const *beside;

	/* With write_held(): where it counts its records, so that an input with none is named. */
	const uint64_t *held_count;

	/*
	 * Optional, for one that remembers its inputs: warnings on them as a whole. It is skipped
	 * where this call has only a part of them.
	 */
	void (*review)(void *settings);

	/*
	 * Optional, for a format that is itself a tar archive: whether this archive is one input,
	 * and not a folder of them. It may only peek.
	 */
	bool (*is_own_archive)(struct input *input);
};

/* Reads every input, writes the table to standard output, and returns the exit status. */
int extract_run(const struct extractor *extractor, const struct extract_options *options,
                struct strings files);

static inline bool extract_matches(struct extraction *job, struct text metric)
{
	return matcher_accepts(&job->matcher, metric);
}

/*
 * Opens the file `name` in the folder of this input, on disk or in the same archive, or else its
 * compressed copy. Call it before reading from `job->input`, and close `file` before the next call.
 * False if there is no such file: then `file` holds a failure that says so.
 *
 * To make labels of what it holds, put their names first in `columns`, and add their cells to
 * `job->labels` before the first row.
 */
bool extract_open_beside(struct extraction *job, const char *name, struct input *file);

/* Starts a row with its labels. */
static inline struct buffer *extract_row(struct extraction *job)
{
	buffer_add(&job->rows, buffer_text(&job->labels));
	return &job->rows;
}

void extract_write_batch(struct extraction *job);

/* Declares the rows so far complete. They are written before we next wait for input. */
static inline void extract_commit(struct extraction *job)
{
	job->committed = job->rows.size;
	if (job->committed >= OUTPUT_BATCH)
		extract_write_batch(job);
}

/* Spares this input the warning that it gives no row, as when it only repeats another. */
static inline void extract_expect_no_row(struct extraction *job)
{
	job->expects_no_row = true;
}

/* Waits until all earlier inputs are done. This one then has the shared state to itself. */
void extract_take_turn(struct extraction *job);

/* The next number of the column `run` or `report`, from 1 across all inputs. Takes the turn. */
uint64_t extract_next_number(struct extraction *job);

/*
 * The same for a run that may span inputs, and that `identity` tells from all others. Call it once
 * for each such run: a sweep gives one number to what several calls name alike.
 */
uint64_t extract_next_named_number(struct extraction *job, struct text identity);

#endif
