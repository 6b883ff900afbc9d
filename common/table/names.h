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

/* The names in every COL,... that an option was given. Like the options, they are never freed. */
struct strings names_split(const char *option, const struct strings *arguments);

/* The one name that is the whole of `argument`. Never freed either. */
const char *name_unquote(const char *argument);

/* The column called `name`: exactly, else ignoring case if only one fits; or DICTIONARY_ABSENT. */
size_t names_find(const struct dictionary *names, const char *name);

/* "a, b, c", shortened to fit a message. */
struct listed {
	char string[1024];
};
struct listed names_list(const struct dictionary *names);

#endif
