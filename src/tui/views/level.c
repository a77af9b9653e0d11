// The jump in a level: the blocks that it can reach, and a room to play it in.
#include "draw/reach_map.h"
#include "draw/room_picture.h"
#include "tui/room_play.h"
#include "tui/tuning.h"

typedef struct {
    unsigned revision; // app->revision when the table was made
    ReachTable table;
    Error error; // why there are no rows

    bool is_playing;
    RoomPlay play;
    unsigned played_revision;
    double tile; // the tile size when play began
    Pane room;   // where it was last drawn
} Level;

static Level *level_of(const App *app) {
    return view_state(app, &VIEW_LEVEL);
}

static bool update_table(const App *app, Level *level) {
    if (level->revision != app->revision) {
        reach_table_free(&level->table);
        reach_table_make(&app->study, EFFORT_LIVE, &level->table, &level->error);
        level->revision = app->revision;
    }
    return level->table.rows.count > 0;
}

static void draw(App *app, Pane pane) {
    Level *level = level_of(app);
    if (level->is_playing) {
        const Pane heading = pane_take_top(&pane, 1);
        const RoomPlay *play = &level->play;
        pane_text_fitted(heading, pane_text(heading, 0, 0, ROLE_HEADING, "You are @") + 2, 0,
                         ROLE_TEXT, play->last_jump.text);
        room_picture_draw(pane, &play->test, level->tile, play->path, play->path_count);
        level->room = pane;
    } else if (update_table(app, level)) {
        reach_map_draw(pane, &app->study, &level->table);
    } else {
        pane_wrap_verbatim(pane, ROLE_WARNING, level->error.message);
    }
}

static void start_play(App *app, int amount) {
    Level *level = level_of(app);
    (void)amount;
    if (!update_table(app, level)) {
        app_show_error(app, &level->error);
        return;
    }
    const TestRoom test = test_room_make(&app->study, &level->table);
    const Jump jump = reach_jump(&app->study);
    room_play_start(&level->play, &test, &jump, app->now);
    level->played_revision = app->revision;
    level->tile = level->table.tile;
    level->is_playing = app->is_playing_room = true;
    panel_close(app);
}

static void stop_play(App *app) {
    level_of(app)->is_playing = app->is_playing_room = false;
}

// The room is not rebuilt when the tuning changes, so that two tunings can be tried in the same
// room.
static void advance(App *app) {
    Level *level = level_of(app);
    if (level->is_playing && app->dialogs.open)
        stop_play(app);
    if (!level->is_playing)
        return;
    if (level->played_revision != app->revision) {
        Jump jump = reach_jump(&app->study);
        // A run speed that is only assumed must not change with the jump.
        jump.run =
            app->study.jump.run > 0
                ? jump.run
                : level->play.jump.run * jump_move_dt(&level->play.jump) / jump_move_dt(&jump);
        room_play_change_jump(&level->play, &jump);
        level->played_revision = app->revision;
    }
    room_play_advance(&level->play, app->now, level->tile);
}

static bool handle(App *app, Event event) {
    Level *level = level_of(app);
    if (!level->is_playing ||
        (event.kind == EVENT_CLICK && !pane_contains(level->room, event.x, event.y)) ||
        app->dragged_row != ROW_NONE)
        return false;
    if (event.kind == EVENT_KEY && event.key == PRESS_ESCAPE) {
        stop_play(app);
        return true;
    }
    // Run the frames that are due first, so that the key acts on the right frame.
    advance(app);
    return room_play_handle(&level->play, event, app->has_key_releases, app->now);
}

static double deadline(const App *app) {
    const Level *level = level_of(app);
    return level->is_playing ? room_play_deadline(&level->play, app->now) : INFINITY;
}

static const char *current_hints(const App *app) {
    return !level_of(app)->is_playing ? "Space play  Left/Right adjust  m more  p pin  a next pin"
           : app->has_key_releases
               ? "Left/Right run  hold Space to jump  Esc leave  a next pin  h/l adjust"
               : "Left/Right run  Down stop  Space jump  t tap  z x c between  Esc leave  a next "
                 "pin";
}

static void free_state(App *app) {
    reach_table_free(&level_of(app)->table);
}

static const Action ACTIONS[] = {{{' '}, start_play, 0, "play in a room; there, jump"},

                                 {.run = NULL}};

const View VIEW_LEVEL = {.name = "Level",
                         .current_hints = current_hints,
                         .draw = draw,
                         .actions = ACTIONS,
                         .handle = handle,
                         .advance = advance,
                         .deadline = deadline,
                         .leave = stop_play,
                         .free_state = free_state,
                         .state_size = sizeof(Level)};
