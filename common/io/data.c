#include "common/io/data.h"

#include <errno.h>
#include <libgen.h>

#include "common/base/memory.h"
#include "common/base/report.h"

char *data_path(const char *relative)
{
	char *self = realpath("/proc/self/exe", NULL);

	if (!self)
		die("cannot find where this command is installed: /proc/self/exe: %s",
		    strerror(errno));
	char *path = string_format("%s/share/perfpipe/%s", dirname(dirname(self)), relative);
	free(self);
	return path;
}
