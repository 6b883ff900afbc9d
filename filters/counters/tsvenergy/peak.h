/* The highest power that several meters showed together. */
#ifndef TSVENERGY_PEAK_H
#define TSVENERGY_PEAK_H

#include "filters/counters/tsvenergy/view.h"

/*
 * Watts, over an interval or as many as last 10 ms; 0 if the samples span less. Missing unless
 * every view has times. The views must be finished, and have no unknown interval.
 */
struct number peak_watts(const struct view *const *views, size_t count);

/* The watts of one sample of a trace that has several, or less where its stamps leave a doubt. */
double peak_stamped_watts(const struct view *view, size_t at);

#endif
