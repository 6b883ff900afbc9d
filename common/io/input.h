/*
 * One input, plain or compressed, read as lines or as bytes. What it lends points into its own
 * buffer, is padded (see buffer.h), and is valid until the next call that reads.
 *
 * Failure is sticky, as with ferror(): the first one is kept, whether of I/O or from a reader that
 * calls input_fail(), and every later read finds the end. So a format's reader never exits, and
 * can be tested on memory; whoever opened the input looks at `failure` afterwards.
 */
#ifndef COMMON_IO_INPUT_H
#define COMMON_IO_INPUT_H

#include "common/base/buffer.h"
#include "common/io/source.h"

enum { INPUT_LINE_LIMIT = 16 * 1024 * 1024 };

enum input_event {
	INPUT_READING, /* about to read more from a file */
	INPUT_PAUSING, /* about to wait on a pipe, or to print a warning */
};

struct input { // NOLINT(clang-analyzer-optin.performance.Padding): by topic, and there are few
	const char *name;  /* for messages */
	size_t line;       /* the number of the line last lent; 0 leaves it out of messages */
	bool unterminated; /* that line is the last and has no newline, so it may be cut */
	char *failure;     /* NULL, or "name:line: what is wrong" */
	bool cut;          /* the failure is only that the input stops early */
	size_t warnings;   /* how many it has drawn */
	struct buffer *transcript; /* optional: gets each as a line too, without the name */

	/*
	 * A NUL byte in text is a failure: a crash leaves a run of them where data was. The reader
	 * of a job's log sets `is_job_log` before it reads, and keeps `in_report` true while the
	 * next line would belong to a report. Outside one, a line with a NUL draws a warning and
	 * is skipped, and `holes` counts it.
	 */
	bool is_job_log, in_report;
	size_t holes;

	bool has_wrong_checksums; /* a tar archive whose headers are known by their magic alone */

	void (*observer)(void *context, enum input_event event); /* optional */
	void *context;

	struct source source;
	struct buffer buffer;
	size_t start;    /* of what is unread in the buffer */
	uint64_t origin; /* where the buffer starts in the data */
	uint64_t clean;  /* how far input_peek() has found no NUL in the data */
	bool is_text;    /* the start has been checked for a byte order mark */
	size_t base;     /* what `ends` count from */
	uint32_t *ends;  /* the newlines ahead */
	size_t next_end, end_count;
};

/* `path` is "-" for standard input, and must outlive the input. Close it even if this fails. */
bool input_open(struct input *input, const char *path);
void input_open_memory(struct input *input, const char *name, struct text bytes);
void input_close(struct input *input);

/* Closes the input, and ends the program with its failure if it has one. */
void input_finish(struct input *input);

/* Records "name:line: message" unless there is a failure already. Both return false. */
__attribute__((format(printf, 2, 3))) bool input_fail(struct input *input, const char *format, ...);

/* For an input that stops in the middle of a record, which --allow-truncated forgives. */
__attribute__((format(printf, 2, 3))) bool input_fail_cut(struct input *input, const char *format,
                                                          ...);

__attribute__((format(printf, 2, 3))) void input_warn(struct input *input, const char *format, ...);

/* For text that is read as bytes: drops a byte order mark, and fails on what is plainly no text. */
void input_begin_text(struct input *input);

/* Fails if `line`, the first of a text, holds other lines that end in a carriage return alone. */
bool input_check_line_ends(struct input *input, struct text line);

/*
 * Lines. They come without LF or CRLF, and the first without a byte order mark. UTF-16, NUL and
 * lines over INPUT_LINE_LIMIT are failures. Each function is false at the end or on failure.
 */

bool input_find_lines(struct input *input, struct text *line);

static inline bool input_line(struct input *input, struct text *line)
{
	if (input->next_end == input->end_count)
		return input_find_lines(input, line);
	const char *start = input->buffer.data + input->start;
	const char *end = input->buffer.data + input->base + input->ends[input->next_end++];

	input->start = (size_t)(end + 1 - input->buffer.data);
	input->line++;
	*line = text_between(start, end - (end > start && end[-1] == '\r'));
	return true;
}

/*
 * The line that starts `*ahead` bytes on, without taking it. Moves `*ahead` to the next one. In a
 * job's log, the view ends at a later line with a NUL.
 */
bool input_peek_line(struct input *input, size_t *ahead, struct text *line);

/*
 * A few pages of whole lines, each with its line end, for a reader that finds them itself. It
 * counts `line` too. A last line with no newline comes alone, is given one, and sets
 * `unterminated`.
 */
bool input_block(struct input *input, struct text *block);

/* Bytes. */

/* All that is buffered: at least `size` bytes unless the input ends first. SIZE_MAX is all. */
struct text input_peek(struct input *input, size_t size);

/* Takes up to `size` bytes, straight from the source where it can. 0 is the end or a failure. */
size_t input_read(struct input *input, char *to, size_t size);

/* Whether this is a tar archive. Call it before taking anything. */
bool input_is_archive(struct input *input);

/* Whether the input has ended without a byte. */
bool input_is_empty(const struct input *input);

/* How many bytes have been taken, after any decompression. */
static inline uint64_t input_offset(const struct input *input)
{
	return input->origin + input->start;
}

/* Passes over `size` bytes, and returns how many there were. */
uint64_t input_skip(struct input *input, uint64_t size);

/*
 * Parts of a file, for threads. input_extent() gives the offsets of what is unread, if this is a
 * plain regular file. input_select() restricts it to a range (`to` may be -1 for the end), and
 * input_open_twin() opens the same file again.
 */
bool input_extent(const struct input *input, off_t *from, off_t *to);
void input_select(struct input *input, off_t from, off_t to);
void input_open_twin(struct input *twin, const struct input *input);

/* Reads a regular file from its start once more, decompressing it if need be. */
void input_open_again(struct input *again, const struct input *input);

#endif
