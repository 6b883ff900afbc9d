#include "filters/gpu/nsys2tsv/reports.h"

int main(int argc, char **argv)
{
	static struct extract_options extracting;
	static struct reports reports;
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Turn Nsight Systems' exports and stats into a table of kernels and "
			   "copies.",
		.example = "nsys2tsv gpu/nsys-stats.txt | tsvagg -g kind -a sum:seconds"};

	gpu_add_options(&command, &reports.gpu);
	extract_add_options(&command, &extracting);
	struct strings files = options_parse(&command, argc, argv);
	reports.parts_by_labels = extracting.path_labels != NULL;

	struct extractor extractor = {.columns = gpu_settle_options(&reports.gpu),
	                              .read = reports_read,
	                              .read_end = reports_end,
	                              .settings = &reports,
	                              .pools_repeats = true,
	                              .usual_names = (const char *[]){"*.sqlite", NULL}};
	return extract_run(&extractor, &extracting, files);
}
