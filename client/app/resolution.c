#include "app/resolution.h"

#include "base/text.h"
#include "render/renderer.h"

#include <stdlib.h>

static bool take_whole(const char **text, int low, int high, int *value) {
    char *end;
    const long number = strtol(*text, &end, 10);
    *value = (int)WK_CLAMP(number, low, high);
    *text = end + strspn(end, " ");
    return *value == number;
}

bool wk_resolution_parse(const char *text, wk_size window, wk_size *size) {
    int first, second;
    if (!take_whole(&text, 1, WK_MAX_FRAME_SIDE, &first))
        return false;
    if (wk_same(text, "%") && first >= 10 && first <= 200) {
        *size = (wk_size){window.width * first / 100, window.height * first / 100};
        return true;
    }
    if (wk_lower(*text++) != 'x' || !take_whole(&text, 1, WK_MAX_FRAME_SIDE, &second) || *text)
        return false;
    *size = (wk_size){first, second};
    return true;
}
