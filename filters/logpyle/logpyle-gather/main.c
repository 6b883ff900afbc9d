#include <stdlib.h>
#include <sys/stat.h>

#include "common/base/report.h"
#include "common/extract/progress.h"
#include "common/io/output.h"
#include "common/io/staging.h"
#include "filters/logpyle/logpyle-gather/summary.h"
#include "filters/logpyle/roster.h"

static bool one_run;
static struct roster roster;
static struct summary summary;

static const struct option_spec options[] = {
	{0, "one-run", NULL, "refuse logs of several runs", .flag = &one_run}, {0}};

/* With OUT forgotten, `logpyle-gather *.sqlite` would replace the first rank's log. */
static void check_target(const char *target)
{
	struct stat status;
	struct input input;
	struct database database;

	if (strcmp(target, "-") == 0)
		die_usage("the summary must be a file, not standard output");
	if (stat(target, &status) != 0)
		return;
	if (!S_ISREG(status.st_mode))
		die("%s: cannot write: a summary must be a regular file", target);
	input_open(&input, target);
	if (database_open(&database, &input, target, "a summary") &&
	    database_has_column(&database, "quantities", "default_aggregator"))
		die("%s: this is a rank's log and would be lost; name the summary first", target);
	database_close(&database);
	input_close(&input);
}

static bool admit(struct log *log)
{
	struct input *input = log->database.input;

	if (log->database.caution)
		input_warn(input, "%s", log->database.caution);
	if (!roster_admit(&roster, log))
		return false;
	if (one_run && roster.count > 1)
		return input_fail(
			input,
			"this holds another run than the first of %s; give the logs of one run",
			roster.runs[0].first_input);
	return true;
}

/* Through SQLite's own descriptor, which holds its lock. False if the file is not all there is. */
static bool copy_whole(const struct database *database, const char *path, const char *target)
{
	sqlite3_file *file;
	sqlite3_int64 size;

	if (database->has_wal ||
	    sqlite3_file_control(database->handle, "main", SQLITE_FCNTL_FILE_POINTER, &file) !=
	            SQLITE_OK ||
	    file->pMethods->xFileSize(file, &size) != SQLITE_OK)
		return false;
	struct output output = output_create(path, target);
	for (sqlite3_int64 at = 0; at < size; at += OUTPUT_BATCH) {
		int part = size - at < OUTPUT_BATCH ? (int)(size - at) : OUTPUT_BATCH;

		if (file->pMethods->xRead(file, buffer_reserve(&output.buffer, OUTPUT_BATCH), part,
		                          at) != SQLITE_OK)
			die("%s: cannot read", database->input->name);
		output.buffer.size = (size_t)part;
		output_flush(&output);
	}
	output_close(&output);
	return true;
}

static void gather(const char *target, const char *const *paths, size_t count)
{
	const char *staged = staging_file(target);
	struct progress progress = progress_start();

	for (size_t i = 0; i < count; i++) {
		struct input input;
		struct log log;

		input_open(&input, paths[i]);
		if (log_open(&log, &input, paths[i]) && admit(&log) &&
		    !(count == 1 && log.gathered && copy_whole(&log.database, staged, target))) {
			if (i == 0)
				summary_open(&summary, staged, target);
			summary_add(&summary, &log, paths[i]);
		}
		log_close(&log);
		progress_update(&progress, i + 1, count, input.source.size);
		input_finish(&input);
	}
	if (summary.writer.handle)
		summary_close(&summary);
	report_progress("");
	staging_commit();
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... OUT.sqlite LOG...",
		.summary = "Gather logpyle's logs into the summary that runalyzer reads.",
		.example = "logpyle-gather summary.sqlite logpyle/nozzle-rank*.sqlite"};

	options_add(&command, options);
	struct strings files = options_parse(&command, argc, argv);
	if (files.count < 2)
		die_usage("give the summary to write, then at least one log; "
		          "try 'logpyle-gather --help'");
	check_target(files.items[0]);
	gather(files.items[0], files.items + 1, files.count - 1);
	roster_warn(&roster);
	roster_free(&roster);
	return EXIT_SUCCESS;
}
