#include "assets/progress.h"

#include "base/clock.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { CELLS = 24, SLIDER_CELLS = 6, LABEL_SIZE = 52 }; // Together under 80 columns, since a wrapped line would stay.

#define SLIDER_STEP (100 * WK_MILLISECOND)
#define ERASE_LINE "\33[K"

bool wk_progress_draw(const char *label, float share) {
    if (!isatty(STDERR_FILENO))
        return false;
    const int travel = CELLS - SLIDER_CELLS;
    const int first = share < 0 ? abs((int)(wk_now() / SLIDER_STEP % (2 * travel)) - travel) : 0;
    const int end = share < 0 ? first + SLIDER_CELLS : (int)(share * CELLS);
    char cells[CELLS + 1] = "", shortened[LABEL_SIZE];
    for (int i = 0; i < CELLS; i++)
        cells[i] = i >= first && i < end ? '#' : '.';
    wk_buffer safe = {};
    wk_print_escaped(&safe, label);
    wk_set_text(shortened, sizeof shortened, wk_buffer_text(&safe));
    wk_buffer_free(&safe);
    (void)fprintf(stderr, "[%s] %s" ERASE_LINE "\r", cells, shortened);
    return true;
}

void wk_progress_erase(void) {
    if (isatty(STDERR_FILENO))
        (void)fputs(ERASE_LINE, stderr);
}
