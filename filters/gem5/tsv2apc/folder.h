/* A capture as a folder, or as a tar archive of one. */
#ifndef TSV2APC_FOLDER_H
#define TSV2APC_FOLDER_H

#include "filters/gem5/tsv2apc/capture.h"

/* Ends the program if something is at `path` that is neither a capture nor an empty folder. */
void folder_check(const char *path);

/* Whole or not at all. */
void folder_write(struct capture *capture, const char *path);

/* To standard output, as capture.apc. */
void folder_write_archive(struct capture *capture);

#endif
