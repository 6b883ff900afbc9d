#include "filters/darshan/darshan2tsv/summary.h"

#include <inttypes.h>

#include "common/base/memory.h"
#include "common/table/row.h"

static struct text spell(char out[FORMAT_SIZE], struct number number)
{
	return text_between(out, format_number(out, number));
}

static struct figure bytes_of(const struct sums *sums, enum role role)
{
	return show_bytes((double)sums->of[role].integer);
}

static void add_path(struct buffer *out, const struct file *file)
{
	if (file->location.path.size > 0)
		cell_escape(out, file->location.path);
	else
		buffer_printf(out, "(record %" PRIu64 ")", file->id);
}

/* The job. */

/* Ends the line. */
static void add_module_names(struct buffer *line, const char *before, unsigned set)
{
	for (enum module_id module = 0; module < MODULE_COUNT; module++)
		if (modules_have(set, module)) {
			buffer_printf(line, "%s%s", before, modules[module].name);
			before = ", ";
		}
	buffer_add_byte(line, '\n');
}

/* What the reader has warned of, in short. */
static void repeat_warnings(struct summary *summary, const struct totals *totals)
{
	unsigned doubtful = 0;

	for (enum module_id module = 0; module < MODULE_COUNT; module++)
		doubtful |= (unsigned)(totals->layers[module].impossible > 0) << module;
	if (totals->reader.partial)
		add_module_names(summary_start_doubt(summary),
		                 "the log is partial, so the figures are too low for ",
		                 totals->reader.partial);
	if (totals->reader.unreadable)
		buffer_add_string(summary_start_doubt(summary),
		                  "a module of an unknown kind or version is left out\n");
	if (doubtful)
		add_module_names(summary_start_doubt(summary),
		                 "impossible values are left out of the sums, and may spoil the "
		                 "bandwidth, of ",
		                 doubtful);
}

static void add_io_time(struct buffer *line, double io_time, struct number run_time)
{
	buffer_printf(line, "about %s s on the slowest rank", show_seconds(io_time).string);
	if (number_present(run_time))
		buffer_printf(line, ", %s of the run time of %s s\n",
		              show_share(io_time, number_to_double(run_time)).string,
		              show_seconds(number_to_double(run_time)).string);
	else
		buffer_add_string(line, "; the job did not finish\n");
}

static void add_storage(struct buffer *line, const struct totals *totals)
{
	buffer_printf(line, "%s read and %s written", bytes_of(&totals->job, BYTES_READ).string,
	              bytes_of(&totals->job, BYTES_WRITTEN).string);
	add_module_names(line, ", through ", totals->storage);
}

static void add_job(struct summary *summary, const struct totals *totals)
{
	const struct job_record *job = &totals->reader.log.job;
	char digits[4][FORMAT_SIZE];

	summary_add_job(summary, spell(digits[0], number_integer(job->id)),
	                spell(digits[1], number_integer(job->user)),
	                spell(digits[2], number_integer(job->ranks)), spell(digits[3], job->start),
	                job->command);
	add_io_time(summary_start_note(summary, "I/O time"), totals->io_time, job->run_time);
	add_storage(summary_start_note(summary, "storage"), totals);
	if (!summary->page_folder)
		repeat_warnings(summary, totals);
	if (number_present(job->run_time) && totals->io_time > number_to_double(job->run_time))
		buffer_add_string(summary_start_doubt(summary),
		                  "the I/O time exceeds the run time: it adds up times that "
		                  "overlapped, or the log's are wrong\n");
}

/* Layers. */

static void add_layers(struct summary *summary, const struct totals *totals)
{
	struct buffer rows = {0};

	buffer_add_string(&rows, "layer\tfiles\tread\twritten\treads\twrites\tread (s)\twrite "
	                         "(s)\tmeta (s)\tslowest (s)\tMiB/s\n");
	for (enum module_id module = 0; module < MODULE_COUNT; module++) {
		const struct layer *layer = &totals->layers[module];
		const union word *sums = layer->sums.of;

		if (layer->records > 0)
			buffer_printf(
				&rows,
				"%s\t%" PRIu64 "\t%s\t%s\t%" PRId64 "\t%" PRId64
				"\t%s\t%s\t%s\t%s\t%.2f\n",
				modules[module].name, layer->files,
				bytes_of(&layer->sums, BYTES_READ).string,
				bytes_of(&layer->sums, BYTES_WRITTEN).string, sums[READS].integer,
				sums[WRITES].integer, show_seconds(sums[READ_TIME].real).string,
				show_seconds(sums[WRITE_TIME].real).string,
				show_seconds(sums[META_TIME].real).string,
				show_seconds(layer->slowest_time).string, layer_bandwidth(layer));
	}
	summary_add_table(summary, "layers", &rows, "lr");
}

static void add_size_row(struct buffer *rows, const struct totals *totals, enum module_id module,
                         enum role first)
{
	const struct layer *layer = &totals->layers[module];

	if (!layer->has_sizes || layer->sums.of[first == READ_SIZES ? READS : WRITES].integer == 0)
		return;
	buffer_printf(rows, "%s %s", modules[module].name,
	              first == READ_SIZES ? "reads" : "writes");
	for (size_t bin = 0; bin < BIN_COUNT; bin++)
		buffer_printf(rows, "\t%" PRId64, layer->sums.of[first + bin].integer);
	buffer_add_byte(rows, '\n');
}

static void add_sizes(struct summary *summary, const struct totals *totals)
{
	struct buffer rows = {0};

	row_string(&rows, "size up to");
	for (size_t bin = 0; bin < BIN_COUNT; bin++)
		row_string(&rows, bin_titles[bin]);
	row_end(&rows);
	for (enum module_id module = 0; module < MODULE_COUNT; module++) {
		add_size_row(&rows, totals, module, READ_SIZES);
		add_size_row(&rows, totals, module, WRITE_SIZES);
	}
	summary_add_table(summary, "sizes", &rows, "lr");
}

/* Files and file systems, as the layers that reach the storage saw them. */

static void add_files(struct summary *summary, const struct totals *totals, size_t head)
{
	struct buffer rows = {0};

	buffer_add_string(&rows, "slowest (s)\tread\twritten\tranks\tstripes\tlayer\tfile\n");
	for (size_t i = 0; i < totals->file_count && head > 0; i++) {
		const struct file *file = &totals->files[i];

		if (!modules_have(totals->storage, file->module))
			continue;
		buffer_printf(&rows, "%s\t%s\t%s\t%" PRId64 "\t",
		              show_seconds(file->slowest_time).string,
		              bytes_of(&file->sums, BYTES_READ).string,
		              bytes_of(&file->sums, BYTES_WRITTEN).string, file->ranks);
		if (file->stripes > 0)
			row_integer(&rows, file->stripes);
		else
			row_string(&rows, "-");
		row_string(&rows, modules[file->module].name);
		add_path(&rows, file);
		buffer_add_byte(&rows, '\n');
		head--;
	}
	summary_add_table(summary, "files", &rows, "rrrrrl");
}

struct file_system {
	size_t number; /* of its name */
	struct sums sums;
};

static int costlier_first(const void *first, const void *second)
{
	const struct file_system *a = first, *b = second;

	if (sums_time(&a->sums) != sums_time(&b->sums))
		return sums_time(&a->sums) > sums_time(&b->sums) ? -1 : 1;
	return a->number < b->number ? -1 : 1;
}

/* Each name is the cells of a type and a mount. The caller frees the result. */
static struct file_system *group_by_mount(const struct totals *totals, struct dictionary *names)
{
	struct file_system *systems = allocate(1, sizeof *systems);
	struct buffer name = {0};
	size_t capacity = 1;

	for (size_t i = 0; i < totals->file_count; i++) {
		const struct file *file = &totals->files[i];

		if (!modules_have(totals->storage, file->module))
			continue;
		name.size = 0;
		row_text(&name, file->location.fs);
		cell_escape(&name, file->location.mount);
		size_t number = dictionary_add(names, buffer_text(&name));
		systems = grow(systems, &capacity, number + 1, sizeof *systems);
		systems[number].number = number;
		sums_add(&systems[number].sums, &file->sums);
	}
	qsort(systems, names->count, sizeof *systems, costlier_first);
	buffer_free(&name);
	return systems;
}

static void add_file_systems(struct summary *summary, const struct totals *totals, size_t head)
{
	struct dictionary names = {0};
	struct file_system *systems = group_by_mount(totals, &names);
	struct buffer rows = {0};

	buffer_add_string(&rows, "all ranks (s)\tread\twritten\ttype\tfile system\n");
	for (size_t i = 0; i < names.count && i < head; i++) {
		const struct sums *sums = &systems[i].sums;

		buffer_printf(&rows, "%s\t%s\t%s\t", show_seconds(sums_time(sums)).string,
		              bytes_of(sums, BYTES_READ).string,
		              bytes_of(sums, BYTES_WRITTEN).string);
		row_cell(&rows, dictionary_key(&names, systems[i].number));
		row_end(&rows);
	}
	summary_add_table(summary, "systems", &rows, "rrrl");
	dictionary_free(&names);
	free(systems);
}

/* Findings. */

static void add_finding(struct buffer *rows, size_t number, const struct finding *finding)
{
	buffer_printf(rows, "%zu. %s: %s s at stake\t", number, finding->title,
	              show_seconds(finding->cost).string);
	add_path(rows, finding->file);
	if (finding->file_count > 1)
		buffer_printf(rows, ", and %zu more", finding->file_count - 1);
	buffer_printf(rows, "\tin %s, %.*s\t%s\n", modules[finding->file->module].name,
	              (int)finding->evidence.size, finding->evidence.data, finding->advice);
}

static void add_findings(struct summary *summary, const struct totals *totals,
                         const struct thresholds *limits)
{
	struct findings findings;
	struct buffer rows = {0};

	findings_make(&findings, totals, limits);
	if (findings.count == 0)
		summary_add_gap(summary);
	if (findings.negligible)
		buffer_printf(summary_start_note(summary, NULL),
		              "I/O is a negligible part of the run time, under %g%%: there is "
		              "little to gain from tuning it.\n",
		              100 * limits->negligible_share);
	else if (findings.count == 0)
		buffer_add_string(
			summary_start_note(summary, NULL),
			"No findings: none of the usual causes of slow I/O shows in this log.\n");
	buffer_add_string(&rows, "finding\tfile\tevidence\ttry\n");
	for (size_t i = 0; i < findings.count; i++)
		add_finding(&rows, i + 1, &findings.items[i]);
	summary_add_findings(summary, &rows);
	findings_free(&findings);
}

void summary_add_io(struct summary *summary, const struct totals *totals,
                    const struct thresholds *limits, size_t head)
{
	add_job(summary, totals);
	if (totals->storage == 0) {
		summary_add_gap(summary);
		buffer_add_string(summary_start_note(summary, NULL),
		                  "There are no records of reads or writes to show.\n");
		return;
	}
	add_layers(summary, totals);
	add_sizes(summary, totals);
	if (head > 0) {
		add_files(summary, totals, head);
		add_file_systems(summary, totals, head);
	}
	add_findings(summary, totals, limits);
	if (summary->page_folder)
		summary_add_plots(summary, totals);
}
