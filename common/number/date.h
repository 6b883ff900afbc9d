/* Dates that can be read only one way, because the year comes first. */
#ifndef COMMON_NUMBER_DATE_H
#define COMMON_NUMBER_DATE_H

#include "common/base/text.h"

/*
 * YYYY-MM[-DD[ HH:MM[:SS[.FRACTION]][ZONE]]] as seconds since 1970. Slashes may stand for the first
 * dashes and T for the space. ZONE is Z, UTC or an offset; with none, the time stays as it is.
 */
bool date_parse(struct text text, double *seconds);

#endif
