#include "common/base/report.h"
#include "filters/profile/stacks2tsv/stacks.h"

static struct extract_options extract;
static struct profile_options table;
static struct stack_options stacks;
static const char *metric, *values;

static const struct option_spec options[] = {
	{0, "metric", "NAME[:UNIT]", "what folded stacks measure; weight by default",
         .string = &metric},
	{0, "samples", NULL, "count perf's samples, and leave their periods aside",
         .flag = &stacks.counts_samples},
	{0, "comm", NULL, "make a thread's command the outermost frame of perf's stacks",
         .flag = &stacks.roots_at_command},
	{0, "plain-names", NULL, "drop marks such as _[k], and line numbers, from folded frames",
         .flag = &stacks.plain_names},
	{0, "values", "COUNT", "folded lines end in 1 value, or in 2 for two runs",
         .string = &values},
	{0}};

static void read_stacks(struct extraction *job, void *settings)
{
	struct profile runs[2] = {{.per_rank = table.per_rank}, {.per_rank = table.per_rank}};
	size_t count = stacks_read(&job->input, settings, runs);

	for (size_t i = 0; i < 2; i++) {
		if (i < count && profile_is_usable(job))
			profile_write(&runs[i], job, extract_next_number(job));
		profile_free(&runs[i]);
	}
}

/* The name may hold colons itself, as in cycles:u:cycles. */
static void name_weights(const char *argument)
{
	const char *colon = strrchr(argument, ':');

	stacks.metric = colon ? text_between(argument, colon) : text_of(argument);
	stacks.unit = text_of(colon ? colon + 1 : "");
	if (stacks.metric.size == 0)
		die_usage("--metric needs NAME or NAME:UNIT, not %s",
		          quote(text_of(argument)).string);
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary =
			"Turn the text of perf script, or folded stacks, into the profile table.",
		.example = "stacks2tsv profile/before.perf | tsvtree --head 5"};

	options_add(&command, options);
	profile_add_per_rank(&command, &table);
	extract_add_options(&command, &extract);
	struct strings files = options_parse(&command, argc, argv);
	name_weights(metric ? metric : "weight");
	if (values && strcmp(values, "1") != 0 && strcmp(values, "2") != 0)
		die_usage("--values needs 1 or 2, not %s", quote(text_of(values)).string);
	stacks.values = values ? *values - '0' : 0;

	struct extractor extractor = {
		.columns = profile_columns,
		.usual_names = (const char *[]){"*.perf", "*.folded", "*.collapsed", NULL},
		.read = read_stacks,
		.settings = &stacks,
		.parallel = true};
	return extract_run(&extractor, &extract, files);
}
