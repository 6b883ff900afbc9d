/*
 * The command line. One table drives both parsing and --help; -h, --help and --version come
 * free. A long option may be shortened while only one fits. Results point into argv or are never
 * freed, so keep a command's settings static.
 */
#ifndef COMMON_BASE_OPTIONS_H
#define COMMON_BASE_OPTIONS_H

#include "common/base/text.h"

struct strings {
	const char **items;
	size_t count, capacity;
};

void strings_add(struct strings *strings, const char *string);

/* Exactly one of `flag`, `string`, `list` and `integer` says where the option goes. */
struct option_spec { // NOLINT(clang-analyzer-optin.performance.Padding): in the order of --help
	char letter; /* 0 for none */
	const char *name;
	const char *argument; /* its name in --help; NULL for a flag */
	const char *help;     /* NULL for one that --help does not show */

	bool *flag;
	const char **string;  /* the last one given; two different ones draw a warning */
	struct strings *list; /* every one given */
	long *integer;
	long least, most; /* the integer's range */

	/* Makes the argument optional (--name[=ARGUMENT]), with this default. */
	const char *implied;
};

enum { OPTIONS_MOST = 64 };

struct command {
	const char *usage; /* what follows the program's name */
	const char *summary;
	const char *example; /* shell lines that work in share/examples; the tests run them */
	bool runs_operands;  /* the operands are a command to run, so the first ends our options */

	struct option_spec options[OPTIONS_MOST];
	size_t count;
};

/* Copies a table that ends with an entry of no name. */
void options_add(struct command *command, const struct option_spec *table);

/* Adds -j, which threads_allowed() obeys. */
void options_add_jobs(struct command *command);

/* Returns the operands, which a NULL follows. Wrong usage, --help and --version do not return. */
struct strings options_parse(const struct command *command, int argc, char **argv);

#endif
