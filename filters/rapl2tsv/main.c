#include <sys/utsname.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/extract/labels.h"
#include "common/io/output.h"
#include "common/io/staging.h"
#include "common/number/parse.h"
#include "filters/rapl2tsv/command.h"
#include "filters/rapl2tsv/sampler.h"
#include "filters/rapl2tsv/sources.h"

static const char *interval = "1", *output_path, *source, *sysfs = "/sys";
static struct labels labels;
static bool names_node;
static struct sampler sampler;
static struct buffer header;

static const struct option_spec options[] = {
	{'i', "interval", "SECONDS", "the time between samples (default 1)", .string = &interval},
	{'o', "output", "FILE", "write the table to FILE; the command keeps its output",
         .string = &output_path},
	{'l', "label", "KEY=VALUE", "add a constant leading column", .list = &labels.constants},
	{0, "node", NULL, "add the label node, with this host's name", .flag = &names_node},
	{0, "source", "NAME", "only powercap, perf, hwmon or cray", .string = &source},
	{0, "sysfs", "DIR", "look for the meters in DIR, not in /sys", .string = &sysfs},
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

/* What cannot be written now is kept, so that a full disk or a closed pipe spares the command. */
static void offer(struct output *output)
{
	ssize_t written = write(output->descriptor, output->buffer.data, output->buffer.size);

	if (written > 0)
		buffer_drop(&output->buffer, (size_t)written);
}

static struct child measure(const char *const *arguments, uint64_t period, struct output *output)
{
	sampler_start(&sampler, clock_now());
	struct child child = command_start(arguments, !output_path);

	for (bool running = true; running; offer(output)) {
		uint64_t into_period = (sampler.last - sampler.start) % period;

		running = command_outlasts(&child, sampler.last - into_period + period);
		sampler_sample(&sampler, clock_now(), &output->buffer);
	}
	sampler_finish(&sampler);
	return child;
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
	if (arguments.count == 0)
		die_usage("no command to run; try 'rapl2tsv --help'");
	prepare_labels();
	sampler.meters = sources_open(sysfs, source);

	struct output output = output_path ? output_create(staging_file(output_path), output_path)
	                                   : output_standard();
	output.buffer = header;
	struct child child = measure(arguments.items, period, &output);
	output_close(&output);
	staging_commit();
	return command_finish(&child);
}
