#include <stdlib.h>

#include "common/base/report.h"
#include "filters/logpyle/logpyle2tsv/listing.h"

static struct extract_options extracting;
static struct session session = {.lock = PTHREAD_MUTEX_INITIALIZER};
static bool constants, quantities, messages, timings, some_ranks;

static const struct option_spec options[] = {
	{0, "constants", NULL, "give the constants instead of the samples", .flag = &constants},
	{0, "env", NULL, "with --constants, also env, which may hold secrets",
         .flag = &session.env},
	{0, "quantities", NULL, "list the quantities' names, units and descriptions",
         .flag = &quantities},
	{0, "messages", NULL, "give the warnings and logging tables", .flag = &messages},
	{0, "timings", NULL, "give a run's nightly figures, in one row", .flag = &timings},
	{0, "some-ranks", NULL, "do not warn of ranks that are missing", .flag = &some_ranks},
	{0}};

static const struct listing *choose_listing(void)
{
	if (constants + quantities + messages + timings > 1)
		die_usage("--constants, --quantities, --messages and --timings are different "
		          "tables; give one");
	if (timings && extracting.matches.count > 0)
		die_usage("--timings has fixed columns, so it takes no --match");
	if (session.env && !constants)
		die_usage("--env needs --constants");
	if (constants)
		return &constants_listing;
	if (quantities)
		return &quantities_listing;
	if (timings)
		return &timings_listing;
	return messages ? &messages_listing : &samples_listing;
}

static void review(void *settings)
{
	if (!some_ranks)
		roster_warn(&((struct session *)settings)->roster);
}

int main(int argc, char **argv)
{
	struct command command = {
		.usage = "[OPTION]... [FILE]...",
		.summary = "Turn logpyle's SQLite logs into a table, one row for each sample.",
		.example = "logpyle2tsv -m '^t_step$' logpyle/nozzle-rank*.sqlite"};

	options_add(&command, options);
	extract_add_options(&command, &extracting);
	struct strings files = options_parse(&command, argc, argv);
	session.listing = choose_listing();
	sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); /* its lock would make threads take turns */

	struct extractor extractor = {.columns = session.listing->columns,
	                              .read = reading_extract,
	                              .review = review,
	                              .settings = &session,
	                              .usual_names = (const char *[]){"*.sqlite", NULL},
	                              .parallel = true};
	int status = extract_run(&extractor, &extracting, files);
	roster_free(&session.roster);
	return status;
}
