/* Tells a YAML history from a table. */
#ifndef TSVSTEPS_IDENTIFY_H
#define TSVSTEPS_IDENTIFY_H

/* "yaml2tsv" or "table". What cannot be read counts as a table, whose reader then says why. */
const char *identify(const char *path);

#endif
