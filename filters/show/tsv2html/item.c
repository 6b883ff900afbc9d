#include "filters/show/tsv2html/item.h"

#include <unistd.h>

static bool names_input(const char *path)
{
	return strcmp(path, "-") == 0 || access(path, F_OK) == 0;
}

/* Without the folders and the ending. A pipe has no name worth showing. */
static struct text name_of(const char *path)
{
	const char *slash = strrchr(path, '/');
	struct text name = text_of(slash ? slash + 1 : path);

	if (strcmp(path, "-") == 0 || text_starts(text_of(path), "/dev/"))
		return text_of("");
	const char *dot = memrchr(name.data, '.', name.size);
	return dot && dot > name.data && !is_digit(dot[1]) ? text_between(name.data, dot) : name;
}

struct item item_parse(const char *operand)
{
	const char *sign = strchr(operand, '=');

	if (!sign || names_input(operand))
		return (struct item){name_of(operand), operand};
	while (!names_input(sign + 1) && strchr(sign + 1, '='))
		sign = strchr(sign + 1, '=');
	return (struct item){text_between(operand, sign), sign + 1};
}
