#include "base/names.h"

#include <ctype.h>
#include <string.h>

// The edit distance ignores characters after this many, so that its table fits on the stack.
enum { MAX_COMPARED = 48 };

static int fold(char c) {
    return c == '_' || c == ' ' ? '-' : tolower((unsigned char)c);
}

bool names_match(const char *a, const char *b) {
    while (*a && fold(*a) == fold(*b)) {
        a++;
        b++;
    }
    return *a == '\0' && *b == '\0';
}

int names_find(NameAt *names, const char *name) {
    for (int i = 0; names(i); i++)
        if (names_match(names(i), name))
            return i;
    return -1;
}

int names_distance(const char *a, const char *b) {
    int rows = (int)strnlen(a, MAX_COMPARED);
    int columns = (int)strnlen(b, MAX_COMPARED);
    int cost[MAX_COMPARED + 1][MAX_COMPARED + 1];
    int last = 0;
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            last = i + j;
            if (i > 0 && j > 0)
                last = min_int(cost[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1])),
                               min_int(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                last = min_int(last, cost[i - 2][j - 2] + 1);
            cost[i][j] = last;
        }
    }
    return last;
}

const char *names_nearest(NameAt *names, const char *name) {
    const char *nearest = NULL;
    // Allows one edit, and one more for every four characters.
    int least = 2 + (int)strnlen(name, MAX_COMPARED) / 4;
    for (int i = 0; names(i); i++) {
        int distance = names_distance(names(i), name);
        if (distance < least) {
            least = distance;
            nearest = names(i);
        }
    }
    return nearest;
}

bool names_choose(NameAt *names, const char *what, const char *name, int *index, Error *error) {
    *index = names_find(names, name);
    if (*index >= 0)
        return true;
    Text help = {0};
    const char *nearest = names_nearest(names, name);
    names_join(&help, names, ", ");
    if (nearest)
        text_printf(&help, "; did you mean %s?", nearest);
    error_set(error, STATUS_BAD_INPUT, "%s: \"%.60s\" is not one of %s", what, name,
              text_string(&help));
    text_free(&help);
    return false;
}

int names_count(NameAt *names) {
    int count = 0;
    while (names(count))
        count++;
    return count;
}

void names_join(Text *out, NameAt *names, const char *separator) {
    for (int i = 0; names(i); i++)
        text_printf(out, "%s%s", i > 0 ? separator : "", names(i));
}
