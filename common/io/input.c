#include "common/io/input.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/base/scan.h"
#include "common/io/read_log.h"
#include "common/io/signature.h"

/* A read stays inside the second-level cache, and a block inside the first. */
enum { READ_SIZE = 128 * 1024, BLOCK_SIZE = 16 * 1024, PIPE_SIZE = 256 * 1024, ALIGNMENT = 64 };

enum { SMALLEST_READ = 4096, HOLES_NAMED = 10 };

static void notify(const struct input *input, enum input_event event)
{
	if (input->observer)
		input->observer(input->context, event);
}

__attribute__((format(printf, 2, 0))) static char *locate(const struct input *input,
                                                          const char *format, va_list arguments)
{
	char message[2048];

	vsnprintf(message, sizeof message, format, arguments);
	if (input->line == 0)
		return string_format("%s: %s", input->name, message);
	return string_format("%s:%zu: %s", input->name, input->line, message);
}

__attribute__((format(printf, 3, 0))) static void fail(struct input *input, bool cut,
                                                       const char *format, va_list arguments)
{
	if (input->failure)
		return;
	input->failure = locate(input, format, arguments);
	input->cut = cut;
	input->next_end = input->end_count;
}

bool input_fail(struct input *input, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	fail(input, false, format, arguments);
	va_end(arguments);
	return false;
}

bool input_fail_cut(struct input *input, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	fail(input, true, format, arguments);
	va_end(arguments);
	return false;
}

void input_warn(struct input *input, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	char *message = locate(input, format, arguments);
	va_end(arguments);
	notify(input, INPUT_PAUSING);
	warn("%s", message);
	if (input->transcript)
		buffer_printf(input->transcript, "%s\n",
		              strstr(message + strlen(input->name), ": ") + 2);
	input->warnings++;
	free(message);
}

void input_open_memory(struct input *input, const char *name, struct text bytes)
{
	*input = (struct input){.name = name,
	                        .source = {.descriptor = -1, .stop = -1, .pending = bytes}};
}

bool input_open(struct input *input, const char *path)
{
	struct source *source = &input->source;
	bool standard = strcmp(path, "-") == 0;
	struct stat status;

	input_open_memory(input, standard ? "stdin" : path, (struct text){0});
	source->borrowed = standard;
	read_log_add(path);
	source->descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
	if (source->descriptor < 0 || fstat(source->descriptor, &status) != 0)
		return input_fail(input, "cannot open: %s", strerror(errno));
	source->regular = S_ISREG(status.st_mode);
	source->size = status.st_size;
	source->is_folder = S_ISDIR(status.st_mode);
	source->identity = (struct identity){status.st_dev, status.st_ino};
	if (standard && source->regular)
		source->offset = lseek(STDIN_FILENO, 0, SEEK_CUR);
	if (S_ISFIFO(status.st_mode)) /* fewer switches between the two ends, if it is granted */
		fcntl(source->descriptor, F_SETPIPE_SZ, PIPE_SIZE);
	return true;
}

void input_close(struct input *input)
{
	source_close(&input->source);
	buffer_free(&input->buffer);
	free(input->ends);
	free(input->failure);
	input_open_memory(input, input->name, (struct text){0});
}

void input_finish(struct input *input)
{
	if (input->failure)
		die("%s", input->failure);
	input_close(input);
}

static struct text unread(const struct input *input)
{
	return input->failure ? text_of("") : text_after(buffer_text(&input->buffer), input->start);
}

/*
 * Leaves a few spent bytes, so that the next read is aligned as it is in the file. AMD's Zen 3
 * copies four times slower when the target is 1 to 31 bytes further into its page than the source.
 */
static void drop_spent(struct input *input)
{
	uintptr_t end = (uintptr_t)input->buffer.data + input->buffer.size - input->start;
	size_t left = ((uintptr_t)input->source.offset - end) % ALIGNMENT;

	left = left <= input->start ? left : 0;
	buffer_drop(&input->buffer, input->start - left);
	input->origin += input->start - left;
	input->start = left;
}

/* A small file gets a small buffer, which counts when there are thousands. It may have grown. */
static size_t read_size(const struct source *source)
{
	off_t left = source->size - source->offset;
	bool is_known = source->size > 0 && left >= 0 && !source->unpacker;

	return is_known && left < READ_SIZE - SMALLEST_READ ? (size_t)left + SMALLEST_READ
	                                                    : READ_SIZE;
}

static bool read_more(struct input *input)
{
	struct buffer *buffer = &input->buffer;
	struct source *source = &input->source;

	if (input->failure)
		return false;
	notify(input, source->regular ? INPUT_READING : INPUT_PAUSING);
	drop_spent(input);
	input->next_end = input->end_count;
	size_t size = read_size(source),
	       got = source_read(source, buffer_reserve(buffer, size), size);

	buffer->size += got;
	memset(buffer->data + buffer->size, 0, BUFFER_PADDING);
	return got > 0;
}

/* Call when a reader wants more than there is: an unclean end is a failure only then. */
static bool ended_cleanly(struct input *input)
{
	if (input->source.end == SOURCE_CUT)
		return input_fail_cut(input, "%s", input->source.problem);
	if (input->source.end == SOURCE_FAILED)
		return input_fail(input, "cannot read: %s", input->source.problem);
	return !input->failure;
}

static uint64_t offset_of(const struct input *input, const char *byte)
{
	return input->origin + (uint64_t)(byte - input->buffer.data);
}

static bool fail_on_nul(struct input *input, const char *nul)
{
	return input_fail(input,
	                  "a NUL byte at offset %llu: the file is damaged, or is binary data",
	                  (unsigned long long)offset_of(input, nul));
}

/* Text that is read as bytes ends before a NUL, which is a failure once it is wanted. */
static struct text before_nul(struct input *input, size_t wanted)
{
	struct text rest = unread(input);
	uint64_t here = input_offset(input);
	size_t known = input->clean > here ? (size_t)(input->clean - here) : 0;
	const char *nul = known < rest.size ? text_find_byte(text_after(rest, known), '\0') : NULL;

	rest = nul ? text_between(rest.data, nul) : rest;
	input->clean = here + rest.size;
	if (!nul || rest.size >= wanted)
		return rest;
	input->line = 0; /* it is not counted here */
	fail_on_nul(input, nul);
	return unread(input);
}

struct text input_peek(struct input *input, size_t size)
{
	while (unread(input).size < size)
		if (!read_more(input)) {
			ended_cleanly(input);
			break;
		}
	return input->is_text && !input->is_job_log ? before_nul(input, size) : unread(input);
}

size_t input_read(struct input *input, char *to, size_t size)
{
	struct text held = input->source.started ? unread(input) : input_peek(input, 1);
	size_t got = size < held.size ? size : held.size;

	memcpy(to, held.data, got);
	input->start += got;
	if (got > 0 || input->failure)
		return got;
	got = source_read(&input->source, to, size);
	input->origin += got;
	if (got == 0)
		ended_cleanly(input);
	return got;
}

/* A line's end tells text from a tar header, so that we never wait on a pipe for more. */
bool input_is_archive(struct input *input)
{
	for (struct text start; (start = unread(input)).size < TAR_BLOCK;) {
		const char *nul = text_find_byte(start, '\0');

		if (text_find_byte(nul ? text_between(start.data, nul) : start, '\n') ||
		    !read_more(input))
			return false;
	}
	return signature_is_tar(unread(input));
}

bool input_is_empty(const struct input *input)
{
	return input->source.end == SOURCE_DONE && input->origin + input->buffer.size == 0;
}

uint64_t input_skip(struct input *input, uint64_t size)
{
	uint64_t left = size;

	input->next_end = input->end_count;
	for (size_t have; left > 0 && (have = input_peek(input, 1).size) > 0;) {
		size_t step = have < left ? have : (size_t)left;

		input->start += step;
		left -= step;
	}
	return size - left;
}

void input_begin_text(struct input *input)
{
	if (input->is_text)
		return;
	input->is_text = true;
	if (input_is_archive(input))
		input_fail(input, "this is a tar archive; take a file out of it with: tar -xOf");
	struct text start = unread(input);
	if (text_starts(start, "\xff\xfe") || text_starts(start, "\xfe\xff"))
		input_fail(input, "this is UTF-16 text; convert it with: iconv -f UTF-16 -t UTF-8");
	if (start.size >= 4 && !start.data[0] != !start.data[1] &&
	    !start.data[0] == !start.data[2] && !start.data[1] == !start.data[3])
		input_fail(
			input,
			"this looks like UTF-16 text; convert it with: iconv -f UTF-16%s -t UTF-8",
			start.data[0] ? "LE" : "BE");
	if (text_starts(start, "\xef\xbb\xbf"))
		input->start += 3;
}

static struct text without_line_end(struct text line)
{
	line.size -= text_ends(line, "\n");
	line.size -= text_ends(line, "\r");
	return line;
}

bool input_check_line_ends(struct input *input, struct text line)
{
	return !text_find_byte(without_line_end(line), '\r') ||
	       input_fail(
		       input,
		       "lines end in a carriage return alone; convert them with: tr '\\r' '\\n'");
}

/* Drops the next line without holding it. The limit on lines stops a stream of endless NULs. */
static void skip_hole(struct input *input, const char *nul)
{
	uint64_t start = input_offset(input);
	const char *newline;

	input->line++;
	if (++input->holes <= HOLES_NAMED)
		input_warn(input,
		           "skipped this line for a NUL byte at offset %llu: the file may be "
		           "damaged%s",
		           (unsigned long long)offset_of(input, nul),
		           input->holes == HOLES_NAMED ? "; no more such lines will be named" : "");
	while (!(newline = text_find_byte(unread(input), '\n'))) {
		input->start = input->buffer.size;
		if (input_offset(input) - start > INPUT_LINE_LIMIT)
			input_fail(input, "the line is longer than the limit of 16 MiB");
		if (!read_more(input))
			return;
	}
	input->start = (size_t)(newline + 1 - input->buffer.data);
}

/* True if the reading can go on, from the line after. */
static bool pass_hole(struct input *input, size_t ahead, const char *nul)
{
	if (input->is_job_log && ahead > 0)
		return false;
	if (input->is_job_log && !input->in_report) {
		skip_hole(input, nul);
		return true;
	}
	for (const char *byte = unread(input).data; byte < nul; byte++)
		input->line += *byte == '\n';
	input->line++;
	return fail_on_nul(input, nul);
}

/* Buffers the line that starts `ahead` bytes on. Its newline, if it has one, is included. */
static bool buffer_line(struct input *input, size_t ahead, struct text *line)
{
	input_begin_text(input);
	for (size_t searched = 0; !input->failure; searched = line->size) {
		*line = text_after(unread(input), ahead);
		const char *newline = text_find_byte(text_after(*line, searched), '\n');

		if (newline)
			*line = text_between(line->data, newline + 1);
		const char *nul = text_find_byte(text_after(*line, searched), '\0');
		if (nul) {
			if (!pass_hole(input, ahead, nul))
				return false;
			line->size = 0;
			continue;
		}
		if (line->size - (newline != NULL) > INPUT_LINE_LIMIT) {
			input->line++;
			return input_fail(input, "the line is longer than the limit of 16 MiB");
		}
		if (newline)
			return true;
		if (!read_more(input)) {
			*line = (struct text){input->buffer.data + input->start + ahead,
			                      line->size};
			bool is_all = input->line == 0 && ahead == 0;
			return ended_cleanly(input) && line->size > 0 &&
			       (!is_all || input_check_line_ends(input, *line));
		}
	}
	return false;
}

bool input_peek_line(struct input *input, size_t *ahead, struct text *line)
{
	if (!buffer_line(input, *ahead, line))
		return false;
	*ahead += line->size;
	*line = without_line_end(*line);
	return true;
}

/* The next few pages, up to any NUL. The search draws them into the cache for the reader. */
static struct text next_pages(const struct input *input)
{
	struct text pages = unread(input);

	pages.size = pages.size < BLOCK_SIZE ? pages.size : BLOCK_SIZE;
	const char *nul = text_find_byte(pages, '\0');
	return nul ? text_between(pages.data, nul) : pages;
}

/* Lends one line the slow way, and notes where those of the next block end. */
bool input_find_lines(struct input *input, struct text *line)
{
	if (!buffer_line(input, 0, line))
		return false;
	input->start += line->size;
	input->line++;
	input->unterminated = !text_ends(*line, "\n");
	*line = without_line_end(*line);

	if (!input->ends)
		input->ends = reallocate(NULL, BLOCK_SIZE + SCAN_WIDTH, sizeof *input->ends);
	input->base = input->start;
	input->next_end = 0;
	input->end_count = scan_offsets(next_pages(input), '\n', '\n', input->ends);
	return true;
}

bool input_block(struct input *input, struct text *block)
{
	input->next_end = input->end_count;
	if (!buffer_line(input, 0, block))
		return false;
	if (!text_ends(*block, "\n")) {
		input->unterminated = true;
		buffer_add_byte(&input->buffer, '\n');
		*block = unread(input);
	} else if (block->size < BLOCK_SIZE) {
		size_t most = next_pages(input).size;

		*block = text_between(block->data,
		                      (const char *)memrchr(block->data, '\n', most) + 1);
	}
	input->start += block->size;
	return true;
}

bool input_extent(const struct input *input, off_t *from, off_t *to)
{
	*from = input->source.offset - (off_t)unread(input).size;
	*to = input->source.size;
	return input->source.regular && input->source.started && !input->source.unpacker &&
	       !input->failure && *from <= *to;
}

void input_select(struct input *input, off_t from, off_t to)
{
	input->source.offset = from;
	input->source.stop = to;
	input->origin = input->clean = (uint64_t)from;
	input->source.end = SOURCE_OPEN;
	input->start = input->buffer.size = 0;
	input->next_end = input->end_count;
}

void input_open_again(struct input *again, const struct input *input)
{
	input_open_memory(again, input->name, (struct text){0});
	again->source.descriptor = input->source.descriptor;
	again->source.regular = again->source.borrowed = true;
}

void input_open_twin(struct input *twin, const struct input *input)
{
	*twin = (struct input){.name = input->name, .source = input->source, .is_text = true};
	twin->source.borrowed = true;
}
