/*
 * A file or folder that appears whole or not at all. It is built under a hidden name beside its
 * target, and removed if the program ends, or is told to, before staging_commit().
 * There can be one at a time.
 */
#ifndef COMMON_IO_STAGING_H
#define COMMON_IO_STAGING_H

/* The path to write in place of `target`: an empty file, or `target` if it is a device or pipe. */
const char *staging_file(const char *target);

/* An empty folder to fill in place of `target`. The caller checks that `target` may be replaced. */
const char *staging_folder(const char *target);

/* Puts the work in place of whatever was there. */
void staging_commit(void);

/* Gives the work up, and leaves the target as it is. */
void staging_discard(void);

#endif
