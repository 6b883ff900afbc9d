#include "filters/sweep/perfpipe-sweep/shell.h"

/* From a backslash or an opening quote to the last byte that it protects. */
static const char *skip_quoted(const char *at)
{
	char quote = *at;

	if (quote == '\\')
		return at + (at[1] != '\0');
	while (at[1] && *++at != quote)
		at += *at == '\\' && quote != '\'' && at[1];
	return at;
}

const char *shell_find(const char *script, const char *bytes)
{
	size_t depth = 0;

	for (const char *at = script; *at; at++) {
		if (depth == 0 && strchr(bytes, *at))
			return at;
		if (strchr("\\'\"`", *at))
			at = skip_quoted(at);
		else if (*at == '#' && at > script && is_blank(at[-1]))
			at += strcspn(at, "\n") - 1;
		else if (strchr("({", *at))
			depth++;
		else if (strchr(")}", *at) && depth > 0)
			depth--;
	}
	return NULL;
}

bool shell_uses_operands(const char *script)
{
	bool in_double_quotes = false;

	for (const char *at = script; *at; at++) {
		if (*at == '"')
			in_double_quotes = !in_double_quotes;
		else if (*at == '\\' || (*at == '\'' && !in_double_quotes))
			at = skip_quoted(at);
		else if (*at == '$' && strspn(at + 1 + (at[1] == '{'), "1@*") > 0)
			return true;
	}
	return false;
}

struct text shell_take_word(const char **script)
{
	const char *start = *script + strspn(*script, " \t\n"), *end = shell_find(start, " \t\n");

	*script = end ? end : start + strlen(start);
	return text_between(start, *script);
}

/* Takes what announces an output's name off the start of `word`. */
static bool take_output_mark(struct text *word)
{
	return text_take(word, "--output=") ||
	       (text_is(*word, "--output") && text_take(word, "--output")) ||
	       text_take(word, "-o") || text_take(word, ">>") || text_take(word, ">");
}

struct text shell_output_word(const char *pipeline)
{
	struct text found = text_of("");

	for (const char *bar; (bar = shell_find(pipeline, "|"));)
		pipeline = bar + 1;
	for (struct text word; (word = shell_take_word(&pipeline)).size > 0;)
		if (take_output_mark(&word))
			found = word.size > 0 ? word : shell_take_word(&pipeline);
	return found;
}
