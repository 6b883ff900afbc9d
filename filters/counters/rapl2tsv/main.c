#include <sys/utsname.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/extract/labels.h"
#include "common/number/parse.h"
#include "filters/counters/rapl2tsv/command.h"
#include "filters/counters/rapl2tsv/destination.h"
#include "filters/counters/rapl2tsv/omnitrace.h"
#include "filters/counters/rapl2tsv/sampler.h"
#include "filters/counters/rapl2tsv/sources.h"

static const char *interval = "1", *source, *sysfs = "/sys";
static struct labels labels;
static bool names_node, wants_config, wants_all;
static struct destination table;
static struct sampler sampler;
static struct buffer header;

static const struct option_spec options[] = {
	{'i', "interval", "SECONDS", "the time between samples (default 1)", .string = &interval},
	{'o', "output", "FILE", "write the table to FILE; the command keeps its output",
         .string = &table.path},
	{0, "pipe", "SHELL", "at the end, pipe the table into this shell command",
         .string = &table.reader},
	{'l', "label", "KEY=VALUE", "add a constant leading column", .list = &labels.constants},
	{0, "node", NULL, "add the label node, with this host's name", .flag = &names_node},
	{0, "all", NULL, "also the meters that overlap others, such as the cores'",
         .flag = &wants_all},
	{0, "source", "NAME", "only powercap, perf, hwmon or cray", .string = &source},
	{0, "sysfs", "DIR", "look for the meters in DIR, not in /sys", .string = &sysfs},
	{0, "omnitrace-config", NULL, "print the settings that make omnitrace record energy here",
         .flag = &wants_config},
	{0}};

static uint64_t nanoseconds_in(struct text seconds)
{
	struct number number;
	double value = parse_number(seconds, '.', &number) ? number_to_double(number) : 0;

	if (!(value >= 0.001 && value <= 86400))
		die_usage("--interval needs seconds from 0.001 to 86400, not %s",
		          quote(seconds).string);
	return (uint64_t)(value * NANOSECONDS);
}

static void prepare_labels(void)
{
	struct utsname host;

	if (names_node && uname(&host) == 0)
		strings_add(&labels.constants, string_format("node=%s", host.nodename));
	labels_header(&labels, sampler_columns, &header);
	labels_cells(&labels, "", &sampler.labels);
}

static struct child measure(const char *const *arguments, uint64_t period)
{
	sampler_start(&sampler, clock_now());
	struct child child = command_start(arguments, !table.path && !table.reader);

	for (bool running = true; running; destination_offer(&table)) {
		uint64_t into_period = (sampler.last - sampler.start) % period;

		running = command_outlasts(&child, sampler.last - into_period + period);
		sampler_sample(&sampler, clock_now(), &table.output.buffer);
	}
	sampler_finish(&sampler);
	return child;
}

static int print_config(struct strings arguments)
{
	if (arguments.count > 0 || table.reader)
		die_usage("--omnitrace-config runs no command");
	omnitrace_configure(sysfs, &header);
	destination_open(&table);
	table.output.buffer = header;
	return destination_close(&table, NULL);
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [--] COMMAND [ARGUMENT]...",
		.summary = "Run a command, and write the joules of each meter in each interval.",
		.example = "rapl2tsv --sysfs perf/sys -- perf/solver",
		.runs_operands = true};

	options_add(&command, options);
	struct strings arguments = options_parse(&command, argc, argv);
	uint64_t period = nanoseconds_in(text_of(interval));
	if (table.path && table.reader)
		die_usage("--output and --pipe both take the table; give one");
	if (wants_config)
		return print_config(arguments);
	if (arguments.count == 0)
		die_usage("no command to run; try 'rapl2tsv --help'");
	prepare_labels();
	sampler.meters = sources_open(sysfs, source);
	if (!wants_all)
		meters_drop_overlaps(&sampler.meters);

	destination_open(&table);
	table.output.buffer = header;
	struct child child = measure(arguments.items, period);
	int reader_status = destination_close(&table, &child.blocked);
	return reader_status ? reader_status : command_finish(&child);
}
