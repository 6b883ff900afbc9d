#include "common/base/report.h"
#include "common/table/names.h"
#include "filters/profile/cali2tsv/caliper.h"

static struct extract_options extract;
static struct profile_options table;
static struct strings with_lists, with;

static const struct option_spec options[] = {
	{0, "with", "NAME,...", "add these globals of the run as labels, such as mpi.world.size",
         .list = &with_lists},
	{0}};

/* A cut file has lost its globals, so --allow-truncated leaves their cells empty. */
static void add_labels(struct extraction *job, const struct caliper *caliper)
{
	for (size_t i = 0; i < with.count; i++) {
		struct text name = text_of(with.items[i]);
		size_t number = dictionary_find(&caliper->global_names, name);

		if (number == DICTIONARY_ABSENT)
			input_fail(&job->input, "the run has no global %s; it has: %s",
			           quote(name).string,
			           caliper->global_names.count > 0
			                   ? names_list(&caliper->global_names).string
			                   : "none");
		row_text(&job->labels, number == DICTIONARY_ABSENT
		                               ? text_of("")
		                               : buffer_text(&caliper->globals[number]));
	}
}

static void read_run(struct extraction *job, void *settings)
{
	struct caliper caliper = {.profile.per_rank = table.per_rank};

	(void)settings;
	caliper_read(&caliper, &job->input);
	add_labels(job, &caliper);
	if (profile_is_usable(job))
		profile_write(&caliper.profile, job, extract_next_number(job));
	caliper_free(&caliper);
}

int main(int argc, char **argv)
{
	static struct strings columns;
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Turn Caliper's .cali and json-split files into the profile table.",
		.example = "cali2tsv --with mpi.world.size profile/scaling | tsvtree"};

	options_add(&command, options);
	profile_add_per_rank(&command, &table);
	extract_add_options(&command, &extract);
	struct strings files = options_parse(&command, argc, argv);

	with = names_split("--with", &with_lists);
	for (size_t i = 0; i < with.count; i++)
		strings_add(&columns, with.items[i]);
	for (const char *const *column = profile_columns; *column; column++)
		strings_add(&columns, *column);
	strings_add(&columns, NULL);

	struct extractor extractor = {.columns = columns.items,
	                              .usual_names = (const char *[]){"*.cali", NULL},
	                              .read = read_run,
	                              .parallel = true};
	return extract_run(&extractor, &extract, files);
}
