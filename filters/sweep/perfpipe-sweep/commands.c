#include "filters/sweep/perfpipe-sweep/commands.h"

#include <errno.h>
#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/child.h"
#include "filters/sweep/perfpipe-sweep/shell.h"

/* Empty where the system does not say. */
static struct text our_folder(void)
{
	static char self[4096];
	static const char *folder;

	if (!folder)
		folder = readlink("/proc/self/exe", self, sizeof self - 1) > 0 ? dirname(self) : "";
	return text_of(folder);
}

static bool folder_has(struct text folder, struct text name, struct stat *file)
{
	char *path = string_format("%.*s/%.*s", (int)folder.size, folder.data, (int)name.size,
	                           name.data);
	bool has = stat(path, file) == 0;

	free(path);
	return has;
}

bool commands_is_ours(struct text word)
{
	const char *slash = word.size > 0 ? memrchr(word.data, '/', word.size) : NULL;
	struct text name = slash ? text_between(slash + 1, text_end(word)) : word;
	struct stat ours, named;

	if (our_folder().size == 0 || !folder_has(our_folder(), name, &ours))
		return false;
	return !slash || (folder_has(text_between(word.data, slash), name, &named) &&
	                  named.st_dev == ours.st_dev && named.st_ino == ours.st_ino);
}

static bool hides_ours(struct text folder, const char *script)
{
	struct stat file;

	folder = folder.size > 0 ? folder : text_of(".");
	for (const char *at = script; *at; at += *at != '\0') {
		struct text word = {at, strcspn(at, " \t\n|;&()")};

		if (text_find(word, "tsv") && folder_has(folder, word, &file) &&
		    commands_is_ours(word))
			return true;
		at += word.size;
	}
	return false;
}

void commands_prefer_ours(const char *const *scripts, size_t count)
{
	const char *old = getenv("PATH");
	struct text ours = our_folder(), rest = text_of(old ? old : "/usr/bin:/bin");
	struct buffer path = {0};

	if (ours.size == 0)
		return;
	for (struct text after = rest; rest.size > 0; rest = after) {
		struct text folder = text_cut(&after, ':');
		bool hides = hides_ours(folder, "tsvagg");

		for (size_t i = 0; i < count && !hides; i++)
			hides = hides_ours(folder, scripts[i]);
		if (hides)
			break;
		buffer_printf(&path, "%.*s:", (int)folder.size, folder.data);
	}
	buffer_add(&path, ours);
	if (rest.size > 0)
		buffer_printf(&path, ":%s", rest.data);
	setenv("PATH", buffer_string(&path), true);
	buffer_free(&path);
}

int commands_run(struct strings command, int output)
{
	const char **words = allocate(command.count + 1, sizeof *words);

	for (size_t i = 0; i < command.count; i++)
		words[i] = command.items[i];
	pid_t child = child_start((struct launch){words, CHILD_NO_INPUT, output});
	if (child < 0)
		die("cannot run %s: %s", words[0], strerror(errno));
	free(words);
	return child_wait(child);
}

static int run_shell(const char *shell, const char *script, struct strings operands, int output)
{
	const char *start[] = {shell, "-c", script, "sweep.mk"};
	struct strings command = {0};

	for (size_t i = 0; i < COUNT_OF(start) + operands.count; i++)
		strings_add(&command,
		            i < COUNT_OF(start) ? start[i] : operands.items[i - COUNT_OF(start)]);
	int status = commands_run(command, output);
	free(command.items);
	return status;
}

/*
 * Only bash tells how each stage ended, but sh starts sooner. This is not pipefail: the first
 * failure is the cause, and a stage that head has cut off is none.
 */
int commands_script(const char *script, struct strings operands, int output)
{
	if (!shell_find(script, "|"))
		return run_shell("sh", script, operands, output);
	char *checked = string_format("%s\nfor status in \"${PIPESTATUS[@]}\"; do\n"
	                              "((status == 0 || status == %d)) || exit \"$status\"; done",
	                              script, EXIT_SIGNALLED + SIGPIPE);
	int status = run_shell("bash", checked, operands, output);

	free(checked);
	return status;
}
