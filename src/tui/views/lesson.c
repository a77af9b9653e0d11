// The two views that show the lesson's pages. Paging past the end of one leads into the other.
#include "draw/lesson.h"

#include "settings/parse.h"
#include "tui/app.h"
#include "tui/dialogs/dialog.h"

#include <limits.h>

typedef struct {
    int page;        // counted from the view's first page
    int stage;       // of a page that is revealed in steps
    int part, parts; // of a page that is too long for the screen

} LessonPosition;

static LessonPosition *position_of(const App *app) {
    return view_state(app, view_at(app->view));
}

static bool is_deriving(const App *app) {
    return view_at(app->view) == &VIEW_DERIVE;
}

static int page_of(const App *app) {
    return position_of(app)->page + (is_deriving(app) ? LESSON_DERIVE_PAGE : 0);
}

static Lesson lesson_of(const App *app) {
    const LessonPosition *position = position_of(app);
    return (Lesson){lesson_plain_of(&app->study),
                    app->example.is_shown ? &app->example.own : &app->study, position->stage,
                    app->cursor, true};
}

static void draw(App *app, Pane pane) {
    LessonPosition *position = position_of(app);
    const Lesson lesson = lesson_of(app);
    Canvas whole = {0};
    lesson_draw(&whole, &lesson, page_of(app), pane.width, pane.height);
    int rows = canvas_used_rows(&whole);
    bool fits = rows <= pane.height;
    Pane footer = pane_take_bottom(&pane, fits ? 0 : 1);
    position->parts = fits ? 1 : (rows - 1) / max_int(1, pane.height) + 1;
    position->part = min_int(position->part, position->parts - 1);
    pane_copy(pane, &whole, position->part * pane.height);
    if (!fits)
        pane_text_right(
            footer, footer.width, 0, ROLE_HEADING,
            phrase("part %d of %d; n for more", position->part + 1, position->parts).text);
    canvas_free(&whole);
}

// Going back, a page that is built in stages is shown complete.
static void turn_page(App *app, int direction) {
    LessonPosition *position = position_of(app);
    const Lesson lesson = lesson_of(app);
    const int page = page_of(app) + direction;
    if (position->part + direction >= 0 && position->part + direction < position->parts) {
        position->part += direction;
    } else if (direction > 0 && position->stage < lesson_stage_count(&lesson, page_of(app)) - 1) {
        *position = (LessonPosition){.page = position->page, .stage = position->stage + 1};
    } else if (page == LESSON_PAGES) {
        app_show_message(app, "That was the last page. Press 1 to tune a jump.");
    } else if (page >= 0) {
        bool derives = page >= LESSON_DERIVE_PAGE;
        view_show(app, view_index(derives ? &VIEW_DERIVE : &VIEW_WHY_CEIL));
        *position_of(app) = (LessonPosition){.page = page - (derives ? LESSON_DERIVE_PAGE : 0),
                                             .stage = direction < 0 ? INT_MAX : 0};
    }
}

static bool judge_guess(App *app, const char *text, Phrase (*judge)(Plain plain, double guess),
                        Error *error) {
    const Setting setting = {.name = "guess", .quantity = QUANTITY_NUMBER};
    Value guess;
    if (*text && !parse_value(&setting, text, &app->study.settings, &guess, error))
        return false;
    if (*text)
        app_show_message(app, "%s", judge(lesson_plain_of(&app->study), guess.number).text);
    return true;
}

static bool accept_height(App *app, const char *text, Error *error) {
    return judge_guess(app, text, lesson_judge_height, error);
}

static bool accept_frames(App *app, const char *text, Error *error) {
    if (!judge_guess(app, text, lesson_judge_frames, error))
        return false;
    field_open(app, phrase("How high, h"), accept_height);
    return true;
}

static void guess(App *app, int amount) {
    (void)amount;
    field_open(app, phrase("How many frames rise, t"), accept_frames);
}

static const Action ACTIONS[] = {{{PRESS_PAGE_DOWN, 'n'}, turn_page, 1, "next and previous page"},
                                 {{PRESS_PAGE_UP, 'b'}, turn_page, -1, NULL},
                                 {{'g'}, guess, 0, "guess the frames and the height"},

                                 {.run = NULL}};

static const char HINTS[] =
    "n next  b back  Left/Right adjust  Up/Down select  z your numbers  g guess";

const View VIEW_WHY_CEIL = {.name = "Why ceil",
                            .hints = HINTS,
                            .draw = draw,
                            .actions = ACTIONS,
                            .scroll = turn_page,
                            .state_size = sizeof(LessonPosition),
                            .is_lesson = true};
const View VIEW_DERIVE = {.name = "Derive",
                          .hints = HINTS,
                          .draw = draw,
                          .actions = ACTIONS,
                          .scroll = turn_page,
                          .state_size = sizeof(LessonPosition),
                          .is_lesson = true};
