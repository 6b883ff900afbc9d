/* Where the kernel offers meters. Each finder adds those that exist, readable or not. */
#ifndef RAPL2TSV_SOURCES_H
#define RAPL2TSV_SOURCES_H

#include "filters/counters/rapl2tsv/meter.h"

void powercap_find(struct meters *meters, const char *sysfs);
void pmu_find(struct meters *meters, const char *sysfs);
void hwmon_find(struct meters *meters, const char *sysfs);
void cray_find(struct meters *meters, const char *sysfs);

/*
 * The meters of the source called `only`; or, for NULL, of the first route to RAPL that can be
 * read, and Cray's. With no readable meter it ends the program, saying what is missing.
 */
struct meters sources_open(const char *sysfs, const char *only);

#endif
