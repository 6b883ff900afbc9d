/* The other files of the installation that this command, in PREFIX/bin/, belongs to. */
#ifndef COMMON_IO_DATA_H
#define COMMON_IO_DATA_H

/* A file in PREFIX/share/perfpipe/, such as "presets/osu". The caller frees the path. */
char *data_path(const char *relative);

/* Another command in PREFIX/bin/. The caller frees the path. */
char *data_command_path(const char *name);

#endif
