/* The files below a folder. */
#ifndef COMMON_IO_WALK_H
#define COMMON_IO_WALK_H

#include "common/base/options.h"

/*
 * Adds the paths that `wants` accepts to `paths`, in byte order; the caller frees them. A link to
 * a folder is followed unless that folder is walked anyway. A folder that cannot be listed is
 * added itself, as is a link to nothing, so that whoever opens it finds out why.
 */
void walk_folder(const char *folder, bool (*wants)(const char *path, const void *context),
                 const void *context, struct strings *paths);

#endif
