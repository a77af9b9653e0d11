// The explain command: the lesson or its worksheet as plain text.
#include "cli/command.h"
#include "draw/lesson.h"

#include <limits.h>
#include <stdlib.h>

static bool print_worksheet(Invocation *invocation, Error *error) {
    const char *const *option = invocation->arguments->option;
    char *end = NULL;
    long seed = option[OPTION_SEED] ? strtol(option[OPTION_SEED], &end, 10) : 1;
    if (end && (*end || end == option[OPTION_SEED] || seed < 0 || seed > 999999999))
        return FAIL(error, STATUS_BAD_INPUT,
                    "seed: \"%.40s\" must be a whole number from 0 to 999999999",
                    option[OPTION_SEED]);
    lesson_worksheet((unsigned)seed, option[OPTION_ANSWERS] != NULL, &invocation->out);
    return true;
}

bool run_explain(Invocation *invocation, Error *error) {
    const char *const *option = invocation->arguments->option;
    Study study;
    if (option[OPTION_WORKSHEET] || option[OPTION_ANSWERS] || option[OPTION_SEED])
        return print_worksheet(invocation, error);
    if (!invocation_study(invocation, &study, error))
        return false;
    const Plain usual = {EXAMPLE_FORCE, EXAMPLE_GRAVITY, study.plain.order};
    const Lesson lesson = {.example = lesson_fits_as_example(&study) ? study.plain : usual,
                           .own = &study,
                           .stage = INT_MAX};
    Canvas canvas = {0};
    for (int page = 0; page < LESSON_PAGES; page++) {
        lesson_draw(&canvas, &lesson, page, PAGE_WIDTH, PAGE_HEIGHT);
        text_add(&invocation->out, page > 0 ? "\n\n" : "");
        canvas_to_text(&canvas, &invocation->out);
    }
    canvas_free(&canvas);
    return true;
}
