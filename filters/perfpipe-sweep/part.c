#include "filters/perfpipe-sweep/part.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/output.h"
#include "filters/perfpipe-sweep/commands.h"

/* The footer is the two sizes, each of SIZE_DIGITS digits and a newline. */
enum { SIZE_DIGITS = 19, FOOTER_SIZE = 2 * (SIZE_DIGITS + 1) };

/* So many runs in a row that end as a wrong command line does: EXTRACT itself is at fault. */
enum { MOST_REFUSALS = 3, EXIT_CANNOT_RUN = 126, EXIT_NOT_FOUND = 127 };

static bool is_whole_lines(struct text text)
{
	return text.size == 0 || text_ends(text, "\n");
}

bool part_parse(struct part *part, struct text file)
{
	uint64_t table, numbers;

	if (file.size < FOOTER_SIZE)
		return false;
	size_t size = file.size - FOOTER_SIZE;
	struct text footer = text_after(file, size);
	if (!text_to_unsigned(text_cut(&footer, '\n'), &table) ||
	    !text_to_unsigned(text_cut(&footer, '\n'), &numbers) || table > size ||
	    numbers != size - table)
		return false;
	*part = (struct part){{file.data, table}, {file.data + table, numbers}, file};
	return table > 1 && is_whole_lines(part->table) && is_whole_lines(part->numbers);
}

static struct text map(const char *path)
{
	int descriptor = open(path, O_RDONLY | O_CLOEXEC);
	struct text file = {"", 0};
	struct stat status;

	if (descriptor < 0 || fstat(descriptor, &status) != 0)
		die("%s: cannot read: %s", path, strerror(errno));
	file.size = (size_t)status.st_size;
	if (file.size > 0)
		file.data = mmap(NULL, file.size, PROT_READ, MAP_PRIVATE, descriptor, 0);
	if (file.data == MAP_FAILED)
		die("%s: cannot read: %s", path, strerror(errno));
	close(descriptor);
	return file;
}

static void unmap(struct text file)
{
	if (file.size > 0)
		munmap((void *)file.data, file.size);
}

struct part part_open(const char *cache, const struct run *run)
{
	struct path path = cache_path(cache, run->part);
	struct part part;

	if (part_parse(&part, map(path.string)))
		return part;
	unlink(path.string);
	die("%s: its saved table was damaged, and is now removed; run make again", run->path);
}

void part_close(struct part *part)
{
	unmap(part->file);
}

/* Closes a draft that holds a table. False if that is no table, or stops within a line. */
static bool finish_draft(struct output *draft, const char *numbers_path)
{
	struct text numbers = access(numbers_path, F_OK) == 0 ? map(numbers_path) : text_of("");
	off_t table_size = lseek(draft->descriptor, 0, SEEK_END);
	struct part part;

	buffer_add(&draft->buffer, numbers);
	buffer_printf(&draft->buffer, "%0*lld\n%0*zu\n", SIZE_DIGITS, (long long)table_size,
	              SIZE_DIGITS, numbers.size);
	unmap(numbers);
	output_close(draft);

	struct text file = map(draft->name);
	bool whole = part_parse(&part, file);
	unmap(file);
	return whole;
}

/* The path is the script's $1 and never its text. One that starts with a dash gets a ./ first. */
static int run_extractor(const char *extract, const char *path, int output)
{
	char *script = string_format("%s \"$1\"", extract);
	char *operand = string_format("%s%s", *path == '-' ? "./" : "", path);
	int status = commands_run(
		(struct strings){(const char *[]){"sh", "-c", script, "EXTRACT", operand}, 5},
		output);

	free(script);
	free(operand);
	return status;
}

/* Returns the extractor's exit status, or 1 if what it wrote is no table. */
static int make_part(const struct plan *plan, const struct run *run)
{
	struct path path = cache_draft(plan->cache, run->part);
	struct output draft = output_create(path.string, path.string);
	char *numbers = string_format("%s.numbers", path.string);

	setenv("PERFPIPE_NUMBERS", numbers, true);
	int status = run_extractor(plan->settings[PLAN_EXTRACT], run->path, draft.descriptor);
	if (status != 0) {
		report("%s: EXTRACT failed with exit status %d", run->path, status);
		close(draft.descriptor);
	} else if (!finish_draft(&draft, numbers)) {
		report("%s: EXTRACT wrote no table, or stopped within a line", run->path);
		status = EXIT_FAILURE;
	}
	if (status == 0)
		cache_commit(plan->cache, path.string, run->part);
	else
		unlink(path.string);
	unlink(numbers);
	free(numbers);
	return status;
}

bool parts_make(const struct plan *plan, struct runs runs, size_t first, size_t stride)
{
	bool all = true;
	int refusals = 0;

	for (size_t i = first; i < runs.count; i += stride) {
		if (cache_has(plan->cache, runs.items[i].part))
			continue;
		int status = make_part(plan, &runs.items[i]);
		bool refused = status == EXIT_USAGE || status == EXIT_CANNOT_RUN ||
		               status == EXIT_NOT_FOUND;

		all &= status == 0;
		refusals = refused ? refusals + 1 : 0;
		if (refusals == MOST_REFUSALS)
			die("giving up, since EXTRACT itself seems wrong: %s",
			    quote(text_of(plan->settings[PLAN_EXTRACT])).string);
	}
	return all;
}
