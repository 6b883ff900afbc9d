/* The data files in PREFIX/share/perfpipe/, for a command in PREFIX/bin/. */
#ifndef COMMON_IO_DATA_H
#define COMMON_IO_DATA_H

/* The path of one, such as "presets/osu", whether or not it exists. The caller frees it. */
char *data_path(const char *relative);

#endif
