/* The last word: messages on what fails the gate or may soon, and the exit status. */
#ifndef TSVSTEPS_VERDICT_H
#define TSVSTEPS_VERDICT_H

#include "filters/compare/tsvsteps/findings.h"

int verdict(const struct history *history, const struct finding *findings, const struct gate *gate);

#endif
