#include "common/io/read_log.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/output.h"

static _Thread_local const char *current_input = "";

/* The device and inode are left out, since they differ between a cluster's nodes. */
struct file_version file_version(const char *path)
{
	struct file_version version = {""};
	struct stat file;

	if (stat(path, &file) == 0)
		snprintf(version.string, sizeof version.string, "%lld %lld.%ld %lld.%ld",
		         (long long)file.st_size, (long long)file.st_mtim.tv_sec,
		         file.st_mtim.tv_nsec, (long long)file.st_ctim.tv_sec,
		         file.st_ctim.tv_nsec);
	return version;
}

void read_log_set_input(const char *path)
{
	current_input = path;
}

/* A pipe, or a name such as /dev/fd/3, means nothing to a later process. */
static bool is_lasting(const char *path)
{
	struct text name = text_of(path);
	struct stat file;

	return !text_is(name, "-") && !text_starts(name, "/dev/fd/") &&
	       !text_starts(name, "/dev/std") && !text_starts(name, "/proc/") &&
	       (stat(path, &file) != 0 || S_ISREG(file.st_mode));
}

void read_log_add(const char *path)
{
	const char *name = getenv(READ_LOG_VARIABLE);

	if (!name || strcmp(path, current_input) == 0 || !is_lasting(path))
		return;
	struct output log = {open(name, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666), name};
	char *folder = *path == '/' ? NULL : getcwd(NULL, 0);

	if (log.descriptor < 0)
		die("%s: cannot write: %s", name, strerror(errno));
	buffer_printf(&log.buffer, "%s%c%s%s%s%c%s%c", current_input, '\0', folder ? folder : "",
	              folder ? "/" : "", path, '\0', file_version(path).string, '\0');
	output_close(&log);
	free(folder);
}
