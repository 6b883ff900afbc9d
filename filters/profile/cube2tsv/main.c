#include "filters/profile/cube2tsv/cubex.h"

static struct extract_options extract;
static struct profile_options table;

static void read_cubex(struct extraction *job, void *settings)
{
	struct profile profile = {.per_rank = table.per_rank};

	(void)settings;
	if (cubex_read(&job->input, &job->matcher, &profile))
		profile_write(&profile, job, extract_next_number(job));
	profile_free(&profile);
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary =
			"Turn the .cubex profiles of Score-P and Scalasca into the profile table.",
		.example = "cube2tsv -m time profile/heat.cubex | tsvtree"};

	profile_add_per_rank(&command, &table);
	extract_add_options(&command, &extract);
	struct strings files = options_parse(&command, argc, argv);

	struct extractor extractor = {.columns = profile_columns,
	                              .usual_names = (const char *[]){"profile.cubex", NULL},
	                              .read = read_cubex,
	                              .is_own_archive = cubex_is_next,
	                              .parallel = true};
	return extract_run(&extractor, &extract, files);
}
