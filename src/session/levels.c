#include "session/levels.h"

#include "io/path.h"
#include "level/find.h"
#include "settings/format.h"
#include "settings/value_format.h"

#include <math.h>
#include <stdlib.h>

// In tiles, where the game does not give the player's size.
static const Body USUAL_BODY = {.width = 0.75, .height = 1};

bool project_may_have_levels(const Project *project) {
    return project->game_path || project->request.level;
}

static bool has_same_source(const ListedJump *a, const ListedJump *b) {
    return a->statement.line == b->statement.line &&
           symbol_from(a->statement.path) == symbol_from(b->statement.path);
}

// A spring that the scenes give several speeds is left out, since which is where is not known.
static bool is_known_spring(const JumpList *jumps, const ListedJump *jump) {
    if (jump->kind != JUMP_BOUNCE || !jump_has_height(jump) || jump_is_in_doubt(jump) ||
        !jump->statement.path)
        return false;
    for (int i = 0; i < jumps->jumps.count; i++) {
        const ListedJump *other = &jumps->jumps.items[i];
        if (other != jump && other->statement.path && has_same_source(jump, other))
            return false;
    }
    return true;
}

static LevelSource source_of(const Project *project, const JumpList *jumps, GameLevels *levels) {
    const Quote *launch = jumps->jumps.count > 0 ? &jumps->jumps.items[0].statement
                                                 : &project->reading.origin[SET_FORCE].quote;
    LevelSource source = {.player = launch->path, .solid = project->request.solid};
    for (int i = 0; i < jumps->jumps.count && source.spring_count < MAX_SPRINGS; i++) {
        const ListedJump *jump = &jumps->jumps.items[i];
        if (!is_known_spring(jumps, jump))
            continue;
        source.springs[source.spring_count][0] = jump->statement.path;
        source.springs[source.spring_count][1] = jump->call.path;
        levels->springs[source.spring_count++] = i;
    }
    levels->spring_count = source.spring_count;
    return source;
}

static bool parse_start(const char *text, Point *tiles, Error *error) {
    char *end;
    tiles->x = strtod(text, &end);
    const char *second = end > text && *end == ',' ? end + 1 : NULL;
    tiles->y = second ? strtod(second, &end) : NAN;
    if (!second || end == second || *end ||
        !(fabs(tiles->x) + fabs(tiles->y) <= LEVEL_MAX_TILES_ACROSS))
        return FAIL(error, STATUS_BAD_INPUT, "start: \"%.40s\" should be COLUMN,ROW, in tiles",
                    text);
    return true;
}

static void finish_level(Level *level, const Settings *settings, const Point *start) {
    if (level->has_own_scale && !settings_is_off(settings, SET_TILE) && !level->problem)
        level_scale(level, settings_amount(settings, SET_TILE));
    else if (level->has_own_scale && !level->tile_quote.path)
        level_refuse(level, "the size of its tiles was not found; give it with --tile");
    if (start) {
        level->start =
            level_from_tiles(level, (Point){start->x + 0.5, start->y + level->is_y_down});
        level->has_start = true;
    }
    level_finish(level);
}

bool project_read_levels(const Project *project, const Settings *settings, const JumpList *jumps,
                         GameLevels *levels, Error *error) {
    const Request *request = &project->request;
    Point start;
    *levels = (GameLevels){0};
    const LevelSource source = source_of(project, jumps, levels);
    Levels *found = &levels->levels;
    if (!project_may_have_levels(project))
        return FAIL(error, STATUS_BAD_INPUT,
                    "there is no level; name a game's folder, or give --level FILE");
    if (request->start && !parse_start(request->start, &start, error))
        return false;
    if (request->level && !levels_read_file(source, request->level, found, error))
        return false;
    // A scene that was opened is the level, if it is one.
    if (!request->level && path_has_extension(project->game_path, "tscn unity") &&
        levels_read_file(source, project->game_path, found, error) &&
        !found->items[0].tile_quote.path)
        levels_free(found);
    if (found->count == 0 && !levels_find(source, project->game_path, found, error))
        return false;
    if (found->count == 0)
        return FAIL(error, STATUS_NO_ANSWER,
                    "found no level in %s; " LEVEL_FORMATS ". Name one with --level FILE",
                    project->game_path);
    if (request->start && found->count > 1)
        return FAIL(error, STATUS_BAD_INPUT,
                    "--start is for one level; name it with --level, such as %s",
                    found->items[0].name);
    for (int i = 0; i < found->count; i++)
        finish_level(&found->items[i], settings, request->start ? &start : NULL);
    return true;
}

Settings project_settings_before(const Project *project, const Settings *after) {
    Settings before = *after;
    if (project->has_jump || links_any(&project->links))
        before = project_game_settings(project);
    else if (project->settings_path)
        before = project->without_options;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if ((setting_is_about_play(id) && id != SET_TIMER) ||
            (id == SET_RUN && settings_is_off(&before, id)))
            before.value[id] = after->value[id];
    return before;
}

static Body body_in(const Level *level, const Settings *settings) {
    Body body = {.width = USUAL_BODY.width * level->room.tile,
                 .height = USUAL_BODY.height * level->room.tile};
    const bool has_own = level->body.width > 0 && level->body.height > 0;
    if (has_own)
        body = level->body;
    if (!settings_is_off(settings, SET_WIDTH) &&
        (!has_own || (settings->given & setting_bit(SET_WIDTH))))
        body.width = settings_amount(settings, SET_WIDTH);
    if (!settings_is_off(settings, SET_BODY) &&
        (!has_own || (settings->given & setting_bit(SET_BODY))))
        body.height = settings_amount(settings, SET_BODY);
    return level_body_with_margin(level, body);
}

// Eight tiles a second is a usual run. It does not depend on the jump, so it is the same before and
// after.
static double run_in(const Level *level, const Jump *jump) {
    return jump->run > 0
               ? jump->run
               : round_to_digits(8 * level->room.tile / jump->rate / jump_move_dt(jump), 2);
}

static Jump other_jump(const Jump *ground, const JumpList *jumps, int index,
                       const Settings *settings, bool keeps) {
    const Settings own = jump_when_tuned(jumps, index, settings, keeps);
    Jump jump = settings_jump(&own);
    jump.run = ground->run * jump_move_dt(ground) / jump_move_dt(&jump);
    jump.accel = ground->accel;
    jump.air_jumps = ground->air_jumps;
    return jump;
}

Moves level_moves(const GameLevels *levels, const Level *level, const Settings *settings,
                  const JumpList *jumps, bool keeps_others) {
    const Settings ground =
        jumps->jumps.count > 0 ? jump_when_tuned(jumps, 0, settings, keeps_others) : *settings;
    Moves moves = {settings_jump(&ground), body_in(level, settings),
                   .spring_count = levels->spring_count};
    if (settings_amount(settings, SET_RUN) > 0)
        moves.jump.run = settings_amount(settings, SET_RUN);
    moves.jump.run = run_in(level, &moves.jump);
    for (int i = 0; i < levels->spring_count; i++)
        moves.springs[i] =
            other_jump(&moves.jump, jumps, levels->springs[i], settings, keeps_others);
    for (int i = 0; i < jumps->jumps.count && moves.wall_frames == 0; i++) {
        const ListedJump *jump = &jumps->jumps.items[i];
        if (jump->kind != JUMP_WALL || jump->wall_frame == 0 || !jump_has_height(jump) ||
            jump_is_in_doubt(jump))
            continue;
        moves.wall_jump = other_jump(&moves.jump, jumps, i, settings, keeps_others);
        moves.wall_frames = (jump->wall_frame + 1) / 2;
    }
    return moves;
}

bool level_survey(const GameLevels *levels, const Level *level, const LevelChange *change,
                  Survey *survey, Error *error) {
    const Moves after =
        level_moves(levels, level, &change->after, change->jumps, change->keeps_others);
    Moves before = level_moves(levels, level, &change->before, change->jumps, false);
    before.body = after.body;
    return survey_make(level, settings_equal(&change->before, &change->after) ? NULL : &before,
                       &after, survey, error);
}

void level_describe_assumed(const Level *level, const Settings *settings, Text *out) {
    const Jump jump = settings_jump(settings);
    const Body body = body_in(level, settings);
    const bool has_own = level->body.width > 0 && level->body.height > 0;
    if (!(jump.run > 0))
        text_printf(out, "--run %s ", format_short(run_in(level, &jump)).text);
    if (!has_own && settings_is_off(settings, SET_BODY))
        text_printf(out, "--body %s ", format_short(body.height).text);
    if (!has_own && settings_is_off(settings, SET_WIDTH))
        text_printf(out, "--width %s ", format_short(body.width).text);
    text_truncate(out, out->length - (out->length > 0));
}
