/* The numbers that apmpi-summary's page plots. Their size does not grow with the job. */
#ifndef APMPI2TSV_PLOTS_H
#define APMPI2TSV_PLOTS_H

#include "filters/darshan/apmpi2tsv/overview.h"
#include "filters/darshan/summary.h"

void plots_add(struct summary *summary, const struct overview *overview);

#endif
