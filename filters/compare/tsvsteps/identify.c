#include "filters/compare/tsvsteps/identify.h"

#include <regex.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/input.h"

static bool matches(const char *pattern, struct text text)
{
	char *string = text_copy(text);
	regex_t regex;

	if (regcomp(&regex, pattern, REG_EXTENDED | REG_ICASE | REG_NOSUB) != 0)
		die("out of memory");
	bool found = regexec(&regex, string, 0, NULL, 0) == 0;
	regfree(&regex);
	free(string);
	return found;
}

/* Two lines such as "---" or "key: value", since one alone may be a table's title. */
static bool starts_as_yaml(const char *path)
{
	struct input input;
	struct text line;
	size_t count = 0;

	input_open(&input, path);
	while (count < 2 && input_line(&input, &line)) {
		if (text_starts(line, "#") || text_trim(line).size == 0)
			continue;
		if (text_find_byte(line, '\t') || !matches("^(---|- |[^,]+:( |$))", line))
			break;
		count++;
	}
	input_close(&input);
	return count == 2;
}

const char *identify(const char *path)
{
	if (matches("\\.[ct]sv$", text_of(path)))
		return "table";
	if (matches("\\.ya?ml(\\.[a-z0-9]+)?$", text_of(path)) || starts_as_yaml(path))
		return "yaml2tsv";
	return "table";
}
