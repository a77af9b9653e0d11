#include "game/fit/jump_list.h"

#include "io/stamp.h"

#include <stdlib.h>
#include <strings.h>

const char *jump_kind_name(JumpKind kind) {
    static const char *const NAMES[] = {[JUMP_GROUND] = "ground",
                                        [JUMP_AIR] = "air",
                                        [JUMP_WALL] = "wall",
                                        [JUMP_BOUNCE] = "bounce",
                                        [JUMP_OTHER] = "other"};
    return NAMES[kind];
}

int jump_list_index_of(const JumpList *list, Symbol name) {
    for (int i = 0; i < list->jumps.count; i++)
        if (list->jumps.items[i].name && strcasecmp(list->jumps.items[i].name, name) == 0)
            return i;
    return NO_JUMP;
}

void jump_list_name(JumpList *list, ListedJump *jump, const Symbol *names, int count) {
    for (int i = 0; i < count && !jump->name; i++)
        if (names[i] && !symbol_is(names[i], JUMP_NEW) &&
            jump_list_index_of(list, names[i]) == NO_JUMP)
            jump->name = names[i];
    for (int number = 2; !jump->name; number++) {
        Symbol numbered = symbol_printf("%s-%d", names[count - 1], number);
        if (jump_list_index_of(list, numbered) == NO_JUMP)
            jump->name = numbered;
    }
}

// The file may be given by the end of its path.
static bool is_at(const Quote *quote, const char *place) {
    const char *colon = strrchr(place, ':');
    if (!quote->path || !colon || strcmp(colon + 1, phrase("%d", quote->line).text) != 0)
        return false;
    Symbol file = symbol_from_span(place, (size_t)(colon - place));
    const struct stat named = status_of(file), own = status_of(quote->path);
    if (statuses_match(&named, &own))
        return true;
    const char *tail = quote->path + strlen(quote->path) - strlen(file);
    return tail > quote->path && tail[-1] == '/' && strcmp(tail, file) == 0;
}

static bool is_described_by(const ListedJump *jump, const char *wanted) {
    if (strcmp(wanted, jump_kind_name(jump->kind)) == 0)
        return true;
    return is_at(&jump->statement, wanted) || is_at(&jump->call, wanted);
}

// With `wanted` NULL, all of them.
static void add_names(const JumpList *list, const char *wanted, Text *out) {
    for (int i = 0; i < list->jumps.count; i++)
        if (!wanted || is_described_by(&list->jumps.items[i], wanted))
            text_printf(out, "%s%s", out->length > 0 ? ", " : "", list->jumps.items[i].name);
}

bool jump_list_find(const JumpList *list, const char *wanted, int *index, Error *error) {
    int count = 0;
    *index = jump_list_index_of(list, symbol_from(wanted));
    if (*index != NO_JUMP)
        return true;
    for (int i = 0; i < list->jumps.count; i++) {
        if (is_described_by(&list->jumps.items[i], wanted)) {
            *index = i;
            count++;
        }
    }
    if (count == 1)
        return true;
    Text names = {0};
    add_names(list, count > 0 ? wanted : NULL, &names);
    error_set(error, STATUS_BAD_INPUT, "jump: \"%.200s\" is %s; give one of %.600s", wanted,
              count > 0 ? "more than one jump" : "not one of the jumps", text_string(&names));
    text_free(&names);
    return false;
}

Reading jump_list_take_subject(JumpList *list, int index) {
    ListedJump *jump = &list->jumps.items[index];
    const Reading subject = jump->reading;
    jump->is_subject = true;
    jump->own_number = NO_NUMBER;
    jump->reading = (Reading){.settings = subject.settings,
                              .figures = subject.figures,
                              .departure.figures = subject.departure.figures};
    for (int i = 0; i < subject.doubts.count; i++)
        doubts_add(&jump->reading.doubts, subject.doubts.items[i], "%s",
                   subject.doubts.items[i].text);
    return subject;
}

void listed_jump_free(ListedJump *jump) {
    quote_free(&jump->statement);
    quote_free(&jump->call);
    reading_free(&jump->reading);
    free(jump->remark);
}

void jump_list_free(JumpList *list) {
    for (int i = 0; i < list->jumps.count; i++)
        listed_jump_free(&list->jumps.items[i]);
    free(list->jumps.items);
    *list = (JumpList){0};
}
