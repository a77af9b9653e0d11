// The jump in a level: the game's own, or else the blocks that it can reach and a room to play it
// in.
#include "draw/reach_map.h"
#include "draw/room_picture.h"
#include "io/path.h"
#include "level/picture.h"
#include "tui/game_levels.h"
#include "tui/room_play.h"
#include "tui/tuning.h"

typedef struct {
    unsigned revision; // app->revision when the table was made
    ReachTable table;
    Error error; // why there are no rows
    TestRoom test;

    ShownLevels shown;

    bool is_playing;
    RoomPlay play;
    unsigned played_revision;
    Pane room; // where it was last drawn
} LevelView;

static LevelView *view_of(const App *app) {
    return view_state(app, &VIEW_LEVEL);
}

static bool update_table(const App *app, LevelView *view) {
    if (view->revision != app->revision) {
        reach_table_free(&view->table);
        reach_table_make(&app->study, EFFORT_LIVE, &view->table, &view->error);
        view->revision = app->revision;
    }
    return view->table.rows.count > 0;
}

static void draw_level_heading(const App *app, Pane row, const ShownLevels *shown) {
    const Survey *survey = shown->survey;
    const int count = shown->game.levels.count;
    Text text = {0};
    if (survey)
        text_printf(&text, "%d of %d in reach, %d lost, %d gained", survey_reachable(survey),
                    survey->ledges.count, survey->count[LEDGE_LOST], survey->count[LEDGE_GAINED]);
    if (!shown->is_surveyed || shown->surveyed_revision != app->revision)
        text_replace(&text, 0, text.length, "searching ...");
    pane_text_fitted(pane_take_right(&row, min_int(row.width * 2 / 3, (int)text.length)), 0, 0,
                     ROLE_TEXT, text_string(&text));
    pane_text_fitted(row, 0, 0, ROLE_HEADING,
                     phrase("%s%s ",
                            count > 1 ? phrase("%d/%d ", shown->index + 1, count).text : "",
                            path_name(shown_level(shown)->name))
                         .text);
    text_free(&text);
}

static void draw_level_key(const App *app, Pane row, const ShownLevels *shown) {
    const Level *level = shown_level(shown);
    Text assumed = {0}, text = {0};
    level_describe_assumed(level, &app->study.settings, &assumed);
    text_add(&text, shown->chosen == NO_LEDGE ? LEVEL_KEY : shown->verdict.text);
    if (assumed.length > 0)
        text_printf(&text, "  Assumed: %s", assumed.bytes);
    text_add(&text, level->omissions ? "  Left out: " : "");
    omissions_describe(level->omissions, &text);
    pane_text_fitted(row, 0, 0, shown->chosen == NO_LEDGE ? ROLE_TEXT : ROLE_MARK, text.bytes);
    text_free(&assumed);
    text_free(&text);
}

static void draw_level(const App *app, Pane pane, const LevelView *view) {
    const ShownLevels *shown = &view->shown;
    const RoomPlay *play = &view->play;
    LevelPicture picture = {shown_level(shown), shown->survey, .path = shown->path.points.items,
                            .path_count = shown->path.points.count, .chosen = shown->chosen};
    picture.centre = picture.player = shown_levels_start(shown);
    if (shown->chosen != NO_LEDGE) {
        const Ledge *ledge = &shown->survey->ledges.items[shown->chosen];
        picture.centre =
            (Point){fmin(ledge->right, fmax(ledge->left, picture.player.x)), ledge->top};
    }
    if (view->is_playing) {
        picture.centre = picture.player = play->path[play->path_count - 1];
        picture.path = play->path;
        picture.path_count = play->path_count;
    } else {
        draw_level_heading(app, pane_take_top(&pane, 1), shown);
        const bool has_failed = shown->is_surveyed && !shown->survey;
        const Pane key = pane_take_bottom(
            &pane, has_failed ? wrapped_rows(shown->error.message, pane.width) : 1);
        if (has_failed)
            pane_wrap_verbatim(key, ROLE_WARNING, shown->error.message);
        else
            draw_level_key(app, key, shown);
    }
    if (!picture.level->problem)
        level_picture_draw(pane, &picture);
}

static void draw(App *app, Pane pane) {
    LevelView *view = view_of(app);
    if (view->is_playing) {
        const Pane heading = pane_take_top(&pane, 1);
        pane_text_fitted(heading, pane_text(heading, 0, 0, ROLE_HEADING, "You are @") + 2, 0,
                         ROLE_TEXT, view->play.last_jump.text);
        view->room = pane;
    }
    if (shown_level(&view->shown))
        draw_level(app, pane, view);
    else if (view->is_playing)
        room_picture_draw(pane, &view->test, view->play.path, view->play.path_count);
    else if (app->project->request.level)
        pane_wrap_verbatim(pane, ROLE_WARNING, view->shown.error.message);
    else if (update_table(app, view))
        reach_map_draw(pane, &app->study, &view->table);
    else
        pane_wrap_verbatim(pane, ROLE_WARNING, view->error.message);
}

static Moves moves_of(const App *app, const LevelView *view) {
    const Level *level = shown_level(&view->shown);
    if (level)
        return level_moves(&view->shown.game, level, &app->study.settings, &app->jumps,
                           !app->leaves_others);
    return (Moves){reach_jump(&app->study), .body = point_body(view->test.room.tile)};
}

static void start_play(App *app, int amount) {
    LevelView *view = view_of(app);
    const Level *level = shown_level(&view->shown);
    (void)amount;
    if (level && !view->shown.survey)
        return;
    if (!level && !update_table(app, view)) {
        app_show_error(app, &view->error);
        return;
    }
    room_free(&view->test.room);
    if (!level)
        view->test = test_room_make(&app->study, &view->table);
    const Moves moves = moves_of(app, view);
    if (level)
        room_play_start(&view->play, &level->room, &moves, shown_levels_start(&view->shown),
                        app->now);
    else
        room_play_start(&view->play, &view->test.room, &moves, (Point){view->test.start, 0},
                        app->now);
    view->played_revision = app->revision;
    view->is_playing = app->is_playing_room = true;
    panel_close(app);
}

static void stop_play(App *app) {
    view_of(app)->is_playing = app->is_playing_room = false;
}

// A level's file may be edited meanwhile, so they are read again on coming back.
static void leave(App *app) {
    stop_play(app);
    view_of(app)->shown.is_read = false;
}

// The room is not rebuilt when the tuning changes, so that two tunings can be tried in the same
// room.
static void advance(App *app) {
    LevelView *view = view_of(app);
    const bool has_old_level =
        shown_level(&view->shown) && view->shown.read_revision != app->files_revision;
    if (view->is_playing && (app->dialogs.open || has_old_level))
        stop_play(app);
    if (!view->is_playing)
        return;
    if (view->played_revision != app->revision) {
        const Jump *before = &view->play.moves.jump;
        Moves moves = moves_of(app, view);
        // A run speed that is only assumed must not change with the jump.
        if (!(app->study.jump.run > 0))
            moves.jump.run = before->run * jump_move_dt(before) / jump_move_dt(&moves.jump);
        room_play_change_moves(&view->play, &moves);
        view->played_revision = app->revision;
    }
    room_play_advance(&view->play, app->now);
}

static bool handle(App *app, Event event) {
    LevelView *view = view_of(app);
    if (!view->is_playing ||
        (event.kind == EVENT_CLICK && !pane_contains(view->room, event.x, event.y)) ||
        app->dragged_row != ROW_NONE)
        return false;
    if (event.kind == EVENT_KEY && event.key == PRESS_ESCAPE) {
        stop_play(app);
        return true;
    }
    // Run the frames that are due first, so that the key acts on the right frame.
    advance(app);
    return room_play_handle(&view->play, event, app->has_key_releases, app->now);
}

static bool work_while_idle(App *app) {
    return shown_levels_update(&view_of(app)->shown, app);
}

static double deadline(const App *app) {
    const LevelView *view = view_of(app);
    return view->is_playing ? room_play_deadline(&view->play, app->now) : INFINITY;
}

static const char *current_hints(const App *app) {
    const LevelView *view = view_of(app);
    if (view->is_playing && app->has_key_releases)
        return "Left/Right run  hold Space to jump  Esc leave  a next pin  h/l adjust";
    if (view->is_playing)
        return "Left/Right run  Down stop  Space jump  t tap  Esc leave  z x c between  a next pin";
    if (shown_level(&view->shown))
        return "Space play  ] next platform  n next level  Left/Right adjust  a next pin";
    return "Space play  Left/Right adjust  m more  p pin  a next pin";
}

static void turn_level(App *app, int amount) {
    stop_play(app);
    shown_levels_turn(&view_of(app)->shown, amount);
}

static void choose_platform(App *app, int amount) {
    shown_levels_choose(&view_of(app)->shown, amount);
}

static void free_state(App *app) {
    reach_table_free(&view_of(app)->table);
    room_free(&view_of(app)->test.room);
    shown_levels_free(&view_of(app)->shown);
}

static const Action ACTIONS[] = {
    {{' '}, start_play, 0, "play; there, jump"},
    {{']'}, choose_platform, 1, "next and previous platform, the lost ones first"},
    {{'['}, choose_platform, -1, NULL},
    {{PRESS_PAGE_DOWN, 'n'}, turn_level, 1, "next and previous level"},
    {{PRESS_PAGE_UP, 'b'}, turn_level, -1, NULL},
    {.run = NULL}};

const View VIEW_LEVEL = {.name = "Level",
                         .current_hints = current_hints,
                         .draw = draw,
                         .actions = ACTIONS,
                         .handle = handle,
                         .advance = advance,
                         .deadline = deadline,
                         .work_while_idle = work_while_idle,
                         .leave = leave,
                         .free_state = free_state,
                         .state_size = sizeof(LevelView)};
