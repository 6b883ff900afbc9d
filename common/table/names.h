/* Column names as users write them in options: bare, or as {NAME} when they hold punctuation. */
#ifndef COMMON_TABLE_NAMES_H
#define COMMON_TABLE_NAMES_H

#include "common/base/dictionary.h"
#include "common/base/options.h"

/*
 * Takes a name off `rest`, up to the first byte of `stops` or the end, and leaves that byte. A
 * {NAME} ends at the first brace that such a byte, or the end, follows.
 */
struct text name_take(struct text *rest, const char *stops);

/*
 * The names in every COL,... that an option was given; {} is the empty name. Like the options, they
 * are never freed.
 */
struct strings names_split(const char *option, const struct strings *arguments);

/* The one name that is the whole of `argument`. Never freed either. */
const char *name_unquote(const char *argument);

/* The column called `name`: exactly, else ignoring case if only one fits; or DICTIONARY_ABSENT. */
size_t names_find(const struct dictionary *names, const char *name);

/* names_find() for many names. `folded` starts zeroed, and `names` must not change after that. */
struct folded_names {
	struct dictionary names; /* in lower case */
	size_t *columns;         /* of each, or DICTIONARY_ABSENT where several fit */
};
size_t names_look_up(const struct dictionary *names, struct folded_names *folded, struct text name);
void names_free_folded(struct folded_names *folded);

/* "a, b, c", shortened to fit a message. */
struct listed {
	char string[1024];
};
struct listed names_list(const struct dictionary *names);

#endif
