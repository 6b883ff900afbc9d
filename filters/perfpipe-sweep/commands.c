#include "filters/perfpipe-sweep/commands.h"

#include <errno.h>
#include <libgen.h>
#include <unistd.h>
#include <wordexp.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/child.h"

void commands_extend_path(void)
{
	char *self = realpath("/proc/self/exe", NULL);
	const char *old = getenv("PATH");

	if (!self)
		return;
	char *path = string_format("%s:%s", old ? old : "/usr/bin:/bin", dirname(self));
	setenv("PATH", path, true);
	free(path);
	free(self);
}

int commands_run(struct strings command, int output)
{
	const char **words = allocate(command.count + 1, sizeof *words);

	memcpy(words, command.items, command.count * sizeof *words);
	pid_t child = child_start((struct launch){words, CHILD_NO_INPUT, output});
	if (child < 0)
		die("cannot run %s: %s", words[0], strerror(errno));
	free(words);
	return child_wait(child);
}

bool commands_tsvagg(const char *query, struct strings arguments, int output)
{
	struct strings command = {0};
	wordexp_t words;

	if (wordexp(query, &words, WRDE_SHOWERR) != 0)
		die("REDUCE must be options of tsvagg, with any of | & ; < > ( ) { } in quotes, "
		    "not %s",
		    quote(text_of(query)).string);
	strings_add(&command, "tsvagg");
	for (size_t i = 0; i < words.we_wordc; i++)
		strings_add(&command, words.we_wordv[i]);
	for (size_t i = 0; i < arguments.count; i++)
		strings_add(&command, arguments.items[i]);
	int status = commands_run(command, output);
	if (status > 128)
		report("tsvagg was ended: %s", strsignal(status - 128));
	wordfree(&words);
	free(command.items);
	return status == 0;
}
