#include "filters/sweep/perfpipe-sweep/query.h"

#include <ctype.h>
#include <wordexp.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/child.h"
#include "common/io/input.h"
#include "filters/sweep/perfpipe-sweep/commands.h"
#include "filters/sweep/perfpipe-sweep/shell.h"

const char *query_pipeline(const char *reduce)
{
	const char *bar = shell_find(reduce, "|");

	return bar ? bar + 1 : NULL;
}

char *query_figure(const char *reduce)
{
	if (!query_pipeline(reduce))
		return NULL;
	char *word = text_copy(shell_output_word(query_pipeline(reduce))), *figure = NULL;
	wordexp_t words = {0};

	if (wordexp(word, &words, WRDE_NOCMD) == 0 && words.we_wordc == 1)
		figure = text_copy(text_of(words.we_wordv[0]));
	wordfree(&words);
	free(word);
	return figure;
}

/* tsvagg's options, cut into words as a shell would. */
static wordexp_t options_of(const char *reduce)
{
	const char *pipeline = query_pipeline(reduce);
	char *options = text_copy(pipeline ? text_between(reduce, pipeline - 1) : text_of(reduce));
	wordexp_t words;

	if (wordexp(options, &words, WRDE_SHOWERR) != 0)
		die("REDUCE must be options of tsvagg, with any of & ; < > ( ) { } in quotes, not "
		    "%s",
		    quote(text_of(options)).string);
	free(options);
	return words;
}

static bool is_in_name(char byte)
{
	return isalnum((unsigned char)byte) || byte == '_' || byte == '.' || byte == '-';
}

static bool word_names(const char *word, const char *column)
{
	bool is_short_option = word[0] == '-' && word[1] != '-'; /* as in -grun */

	for (const char *at = word; (at = strcasestr(at, column)); at++)
		if ((at == word || !is_in_name(at[-1]) || (is_short_option && at == word + 2)) &&
		    !is_in_name(at[strlen(column)]))
			return true;
	return false;
}

bool query_names_column(const char *reduce, const char *column)
{
	wordexp_t words = options_of(reduce);
	bool names = false;

	for (size_t i = 0; i < words.we_wordc; i++)
		names |= word_names(words.we_wordv[i], column);
	wordfree(&words);
	return names;
}

bool query_run(const char *reduce, struct strings arguments, int output)
{
	struct strings command = {0};
	wordexp_t words = options_of(reduce);

	strings_add(&command, "tsvagg");
	for (size_t i = 0; i < words.we_wordc; i++)
		strings_add(&command, words.we_wordv[i]);
	for (size_t i = 0; i < arguments.count; i++)
		strings_add(&command, arguments.items[i]);
	int status = commands_run(command, output);
	if (status > EXIT_SIGNALLED)
		report("tsvagg was ended: %s", strsignal(status - EXIT_SIGNALLED));
	wordfree(&words);
	free(command.items);
	return status == 0;
}

/* A script of the user's may have written CSV, which the join took for one column. */
static bool may_be_csv(const char *table)
{
	struct input input;
	struct text header;

	input_open(&input, table);
	bool may_be = input_line(&input, &header) && !text_find_byte(header, '\t') &&
	              (text_find_byte(header, ',') || text_find_byte(header, ';'));
	input_close(&input);
	return may_be;
}

bool query_run_on(const char *reduce, const char *table, bool is_partial, int output)
{
	struct strings arguments = {0};

	if (is_partial)
		strings_add(&arguments, "--partial");
	if (!may_be_csv(table))
		strings_add(&arguments, "--strict");
	strings_add(&arguments, "--");
	strings_add(&arguments, table);
	bool is_done = query_run(reduce, arguments, output);
	free(arguments.items);
	return is_done;
}
