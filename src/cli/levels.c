// The levels command: a row for each level, with the platforms that the change loses and gains.
#include "session/levels.h"
#include "base/escape.h"
#include "cli/command.h"
#include "level/picture.h"

#include <math.h>

typedef struct {
    JumpList jumps;
    GameLevels game;
    LevelChange change;
    bool has_doubted; // what was assumed about the player
} Review;

static bool review_start(Invocation *invocation, Review *review, Error *error) {
    Project *project = invocation->project;
    Study study;
    *review = (Review){.change = {project_settings_before(project, &invocation->settings),
                                  invocation->settings, &review->jumps, false}};
    if (!study_make(&invocation->settings, &study, error) ||
        !study_make(&review->change.before, &study, error))
        return false;
    if (project_may_have_jumps(project) && !project_list_jumps(project, &review->jumps, error))
        return false;
    return project_read_levels(project, &invocation->settings, &review->jumps, &review->game,
                               error);
}

static void review_free(Review *review) {
    jump_list_free(&review->jumps);
    levels_free(&review->game.levels);
}

static bool survey_level(Invocation *invocation, Review *review, const Level *level, Survey *survey,
                         Error *error) {
    Text assumed = {0};
    if (!level_survey(&review->game, level, &review->change, survey, error))
        return false;
    level_describe_assumed(level, &invocation->settings, &assumed);
    if (assumed.length > 0 && !review->has_doubted)
        doubts_add(&invocation->project->doubts, (Doubt){.spared = ALL_METRICS},
                   "%s: the player's size or run was not found; assuming %s. Settle it with those "
                   "options.",
                   level->name, assumed.bytes);
    review->has_doubted |= assumed.length > 0;
    text_free(&assumed);
    return true;
}

static void describe_survey(const Survey *survey, Text *out) {
    enum { MOST_NAMED = 20 };
    const Level *level = survey->level;
    if (survey->count[LEDGE_LOST] == 0 && !level->omissions)
        return;
    text_add_char(out, '\n');
    escape_for_terminal(out, level->name);
    text_add(out, ":\n");
    // Those that are missed themselves come before those that lie beyond them.
    for (int pass = 0, named = 0; pass < 2; pass++) {
        for (int i = 0; i < survey->ledges.count && named < MOST_NAMED; i++) {
            if (survey_state(survey, i) != LEDGE_LOST || survey_is_beyond_lost(survey, i) != pass)
                continue;
            text_printf(out, "  lost: %s; %s\n", survey_place(survey, i).text,
                        survey_miss(survey, i).text);
            named++;
        }
    }
    if (survey->count[LEDGE_LOST] > MOST_NAMED)
        text_printf(out, "  and %d more; --format svg shows them all\n",
                    survey->count[LEDGE_LOST] - MOST_NAMED);
    if (!level->omissions)
        return;
    text_add(out, "  not simulated: ");
    omissions_describe(level->omissions, out);
    text_add_char(out, '\n');
}

// A level that cannot be searched has an empty row, and a note that says what to give.
static bool print_levels(Invocation *invocation, Review *review, Error *error) {
    const Levels *levels = &review->game.levels;
    Column columns[] = {
        {"level", -5}, {"platforms", 10}, {"reachable", 10}, {"lost", 6}, {"gained", 7}};
    bool has_answer = false;
    for (int i = 0; i < levels->count; i++)
        columns[0].width = min_int(columns[0].width, -text_width(levels->items[i].name));
    Rows rows = rows_begin(invocation->format, columns, COUNT_OF(columns));
    for (int i = 0; i < levels->count && output_is_open(); i++) {
        Survey survey;
        const bool ok = survey_level(invocation, review, &levels->items[i], &survey, error);
        const int counts[] = {survey.ledges.count, survey_reachable(&survey),
                              survey.count[LEDGE_LOST], survey.count[LEDGE_GAINED]};
        if (!ok)
            error_prefix(error, "%s: ", levels->items[i].name);
        if (ok || levels->count > 1) {
            rows_string(&rows, levels->items[i].name);
            for (int k = 0; k < COUNT_OF(counts); k++)
                rows_number(&rows, ok ? (double)counts[k] : NAN);
        }
        if (ok && invocation->format == FORMAT_TEXT)
            describe_survey(&survey, &invocation->out);
        if (!ok && levels->count > 1)
            notes_add(&invocation->notes, "%.300s", error->message);
        has_answer |= ok;
        survey_free(&survey);
    }
    if (has_answer || levels->count > 1)
        rows_end(&rows);
    if (!has_answer && levels->count > 1)
        error_set(&invocation->failure, STATUS_NO_ANSWER, "none of the %d levels could be searched",
                  levels->count);
    return has_answer || levels->count > 1;
}

static bool draw_level(Invocation *invocation, Review *review, Error *error) {
    const Levels *levels = &review->game.levels;
    Survey survey;
    if (levels->count == 0)
        return FAIL(error, STATUS_NO_ANSWER, "there is no level to draw");
    if (levels->count > 1)
        return FAIL(error, STATUS_BAD_INPUT,
                    "an svg is of one level; name it with --level, such as %s",
                    levels->items[0].name);
    const bool ok = survey_level(invocation, review, &levels->items[0], &survey, error);
    if (ok)
        level_svg(&survey, &invocation->out);
    else
        error_prefix(error, "%s: ", levels->items[0].name);
    survey_free(&survey);
    return ok;
}

bool run_levels(Invocation *invocation, Error *error) {
    Review review;
    bool ok = review_start(invocation, &review, error);
    ok = ok &&
         (invocation->format == FORMAT_SVG ? draw_level : print_levels)(invocation, &review, error);
    review_free(&review);
    return ok;
}

bool invocation_count_unreachable(Invocation *invocation, int *count, Error *error) {
    Review review;
    bool ok = review_start(invocation, &review, error);
    review.change.before = review.change.after;
    *count = 0;
    for (int i = 0; ok && i < review.game.levels.count; i++) {
        Survey survey;
        ok = survey_level(invocation, &review, &review.game.levels.items[i], &survey, error);
        if (!ok)
            error_prefix(error, "%s: ", review.game.levels.items[i].name);
        *count += survey.count[LEDGE_OUT_OF_REACH];
        survey_free(&survey);
    }
    review_free(&review);
    return ok;
}
