#include <stdlib.h>
#include <unistd.h>

#include "common/base/report.h"
#include "filters/gem5/tsv2apc/folder.h"

static struct run_options settings = {.timeline.fills_ratios = true, .ends_with_tasks = true};
static struct capture capture;
static const char *folder;

static const struct option_spec options[] = {
	{'o', "output", "OUT.apc", "write this folder, not a tar archive to standard output",
         .string = &folder},
	{0, "gzipped-bmp-not-supported", NULL, "inflate the frames, for Streamline before 5.14",
         .flag = &capture.inflates_images},
	{0}};

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Write a long table with ticks or times as an Arm Streamline capture.",
		.example = "gem5stats2tsv --describe gem5/stats.txt | "
			   "tsv2apc --config gem5/stat_config.ini -o run.apc"};

	options_add(&command, options);
	run_add_options(&command, &settings);
	struct strings files = options_parse(&command, argc, argv);
	if (folder)
		folder_check(folder);
	else if (!settings.patterns && isatty(STDOUT_FILENO))
		die_usage("a tar archive is not for a terminal: give -o OUT.apc, or redirect it");

	capture.verbose = settings.timeline.verbose;
	run_timeline_load(&capture.run, &settings, files);
	if (folder)
		folder_write(&capture, folder);
	else
		folder_write_archive(&capture);
	run_timeline_free(&capture.run);
	return EXIT_SUCCESS;
}
