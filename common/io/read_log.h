/*
 * The files that a command reads, for a sweep that must notice when one changes. Where the variable
 * PERFPIPE_READ_LOG names a file, each opening appends three strings to it, each ended by a NUL:
 * the input that was being extracted (empty for none), the file's absolute path, and its version.
 */
#ifndef COMMON_IO_READ_LOG_H
#define COMMON_IO_READ_LOG_H

#define READ_LOG_VARIABLE "PERFPIPE_READ_LOG"

/* The size and dates of a file. It is empty if there is no such file. */
struct file_version {
	char string[96];
};
struct file_version file_version(const char *path);

/* What this thread opens from now on is for that input, which itself is left out of the log. */
void read_log_set_input(const char *path);

/* Call before opening a file. One that is absent is logged too, since it may appear. */
void read_log_add(const char *path);

#endif
