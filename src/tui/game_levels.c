#include "tui/game_levels.h"

#include "base/progress.h"
#include "tui/app.h"

#include <stdlib.h>

const Level *shown_level(const ShownLevels *shown) {
    return shown->game.levels.count > 0 ? &shown->game.levels.items[shown->index] : NULL;
}

static void describe_chosen(ShownLevels *shown) {
    static const char *const WORDS[LEDGE_STATE_COUNT] = {[LEDGE_OUT_OF_REACH] = "out of reach",
                                                         [LEDGE_REACHED] = "in reach",
                                                         [LEDGE_LOST] = "lost",
                                                         [LEDGE_GAINED] = "gained"};
    series_free(&shown->path);
    if (!shown->survey || shown->chosen >= shown->survey->ledges.count)
        shown->chosen = NO_LEDGE;
    if (shown->chosen == NO_LEDGE)
        return;
    const LedgeState state = survey_state(shown->survey, shown->chosen);
    shown->path = survey_path(shown->survey, shown->chosen);
    shown->verdict =
        phrase("v %s: %s%s%s", survey_place(shown->survey, shown->chosen).text, WORDS[state],
               state == LEDGE_LOST ? ", " : "",
               state == LEDGE_LOST ? survey_miss(shown->survey, shown->chosen).text : "");
}

static void replace_survey(ShownLevels *shown, Survey *survey) {
    if (shown->survey)
        survey_free(shown->survey);
    free(shown->survey);
    shown->survey = survey;
    describe_chosen(shown);
}

static bool are_read(const ShownLevels *shown, const App *app) {
    return shown->is_read && shown->read_revision == app->files_revision &&
           values_equal(shown->tile, app->study.settings.value[SET_TILE]);
}

// The first that can be searched is shown.
static void read_levels(ShownLevels *shown, const App *app) {
    const Symbol before = shown_level(shown) ? shown_level(shown)->name : NULL;
    GameLevels game;
    const bool ok =
        project_read_levels(app->project, &app->study.settings, &app->jumps, &game, &shown->error);
    if (!ok || !progress_goes_on())
        levels_free(&game.levels);
    if (!progress_goes_on())
        return;
    shown_levels_free(shown);
    *shown = (ShownLevels){game,
                           true,
                           app->files_revision,
                           app->study.settings.value[SET_TILE],
                           shown->error,
                           .chosen = NO_LEDGE};
    for (int i = game.levels.count; i-- > 0;)
        if (!game.levels.items[i].problem && game.levels.items[i].has_start)
            shown->index = i;
    for (int i = 0; i < game.levels.count; i++)
        if (game.levels.items[i].name == before)
            shown->index = i;
}

// The last marks stay until the new ones are complete.
static void search_level(ShownLevels *shown, const App *app) {
    const Settings *after = &app->study.settings;
    const bool has_files = project_has_files(app->project);
    const LevelChange change = {has_files ? project_settings_before(app->project, after)
                                          : app->at_start,
                                *after, &app->jumps, !app->leaves_others};
    Survey *survey = memory_zeroed(1, sizeof *survey);
    const bool ok = level_survey(&shown->game, shown_level(shown), &change, survey, &shown->error);
    const bool is_complete = progress_goes_on();
    if (!ok || !is_complete) {
        survey_free(survey);
        free(survey);
        survey = NULL;
    }
    if (!is_complete)
        return;
    shown->is_surveyed = true;
    shown->surveyed_revision = app->revision;
    replace_survey(shown, survey);
}

bool shown_levels_update(ShownLevels *shown, const App *app) {
    const bool was_read = are_read(shown, app);
    if (!project_may_have_levels(app->project))
        return false;
    if (!was_read)
        read_levels(shown, app);
    if (!are_read(shown, app) || !shown_level(shown) ||
        (shown->is_surveyed && shown->surveyed_revision == app->revision))
        return !was_read;
    search_level(shown, app);
    return true;
}

void shown_levels_turn(ShownLevels *shown, int direction) {
    const int count = shown->game.levels.count;
    if (count < 2)
        return;
    shown->index = (shown->index + direction + count) % count;
    shown->is_surveyed = false;
    replace_survey(shown, NULL);
}

static int rank_of(const Survey *survey, int ledge) {
    const LedgeState state = survey_state(survey, ledge);
    if (state == LEDGE_LOST)
        return survey_is_beyond_lost(survey, ledge);
    return state == LEDGE_GAINED ? 2 : 3;
}

static bool comes_before(const Survey *survey, int a, int b) {
    const double by_place = survey->ledges.items[a].left - survey->ledges.items[b].left;
    if (rank_of(survey, a) != rank_of(survey, b))
        return rank_of(survey, a) < rank_of(survey, b);
    return by_place != 0 ? by_place < 0 : a < b;
}

// Past either end, none is chosen.
void shown_levels_choose(ShownLevels *shown, int direction) {
    const Survey *survey = shown->survey;
    int next = NO_LEDGE;
    for (int i = 0; survey && i < survey->ledges.count; i++) {
        const bool is_ahead =
            shown->chosen == NO_LEDGE ||
            (i != shown->chosen && comes_before(survey, shown->chosen, i) == (direction > 0));
        if (is_ahead && (next == NO_LEDGE || comes_before(survey, i, next) == (direction > 0)))
            next = i;
    }
    shown->chosen = next;
    describe_chosen(shown);
}

Point shown_levels_start(const ShownLevels *shown) {
    if (shown->path.points.count > 0)
        return shown->path.points.items[0];
    if (!shown->survey)
        return shown_level(shown)->start;
    // He may start high above the floor.
    const Reached *reached = &shown->survey->after;
    const Player *player = &reached->start;
    for (int i = 0; i < shown->survey->ledges.count; i++)
        if (reached->arrivals[i].is_reached && reached->arrivals[i].from == NO_LEDGE)
            player = &reached->arrivals[i].player;
    return (Point){player->hero.x, player_height(player)};
}

void shown_levels_free(ShownLevels *shown) {
    replace_survey(shown, NULL);
    levels_free(&shown->game.levels);
}
