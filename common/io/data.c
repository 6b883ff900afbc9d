#include "common/io/data.h"

#include <errno.h>
#include <libgen.h>

#include "common/base/memory.h"
#include "common/base/report.h"

static char *path_in_prefix(const char *folder, const char *relative)
{
	char *self = realpath("/proc/self/exe", NULL);

	if (!self)
		die("cannot find where this command is installed: /proc/self/exe: %s",
		    strerror(errno));
	char *path = string_format("%s/%s/%s", dirname(dirname(self)), folder, relative);
	free(self);
	return path;
}

char *data_path(const char *relative)
{
	return path_in_prefix("share/perfpipe", relative);
}

char *data_command_path(const char *name)
{
	return path_in_prefix("bin", name);
}
